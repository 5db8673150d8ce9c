//===- Integer.cpp - Integer and bitwise lane functions -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Instructions/LaneFunction.h"
#include "llvm/Support/MathExtras.h"

using namespace heddle;
using namespace heddle::sim;

using U16 = uint16_t;
using U32 = uint32_t;
using U64 = uint64_t;

template <typename T> static T shiftLeft(T Value, U32 Amount) {
  return Value << Amount % (8 * sizeof(T));
}
template <typename T> static T shiftRight(T Value, U32 Amount) {
  return Value >> Amount % (8 * sizeof(T));
}

/// The low 24 bits of a 32-bit integer, extended as its type says.
template <typename T> static int64_t low24(T Value) {
  return T(U32(Value) << 8) >> 8;
}

/// For each of u16, i16, u32 and i32.
template <typename T> static void defineArithmetic(LaneFunctionTable &Table) {
  using std::max, std::min;
  Table.add("add_# add_nc_#",
            dense([](T A, T B) { return Exact<T>{int64_t(A) + B}; }));
  Table.add("sub_# sub_nc_#",
            dense([](T A, T B) { return Exact<T>{int64_t(A) - B}; }));
  Table.add("min_#", dense([](T A, T B) { return min(A, B); }));
  Table.add("max_#", dense([](T A, T B) { return max(A, B); }));
  Table.add("min3_#", dense([](T A, T B, T C) { return min(min(A, B), C); }));
  Table.add("max3_#", dense([](T A, T B, T C) { return max(max(A, B), C); }));
  Table.add("med3_#", dense([](T A, T B, T C) {
              return max(min(A, B), min(max(A, B), C));
            }));
  if constexpr (std::is_unsigned_v<T>)
    Table.add("subrev_# subrev_nc_#",
              dense([](T A, T B) { return Exact<T>{int64_t(B) - A}; }));
  if constexpr (sizeof(T) == 2) {
    Table.add("mad_# mad_legacy_#", dense([](T A, T B, T C) {
                return Exact<T>{int64_t(A) * B + C};
              }));
  } else {
    Table.add("minmax_#",
              dense([](T A, T B, T C) { return max(min(A, B), C); }));
    Table.add("maxmin_#",
              dense([](T A, T B, T C) { return min(max(A, B), C); }));
  }
}

/// For u32 and i32, where \p Sign, 'u' or 'i', replaces each ? in a name.
template <typename T, typename Narrow, typename Wide>
static void defineMultiplies(LaneFunctionTable &Table, char Sign) {
  auto Add = [&](std::string Names, const LaneFunction &Function) {
    std::ranges::replace(Names, '?', Sign);
    Table.add(Names, Function);
  };
  Add("mul_hi_?32", dense([](T A, T B) { return T(Wide(A) * B >> 32); }));
  Add("mul_?32_?24",
      dense([](T A, T B) { return Exact<T>{low24(A) * low24(B)}; }));
  Add("mul_hi_?32_?24",
      dense([](T A, T B) { return T(low24(A) * low24(B) >> 32); }));
  Add("mad_?32_?24",
      dense([](T A, T B, T C) { return Exact<T>{low24(A) * low24(B) + C}; }));
  Add("mad_?32_?16", dense([](Narrow A, Narrow B, T C) {
        return Exact<T>{int64_t(A) * B + C};
      }));
  // The flag is bit 64 of the exact sum.
  Add("mad_?64_?32 mad_co_?64_?32", dense([](T A, T B, Wide C) {
        Wide Product = Wide(A) * B;
        U64 Sum = U64(Product) + U64(C);
        bool Carry = Sum < U64(C);
        if constexpr (std::is_signed_v<T>)
          Carry ^= (Product ^ C) < 0;
        return Flagged<U64>{Sum, Carry};
      }));
  Add("bfe_?32", dense([](T A, U32 Offset, U32 Width) {
        U32 Unused = -Width % 32;
        return Width % 32 ? T(U32(shiftRight(A, Offset)) << Unused) >> Unused
                          : T(0);
      }));
}

static Flagged<U32> addWithCarry(U32 A, U32 B, bool Carry) {
  U32 Sum = A + B + Carry;
  return {Sum, Carry ? Sum <= A : Sum < A};
}
static Flagged<U32> subtractWithBorrow(U32 A, U32 B, bool Borrow) {
  return {A - B - Borrow, Borrow ? A <= B : A < B};
}

static void defineCarries(LaneFunctionTable &Table) {
  Table.add("add_co_u32",
            dense([](U32 A, U32 B) { return addWithCarry(A, B, false); }));
  Table.add("sub_co_u32", dense([](U32 A, U32 B) {
              return subtractWithBorrow(A, B, false);
            }));
  Table.add("subrev_co_u32", dense([](U32 A, U32 B) {
              return subtractWithBorrow(B, A, false);
            }));
  Table.add("addc_co_u32 add_co_ci_u32",
            dense([](U32 A, U32 B, bool C) { return addWithCarry(A, B, C); }));
  Table.add("subb_co_u32 sub_co_ci_u32", dense([](U32 A, U32 B, bool C) {
              return subtractWithBorrow(A, B, C);
            }));
  Table.add("subbrev_co_u32 subrev_co_ci_u32", dense([](U32 A, U32 B, bool C) {
              return subtractWithBorrow(B, A, C);
            }));
}

