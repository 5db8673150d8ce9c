//===- VectorALU.cpp - The forms of arithmetic instructions ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Finds a mnemonic's lane function, and reads the operands and modifiers of its
// form into an Operation.
//
//===----------------------------------------------------------------------===//

#include "Instructions/DPP.h"
#include "Instructions/Families.h"
#include "Instructions/Operation.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace heddle;
using namespace heddle::sim;

void LaneFunctionTable::add(StringRef Names, const LaneFunction &Function) {
  for (StringRef Name : split(Names, ' ')) {
    auto [Before, After] = Name.split('#');
    Functions.try_emplace(
        (Before + (Name.contains('#') ? Suffix : "") + After).str(), Function);
  }
}

const LaneFunction *LaneFunctionTable::find(StringRef Name) const {
  auto Found = Functions.find(Name);
  return Found == Functions.end() ? nullptr : &Found->second;
}

static const LaneFunction *findFunction(const Twine &Name, const Target &GPU) {
  static const LaneFunctionTable &Table = *[] {
    auto *New = new LaneFunctionTable;
    defineIntegerFunctions(*New);
    defineFloatFunctions(*New);
    defineDivisionFunctions(*New);
    defineConversions(*New);
    defineComparisons(*New);
    defineDotProducts(*New);
    return New;
  }();
  // A name ending in ".rdna" overrides the plain one.
  if (GPU.isRDNA())
    if (const LaneFunction *Own = Table.find((Name + ".rdna").str()))
      return Own;
  return Table.find(Name.str());
}

static uint32_t signBit(Type Ty) { return is16Bit(Ty) ? 0x8000 : 0x80000000; }

static void setSource(Source &In, const Operand &Op) {
  In.Op = Op;
  In.ClearedBits = Op.Absolute ? signBit(In.Ty) : 0;
  In.FlippedBits = Op.Negate ? signBit(In.Ty) : 0;
  if (Op.High)
    In.Part = Field::half(true);
}

/// Takes the operands, and the modifiers that every form spells alike. Each bit
/// of \p HalfSources marks a source that is f16 although the function's is f32.
static Operation parseOperation(Syntax &S, const LaneFunction &Function,
                                unsigned HalfSources = 0) {
  Operation Op;
  Op.Run = Function.Run;
  Op.NumSources = Function.NumSources;
  Op.ReadsDenormals = Function.ReadsDenormals;
  Op.ResultType = Function.Result;

  unsigned Explicit = Function.numOperands();
  if (Function.Result != Type::Mask)
    Op.Destination = S.destination();
  // A comparison may leave its result implicit: EXEC or SCC.
  if (Function.HasFlag)
    Op.FlagDestination =
        Function.Result == Type::Mask && S.operandsLeft() == Explicit
            ? Operand::scalar(Discard)
            : S.scalarDestination();

  for (unsigned I = 0; I != Function.NumSources; ++I) {
    Source &In = Op.Sources[I];
    In.Ty = Function.Sources[I];
    In.HalfToSingle = HalfSources >> I & 1;
    if (I == Explicit)
      setSource(In, Operand::constant(*Function.Selector));
    else if (S.operandsLeft())
      setSource(In, S.source(In.HalfToSingle ? Type::F16 : In.Ty));
    else if (In.Ty == Type::Mask)
      setSource(In, Operand::scalar(VCC, 2));
    else // The instruction accumulates.
      setSource(In, Op.Destination);
  }

  if (isFloat(Op.ResultType)) {
    Op.Scale = float(S.number("mul", 1)) / S.number("div", 1);
    Op.Clamp = S.flag("clamp");
  } else if (Function.Saturating && S.flag("clamp")) {
    Op.Run = Function.Saturating;
  }
  return Op;
}

static Field parseSDWAField(Syntax &S, StringRef Key) {
  StringRef Text = S.modifier(Key).value_or("DWORD");
  if (Text == "DWORD")
    return {};
  uint8_t Bits = Text.starts_with("BYTE") ? 8 : 16;
  return {uint8_t((Text.back() - '0') * Bits), Bits};
}

static void parseSDWA(Syntax &S, Operation &Op) {
  for (unsigned I = 0; I != 2; ++I) {
    Source &In = Op.Sources[I];
    In.Part = parseSDWAField(S, I ? "src1_sel" : "src0_sel");
    In.Part.SignExtend = In.Op.SignExtend;
  }
  StringRef Unused = S.modifier("dst_unused").value_or("");
  Op.Part = parseSDWAField(S, "dst_sel");
  Op.Part.SignExtend = Unused == "UNUSED_SEXT";
  Op.Preserve = Unused == "UNUSED_PRESERVE";
}

