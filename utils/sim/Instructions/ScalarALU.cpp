//===- ScalarALU.cpp - Scalar integer instructions ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// As with lane functions, a signature gives the operands. A bool parameter is
// SCC, and a source that the text leaves out is the destination.
//
//===----------------------------------------------------------------------===//

#include "Instructions/Families.h"
#include "Instructions/LaneFunction.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace heddle;
using namespace heddle::sim;

using U32 = uint32_t;
using U64 = uint64_t;

namespace {
struct ScalarOperands {
  Operand Destination;
  std::array<Operand, 3> Sources;
};

struct ScalarFunction {
  InstructionPtr (*Make)(const ScalarOperands &);
  bool HasDestination;
  /// Ends at the first Type::None.
  std::array<Type, 3> Sources;
};

class ScalarTable {
public:
  /// Defines each of the space-separated \p Names, with Suffix after it.
  template <typename Lambda> void add(StringRef Names, Lambda) {
    add(Names, describe(&Lambda::operator()));
  }

  StringRef Suffix;
  StringMap<ScalarFunction> Functions;

private:
  void add(StringRef Names, ScalarFunction Function) {
    for (StringRef Name : split(Names, ' '))
      Functions[(Name + Suffix).str()] = Function;
  }

  static void store(Wave &W, const Operand &, bool Flag) { W.S[SCC] = Flag; }
  template <typename T> static void store(Wave &W, const Operand &To, T Value) {
    std::memcpy(&W.S[To.Reg], &Value, sizeof(Value));
  }
  template <typename T>
  static void store(Wave &W, const Operand &To, Flagged<T> Both) {
    store(W, To, Both.Value);
    store(W, To, Both.Flag);
  }

  template <typename Lambda, typename Result, typename... Arguments>
  static ScalarFunction describe(Result (Lambda::*)(Arguments...) const) {
    auto Make = [](const ScalarOperands &Ops) {
      return makeInstruction([Ops](Wave &W) {
        [&]<size_t... I>(std::index_sequence<I...>) {
          store(W, Ops.Destination,
                Lambda()(Arguments(W.read(Ops.Sources[I]))...));
        }(std::index_sequence_for<Arguments...>());
      });
    };
    return {Make, !std::is_same_v<Result, bool>, {TypeOf<Arguments>...}};
  }
};
} // namespace

/// Sets SCC if the result is not zero.
template <typename T> static Flagged<T> tested(T Value) {
  return {Value, Value != 0};
}

/// Sets SCC if the result does not fit in T.
template <typename T> static Flagged<T> narrowed(int64_t Value) {
  return {T(Value), Value != T(Value)};
}

static Flagged<U32> magnitude(U32 Value) {
  return tested(Value >> 31 ? -Value : Value);
}

/// For u32 and i32.
template <typename T>
static void defineOrdered(ScalarTable &Table, StringRef Suffix) {
  Table.Suffix = Suffix;
  Table.add("add_ add_co_",
            [](T A, T B) { return narrowed<T>(int64_t(A) + B); });
  Table.add("sub_ sub_co_",
            [](T A, T B) { return narrowed<T>(int64_t(A) - B); });
  Table.add("mul_hi_", [](T A, T B) { return U32(U64(A) * U64(B) >> 32); });
  Table.add("min_", [](T A, T B) { return Flagged<T>{std::min(A, B), A < B}; });
  Table.add("max_", [](T A, T B) { return Flagged<T>{std::max(A, B), A > B}; });
  Table.add("cmp_lt_", [](T A, T B) { return A < B; });
  Table.add("cmp_le_", [](T A, T B) { return A <= B; });
  Table.add("cmp_gt_", [](T A, T B) { return A > B; });
  Table.add("cmp_ge_", [](T A, T B) { return A >= B; });
}

template <unsigned Shift> static void defineShiftAndAdd(ScalarTable &Table) {
  Table.add("lshl" + std::to_string(Shift) + "_add_u32",
            [](U32 A, U32 B) { return narrowed<U32>((U64(A) << Shift) + B); });
}