/// For each width, which is the Suffix.
template <typename T> static void defineBitwise(LaneFunctionTable &Table) {
  using Signed = std::make_signed_t<T>;
  using Amount = std::conditional_t<sizeof(T) == 2, U16, U32>;
  Table.add("mov_b# accvgpr_read_b# accvgpr_write_b# accvgpr_mov_b#",
            dense([](T A) { return A; }));
  Table.add("lshlrev_b#", dense([](Amount N, T A) { return shiftLeft(A, N); }));
  Table.add("lshrrev_b#",
            dense([](Amount N, T A) { return shiftRight(A, N); }));
  Table.add("ashrrev_i#",
            dense([](Amount N, Signed A) { return shiftRight(A, N); }));
  if constexpr (sizeof(T) != 8) {
    Table.add("not_b#", dense([](T A) { return T(~A); }));
    Table.add("and_b#", dense([](T A, T B) { return T(A & B); }));
    Table.add("or_b#", dense([](T A, T B) { return T(A | B); }));
    Table.add("xor_b#", dense([](T A, T B) { return T(A ^ B); }));
    Table.add("mul_lo_u#", dense([](T A, T B) { return T(U32(A) * B); }));
    Table.add("cndmask_b#",
              dense([](T A, T B, bool Second) { return Second ? B : A; }));
  }
}

static void defineFused(LaneFunctionTable &Table) {
  Table.add("xnor_b32", dense([](U32 A, U32 B) { return ~(A ^ B); }));
  Table.add("add3_u32", dense([](U32 A, U32 B, U32 C) { return A + B + C; }));
  Table.add("or3_b32", dense([](U32 A, U32 B, U32 C) { return A | B | C; }));
  Table.add("xor3_b32", dense([](U32 A, U32 B, U32 C) { return A ^ B ^ C; }));
  Table.add("xad_u32", dense([](U32 A, U32 B, U32 C) { return (A ^ B) + C; }));
  Table.add("and_or_b32",
            dense([](U32 A, U32 B, U32 C) { return (A & B) | C; }));
  Table.add("add_lshl_u32",
            dense([](U32 A, U32 B, U32 N) { return shiftLeft(A + B, N); }));
  Table.add("lshl_add_u32",
            dense([](U32 A, U32 N, U32 C) { return shiftLeft(A, N) + C; }));
  Table.add("lshl_or_b32",
            dense([](U32 A, U32 N, U32 C) { return shiftLeft(A, N) | C; }));
  // The hardware takes a shift of more than four for none.
  Table.add("lshl_add_u64", dense([](U64 A, U32 N, U64 C) {
              return (N % 8 > 4 ? A : A << N % 8) + C;
            }));
}

static U32 permuteBytes(U32 High, U32 Low, U32 Selectors) {
  U64 Bytes = U64(High) << 32 | Low;
  U32 Result = 0;
  for (unsigned Shift = 0; Shift != 32; Shift += 8) {
    uint8_t Selector = Selectors >> Shift;
    uint8_t Byte = Selector == 12 ? 0 : 0xff;
    if (Selector < 8)
      Byte = Bytes >> 8 * Selector;
    else if (Selector < 12) // The sign of a 16-bit element.
      Byte = -(Bytes >> (16 * (Selector - 8) + 15) & 1);
    Result |= U32(Byte) << Shift;
  }
  return Result;
}

static void defineBitFields(LaneFunctionTable &Table) {
  Table.add("bfi_b32", dense([](U32 Mask, U32 A, U32 B) {
              return (Mask & A) | (~Mask & B);
            }));
  Table.add("bfm_b32", dense([](U32 Width, U32 Offset) {
              return shiftLeft(shiftLeft(1u, Width) - 1, Offset);
            }));
  Table.add("alignbit_b32", dense([](U32 High, U32 Low, U32 N) {
              return U32((U64(High) << 32 | Low) >> N % 32);
            }));
  Table.add("alignbyte_b32", dense([](U32 High, U32 Low, U32 N) {
              return U32((U64(High) << 32 | Low) >> N % 4 * 8);
            }));
  Table.add("perm_b32",
            sparse([](U32 A, U32 B, U32 C) { return permuteBytes(A, B, C); }));
  Table.add("bfrev_b32", dense([](U32 A) { return llvm::reverseBits(A); }));
  Table.add("bcnt_u32_b32",
            dense([](U32 A, U32 B) { return std::popcount(A) + B; }));
  Table.add("ffbh_u32 clz_i32_u32",
            sparse([](U32 A) { return A ? std::countl_zero(A) : -1; }));
  Table.add("ffbl_b32 ctz_i32_b32",
            sparse([](U32 A) { return A ? std::countr_zero(A) : -1; }));
  Table.add("ffbh_i32 cls_i32", sparse([](int32_t A) {
              U32 Differing = A ^ A >> 31;
              return Differing ? std::countl_zero(Differing) : -1;
            }));
}

void sim::defineIntegerFunctions(LaneFunctionTable &Table) {
  Table.Suffix = "u16";
  defineArithmetic<U16>(Table);
  Table.Suffix = "i16";
  defineArithmetic<int16_t>(Table);
  Table.Suffix = "u32";
  defineArithmetic<U32>(Table);
  Table.Suffix = "i32";
  defineArithmetic<int32_t>(Table);
  Table.Suffix = "16";
  defineBitwise<U16>(Table);
  Table.Suffix = "32";
  defineBitwise<U32>(Table);
  Table.Suffix = "64";
  defineBitwise<U64>(Table);
  defineMultiplies<U32, U16, U64>(Table, 'u');
  defineMultiplies<int32_t, int16_t, int64_t>(Table, 'i');
  defineCarries(Table);
  defineFused(Table);
  defineBitFields(Table);
}