/// GFX9 zeroes the other half of the destination, except in the instructions
/// that were new in it or that read the destination.
static bool preservesOtherHalf(const Syntax &S) {
  return S.GPU.isRDNA() || S.Name == "v_mac_f16" ||
         !(S.HasEncodingSuffix || S.Name.contains("legacy") ||
           S.Name.starts_with("v_mada") || S.Name.starts_with("v_madm"));
}

/// Takes op_sel and byte_sel, which place narrow operands in their registers.
static void parseSelects(Syntax &S, Operation &Op) {
  // The last element is the destination's.
  SmallVector<unsigned> Selects = S.list("op_sel");
  for (unsigned I = 0; I + 1 < Selects.size(); ++I)
    if (Selects[I] && is16Bit(Op.Sources[I].Ty))
      Op.Sources[I].Part = Field::half(true);
  bool High = Op.Destination.High || (!Selects.empty() && Selects.back());

  if (is16Bit(Op.ResultType) && preservesOtherHalf(S)) {
    Op.Part = Field::half(High);
    Op.Preserve = true;
  } else if (Op.Sources[0].Ty == Type::U8) {
    Op.Sources[0].Part = {uint8_t(8 * S.number("byte_sel")), 8};
  }
}

namespace {
/// VOP3P's modifiers, each with a bit for each source.
struct PackedModifiers {
  explicit PackedModifiers(Syntax &S)
      : Select{S.bits("op_sel"), S.bits("op_sel_hi", 7)},
        Negate{S.bits("neg_lo"), S.bits("neg_hi")} {}

  bool selectsHigh(unsigned Element, unsigned Source) const {
    return Select[Element] >> Source & 1;
  }
  bool negates(unsigned Element, unsigned Source) const {
    return Negate[Element] >> Source & 1;
  }

  unsigned Select[2], Negate[2];
};
} // namespace

static void parseDotProduct(Syntax &S, Operation &Op) {
  PackedModifiers Modifiers(S);
  // In the "iu" forms, neg_lo says which sources are signed.
  if (S.Name.contains("_iu")) {
    Op.Sources[3].Op.Value = Modifiers.Negate[0];
    return;
  }
  for (auto [I, In] : enumerate(Op.Sources)) {
    if (isPair(In.Ty)) {
      In.LowFromHigh = Modifiers.selectsHigh(0, I);
      In.HighFromLow = !Modifiers.selectsHigh(1, I);
      In.FlippedBits = Modifiers.negates(0, I) << 15 |
                       uint32_t(Modifiers.negates(1, I)) << 31;
    } else if (Modifiers.negates(0, I)) {
      In.FlippedBits = signBit(In.Ty);
    }
  }
}

/// The dot products that accumulate in place, or in 16 bits, copy an inline
/// constant into both halves of a source.
static void repeatInlineConstants(Operation &Op) {
  for (Source &In : Op.Sources)
    if (In.Ty == Type::PairF16 && In.Op.Inline)
      In.HighFromLow = true;
}

static Operation parseSingle(Syntax &S, const LaneFunction &Function) {
  bool IsPackedEncoding = S.Name.starts_with("v_dot") &&
                          S.operandsLeft() == 4 && !is16Bit(Function.Result);
  Operation Op = parseOperation(S, Function);
  if (S.IsSDWA) {
    parseSDWA(S, Op);
  } else if (IsPackedEncoding) {
    parseDotProduct(S, Op);
  } else {
    parseSelects(S, Op);
    repeatInlineConstants(Op);
  }
  return Op;
}

/// Makes an instruction of operations that execute together.
template <size_t N>
static InstructionPtr issue(Syntax &S, std::array<Operation, N> Operations) {
  for (Operation &Op : Operations)
    Op.finish();
  std::optional<LaneRouting> Routing = LaneRouting::parse(S);
  if (!Routing)
    return makeInstruction(
        [Operations](Wave &W) { executeVector(W, Operations, W.exec()); });

  Operand From = Operations[0].Sources[0].Op;
  for (Operation &Op : Operations)
    Op.Sources[0].Op.Reg = Permuted;
  return makeInstruction([Operations, Routing, From](Wave &W) {
    executeVector(W, Operations, Routing->apply(W, From));
  });
}