static void defineArithmetic(ScalarTable &Table) {
  defineOrdered<U32>(Table, "u32");
  defineOrdered<int32_t>(Table, "i32");
  Table.Suffix = "";
  defineShiftAndAdd<1>(Table);
  defineShiftAndAdd<2>(Table);
  defineShiftAndAdd<3>(Table);
  defineShiftAndAdd<4>(Table);
  Table.add("addc_u32 add_co_ci_u32", [](U32 A, U32 B, bool Carry) {
    return narrowed<U32>(int64_t(A) + B + Carry);
  });
  Table.add("subb_u32 sub_co_ci_u32", [](U32 A, U32 B, bool Borrow) {
    return narrowed<U32>(int64_t(A) - B - Borrow);
  });
  Table.add("mul_i32", [](U32 A, U32 B) { return A * B; });
  Table.add("add_nc_u64", [](U64 A, U64 B) { return A + B; });
  Table.add("sub_nc_u64", [](U64 A, U64 B) { return A - B; });
  Table.add("mul_u64", [](U64 A, U64 B) { return A * B; });
  Table.add("abs_i32", [](U32 A) { return magnitude(A); });
  Table.add("absdiff_i32", [](U32 A, U32 B) { return magnitude(A - B); });
  Table.add("sext_i32_i8", [](U32 A) { return SignExtend32<8>(A); });
  Table.add("sext_i32_i16", [](U32 A) { return SignExtend32<16>(A); });
  Table.add("pack_ll_b32_b16",
            [](U32 A, U32 B) { return (A & 0xffff) | B << 16; });
  Table.add("pack_lh_b32_b16",
            [](U32 A, U32 B) { return (A & 0xffff) | (B & 0xffff0000); });
  Table.add("pack_hl_b32_b16", [](U32 A, U32 B) { return A >> 16 | B << 16; });
  Table.add("pack_hh_b32_b16",
            [](U32 A, U32 B) { return A >> 16 | (B & 0xffff0000); });
  Table.add("bitreplicate_b64_b32", [](U32 A) {
    U64 Doubled = 0;
    forLanes(A, [&](unsigned Bit) { Doubled |= U64(3) << 2 * Bit; });
    return Doubled;
  });
}

/// The field's offset is in the low bits of \p Place, and its width from
/// bit 16.
template <typename T> static Flagged<T> extractField(T Value, U32 Place) {
  constexpr unsigned Bits = 8 * sizeof(T);
  unsigned Width = std::min(Place >> 16 & 0x7f, Bits);
  if (!Width)
    return tested(T(0));
  BitsOf<T> Shifted = Value >> Place % Bits;
  return tested(T(Shifted << (Bits - Width)) >> (Bits - Width));
}

/// For 32 and 64 bits.
template <typename T>
static void defineBits(ScalarTable &Table, StringRef Suffix) {
  using Signed = std::make_signed_t<T>;
  static constexpr unsigned Bits = 8 * sizeof(T);
  static constexpr auto Bit = [](U32 N) { return T(1) << N % Bits; };
  Table.Suffix = Suffix;
  Table.add("mov_b", [](T A) { return A; });
  Table.add("cselect_b cmov_b",
            [](T A, T B, bool First) { return First ? A : B; });
  Table.add("not_b", [](T A) { return tested(~A); });
  Table.add("cmp_eq_u cmp_eq_i", [](T A, T B) { return A == B; });
  Table.add("cmp_lg_u cmp_lg_i", [](T A, T B) { return A != B; });
  Table.add("lshl_b", [](T A, U32 N) { return tested(A << N % Bits); });
  Table.add("lshr_b", [](T A, U32 N) { return tested(A >> N % Bits); });
  Table.add("ashr_i", [](Signed A, U32 N) { return tested(A >> N % Bits); });
  Table.add("bfe_u", [](T A, U32 Place) { return extractField(A, Place); });
  Table.add("bfe_i",
            [](Signed A, U32 Place) { return extractField(A, Place); });
  Table.add("bfm_b", [](U32 Width, U32 Offset) {
    return (Bit(Width) - 1) << Offset % Bits;
  });
  Table.add("brev_b", [](T A) { return reverseBits(A); });
  Table.add("bitset0_b", [](U32 N, T Old) { return Old & ~Bit(N); });
  Table.add("bitset1_b", [](U32 N, T Old) { return Old | Bit(N); });
  Table.add("bitcmp0_b", [](T A, U32 N) { return (A & Bit(N)) == 0; });
  Table.add("bitcmp1_b", [](T A, U32 N) { return (A & Bit(N)) != 0; });
  Table.add("bcnt0_i32_b", [](T A) { return tested(std::popcount(~A)); });
  Table.add("bcnt1_i32_b", [](T A) { return tested(std::popcount(A)); });
  Table.add("ff0_i32_b", [](T A) { return ~A ? std::countr_one(A) : -1; });
  Table.add("ff1_i32_b ctz_i32_b",
            [](T A) { return A ? std::countr_zero(A) : -1; });
  Table.add("flbit_i32_b clz_i32_u",
            [](T A) { return A ? std::countl_zero(A) : -1; });
  Table.add(Bits == 32 ? "flbit_i cls_i" : "flbit_i32_i cls_i32_i",
            [](Signed A) {
              T Differing = A ^ A >> (Bits - 1);
              return Differing ? std::countl_zero(Differing) : -1;
            });
  Table.add("wqm_b", [](T A) {
    T Quads = 0;
    forLanes(A, [&](unsigned Lane) { Quads |= T(15) << (Lane & ~3); });
    return tested(Quads);
  });
  Table.add("quadmask_b", [](T A) {
    T Quads = 0;
    forLanes(A, [&](unsigned Lane) { Quads |= Bit(Lane / 4); });
    return tested(Quads);
  });
}