/// Moves \p Op on to the upper 32 bits of its 64.
static void selectUpperWord(Operand &Op) {
  ++Op.Reg;
  Op.Value >>= 32;
}

static InstructionPtr decodePacked(Syntax &S, const LaneFunction &Function) {
  Operation Whole = parseOperation(S, Function);
  PackedModifiers Modifiers(S);
  bool IsNarrow = is16Bit(Function.Result);
  std::array<Operation, 2> Elements = {Whole, Whole};
  for (auto [Element, Op] : enumerate(Elements)) {
    for (unsigned I = 0; I != Function.numOperands(); ++I) {
      Source &In = Op.Sources[I];
      if (IsNarrow)
        In.Part = Field::half(Modifiers.selectsHigh(Element, I));
      else if (Modifiers.selectsHigh(Element, I))
        selectUpperWord(In.Op);
      if (Modifiers.negates(Element, I))
        In.FlippedBits = signBit(In.Ty);
    }
    Op.Preserve = IsNarrow;
    if (IsNarrow)
      Op.Part = Field::half(Element);
    else
      Op.Destination.Reg += Element;
  }
  return issue(S, Elements);
}

/// Each word of the result comes from a source of its own.
static InstructionPtr decodePackedMove(Syntax &S) {
  Operation Low = parseOperation(S, *findFunction("mov_b32", S.GPU));
  Operation High = Low;
  ++High.Destination.Reg;
  High.Sources[0].Op = S.source();
  PackedModifiers Modifiers(S);
  if (Modifiers.selectsHigh(0, 0))
    selectUpperWord(Low.Sources[0].Op);
  if (Modifiers.selectsHigh(0, 1))
    selectUpperWord(High.Sources[0].Op);
  return issue<2>(S, {Low, High});
}

/// In v_fma_mix, op_sel_hi makes a source f16 and op_sel picks its half.
static InstructionPtr decodeMixed(Syntax &S, const LaneFunction &Function) {
  Operation Op = parseOperation(S, Function, S.bits("op_sel_hi"));
  unsigned Selects = S.bits("op_sel");
  for (auto [I, In] : enumerate(Op.Sources))
    if (In.HalfToSingle)
      In.Part = Field::half(Selects >> I & 1);
  Op.Preserve = Op.ResultType == Type::F16;
  if (Op.Preserve)
    Op.Part = Field::half(S.Name.contains("mixhi"));
  return issue<1>(S, {Op});
}

static InstructionPtr decodeOnScalars(Syntax &S, StringRef Name) {
  const LaneFunction *Function = findFunction(Name, S.GPU);
  if (!Function)
    return nullptr;
  Operation Op = parseOperation(S, *Function);
  Op.finish();
  return makeInstruction([Op](Wave &W) { executeScalar(W, Op); });
}

InstructionPtr sim::decodeScalarFloat(Syntax &S) {
  StringRef Name = S.Name;
  if (!Name.consume_front("s_") ||
      !(Name.contains("_f32") || Name.contains("_f16")))
    return nullptr;
  return decodeOnScalars(S, Name);
}

InstructionPtr sim::decodeVectorALU(Syntax &S) {
  StringRef Name = S.Name;
  if (!Name.consume_front("v_"))
    return nullptr;
  if (Name.consume_front("s_"))
    return decodeOnScalars(S, Name);
  if (Name == "pk_mov_b32")
    return decodePackedMove(S);

  bool IsPacked = Name.consume_front("pk_");
  bool WritesExec = Name.consume_front("cmpx_");
  const LaneFunction *Function =
      findFunction((WritesExec ? "cmp_" : "") + Name, S.GPU);
  if (!Function)
    return nullptr;
  if (IsPacked)
    return decodePacked(S, *Function);
  if (Name.starts_with("fma_mix"))
    return decodeMixed(S, *Function);
  Operation Op = parseSingle(S, *Function);
  Op.FlagsToExec = WritesExec;
  return issue<1>(S, {Op});
}

InstructionPtr sim::decodeDualIssue(Syntax &X, Syntax &Y) {
  std::array<Operation, 2> Operations;
  for (auto [S, Op] : zip_equal(std::array{&X, &Y}, Operations)) {
    const LaneFunction *Function =
        findFunction(S->Name.substr(strlen("v_dual_")), S->GPU);
    if (!Function)
      return nullptr;
    Op = parseSingle(*S, *Function);
  }
  InstructionPtr Decoded = issue(X, Operations);
  Decoded->Class = InstructionClass::VectorALU;
  return Decoded;
}