namespace {
/// A bitwise function of two sources, as its results for 00, 01, 10 and 11.
struct TruthTable {
  U64 operator()(U64 A, U64 B) const {
    return (~A & ~B & Results[0]) | (~A & B & Results[1]) |
           (A & ~B & Results[2]) | (A & B & Results[3]);
  }
  U64 Results[4];
};
} // namespace

static InstructionPtr decodeBitwise(Syntax &S, StringRef Name) {
  U64 Ones = Name.consume_back("_b64") ? UINT64_MAX : UINT32_MAX;
  Name.consume_back("_b32");
  bool SavesExec = Name.consume_back("_saveexec");
  bool WritesExec = SavesExec || Name.consume_back("_wrexec");
  constexpr int A = 0b1100, B = 0b1010;
  int Results = StringSwitch<int>(Name)
                    .Case("and", A & B)
                    .Case("or", A | B)
                    .Case("xor", A ^ B)
                    .Case("nand", ~(A & B))
                    .Case("nor", ~(A | B))
                    .Case("xnor", ~(A ^ B))
                    .Cases({"andn1", "and_not0"}, ~A & B)
                    .Cases({"andn2", "and_not1"}, A & ~B)
                    .Cases({"orn1", "or_not0"}, ~A | B)
                    .Cases({"orn2", "or_not1"}, A | ~B)
                    .Default(0);
  if (!Results)
    return nullptr;
  TruthTable Function;
  for (unsigned I = 0; I != 4; ++I)
    Function.Results[I] = Results >> I & 1 ? Ones : 0;

  Type Ty = Ones == UINT64_MAX ? Type::U64 : Type::U32;
  Operand Exec = Operand::scalar(EXEC, 1 + is64Bit(Ty));
  Operand To = S.scalarDestination(), First = S.scalarSource(Ty);
  Operand Second = WritesExec ? Exec : S.scalarSource(Ty);
  return makeInstruction([=](Wave &W) {
    U64 Old = W.read(Second), New = Function(W.read(First), Old);
    W.write(To, SavesExec ? Old : New);
    if (WritesExec)
      W.write(Exec, New);
    W.S[SCC] = New != 0;
  });
}

/// Moves to or from the register that is M0 places after the one named.
static InstructionPtr decodeRelativeMove(Syntax &S, bool ToIndexed) {
  Operand To = S.scalarDestination();
  Operand From = S.scalarSource(To.Count == 2 ? Type::U64 : Type::U32);
  return makeInstruction([=](Wave &W) {
    Operand Operands[] = {From, To}, &Indexed = Operands[ToIndexed];
    if (U64(Indexed.Reg) + Indexed.Count + W.S[M0] > VCC)
      W.fault("index " + Twine(W.S[M0]) + " leads past the SGPRs");
    Indexed.Reg += W.S[M0];
    W.write(Operands[1], W.read(Operands[0]));
  });
}

/// The function of a SOPK instruction, whose last operand has 16 bits.
static std::string withoutImmediate(StringRef Name) {
  if (Name.consume_front("cmpk_"))
    return ("cmp_" + Name).str();
  return StringSwitch<const char *>(Name)
      .Case("movk_i32", "mov_b32")
      .Case("cmovk_i32", "cmov_b32")
      .Cases({"addk_i32", "addk_co_i32"}, "add_i32")
      .Case("mulk_i32", "mul_i32")
      .Default("");
}

InstructionPtr sim::decodeScalarALU(Syntax &S) {
  static const ScalarTable &Table = *[] {
    auto *New = new ScalarTable;
    defineArithmetic(*New);
    defineBits<U32>(*New, "32");
    defineBits<U64>(*New, "64");
    return New;
  }();

  StringRef Name = S.Name;
  if (!Name.consume_front("s_"))
    return nullptr;
  if (Name.starts_with("movrels_") || Name.starts_with("movreld_"))
    return decodeRelativeMove(S, Name.starts_with("movreld"));
  std::string Plain = withoutImmediate(Name);
  auto Found = Table.Functions.find(Plain.empty() ? Name : Plain);
  if (Found == Table.Functions.end())
    return decodeBitwise(S, Name);

  const ScalarFunction &Function = Found->second;
  ScalarOperands Ops;
  if (Function.HasDestination)
    Ops.Destination = S.scalarDestination();
  for (auto [Ty, Op] : zip_equal(Function.Sources, Ops.Sources)) {
    if (Ty == Type::Mask)
      Op = Operand::scalar(SCC);
    else if (Ty != Type::None)
      Op = S.operandsLeft() ? S.scalarSource(Ty) : Ops.Destination;
    if (!Plain.empty() && Name.ends_with("i32"))
      Op.Value = int16_t(Op.Value);
  }
  return Function.Make(Ops);
}
