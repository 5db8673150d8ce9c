//===- Shuffles.cpp - Moving data between lanes ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// ds_bpermute can do any shuffle, but needs an address and a trip through the
// local data share. Where the pattern is known, cheaper instructions do it:
//
//   quad_perm      any order within 4 lanes           0 1 2 3 -> 1 0 3 2
//   row_mirror     lane ^ 15; row_half_mirror is ^ 7
//   row_xmask      lane ^ N within a row of 16        from gfx10
//   row_shl, shr   a shift within a row; the lanes at its end keep their values
//   permlanex16    swaps a warp's two rows            from gfx10
//   row_bcast:15   a row reads the end of the last    before gfx10
//   ds_swizzle     (lane & A | O) ^ X within each warp of a wavefront
//
//===----------------------------------------------------------------------===//

#include "Hardware.h"
#include "OpLibrary/Shuffle.h"

using namespace heddle;
using namespace heddle::ops;

static bool isKnown(i32 Operand) { return __builtin_constant_p(Operand); }

/// Calls \p Use with \p N, which is known and below 32, as a constant.
template <i32 Candidate = 0, typename Function>
[[gnu::always_inline]] static inline i32 withConstant(i32 N, Function Use) {
  if constexpr (Candidate != 31)
    if (N != Candidate)
      return withConstant<Candidate + 1>(N, Use);
  return Use.template operator()<Candidate>();
}

/// Hides whether \p Value is a constant or a scalar. LLVM 22 would fold one
/// into a three-operand DPP instruction by swapping its operands, which then
/// moves the wrong one between lanes.
static i32 inVectorRegister(i32 Value) {
  if (isaVersion() >= 11000)
    asm("" : "+v"(Value));
  return Value;
}

enum : i32 { AllRows = 0xf, OddRows = 0xa };

/// Lanes that have no source, or are not in \p Rows, get 0.
template <i32 Control, i32 Rows = AllRows> static i32 permute(i32 Value) {
  return __builtin_amdgcn_update_dpp(0u, inVectorRegister(Value), Control, Rows,
                                     0xf, Rows == AllRows);
}

template <i32 Control> static i32 shift(i32 Value) {
  Value = inVectorRegister(Value);
  return __builtin_amdgcn_update_dpp(Value, Value, Control, AllRows, 0xf,
                                     false);
}

template <i32 And, i32 Or, i32 Xor> static i32 swizzle(i32 Value) {
  return __builtin_amdgcn_ds_swizzle(Value, And | Or << 5 | Xor << 10);
}

/// \p Columns has a digit for each lane: which of the other row it reads.
[[gnu::target("gfx10-insts")]] static i32 readOtherRow(i32 Value, i64 Columns) {
  return __builtin_amdgcn_permlanex16(Value, Value, Columns, Columns >> 32,
                                      false, true);
}

enum : i32 {
  Identity = 0xe4,
  RowShiftLeft = 0x100,
  RowShiftRight = 0x110,
  RowRotateRight = 0x120,
  RowMirror = 0x140,
  RowHalfMirror = 0x141,
  RowBroadcast15 = 0x142,
  RowXMask = 0x160
};

template <i32 Bits> static i32 exchange(i32 Value) {
  if constexpr (Bits == 0)
    return Value;
  else if constexpr (Bits < 4)
    return permute<Bits | (1 ^ Bits) << 2 | (2 ^ Bits) << 4 | (3 ^ Bits) << 6>(
        Value);
  else if constexpr (Bits == 8)
    return permute<RowRotateRight + 8>(Value);
  else if constexpr (Bits == 7 || Bits == 15)
    return permute<Bits == 7 ? RowHalfMirror : RowMirror>(Value);
  // Two steps will not do for Bits above 16: the lane between may be inactive.
  else if (isWave64() || Bits > 16)
    return swizzle<31, 0, Bits>(Value);
  else if constexpr (Bits < 16)
    return permute<RowXMask + Bits>(Value);
  else
    return readOtherRow(Value, 0xfedcba9876543210);
}

HEDDLE_OVERRIDE i32 __heddle_shuffle_xor(i32 Mask, i32 Value, i32 Bits,
                                         i32 Width) {
  if (isKnown(Bits) && isKnown(Width) && !(Bits & segmentBits(Width)))
    return withConstant(Bits & 31, [&]<i32 N> { return exchange<N>(Value); });
  return readLane(Mask, Value, laneByXor(Bits, Width));
}

HEDDLE_OVERRIDE i32 __heddle_shuffle_down(i32 Mask, i32 Value, i32 Delta,
                                          i32 Width) {
  if (isKnown(Delta) && isKnown(Width) && Width == 16 && Delta - 1 < 15)
    return withConstant(
        Delta, [&]<i32 N> { return shift<RowShiftLeft + N % 16>(Value); });
  return readLane(Mask, Value, laneAbove(Delta, Width));
}

HEDDLE_OVERRIDE i32 __heddle_shuffle_up(i32 Mask, i32 Value, i32 Delta,
                                        i32 Width) {
  if (isKnown(Delta) && isKnown(Width) && Width == 16 && Delta - 1 < 15)
    return withConstant(
        Delta, [&]<i32 N> { return shift<RowShiftRight + N % 16>(Value); });
  return readLane(Mask, Value, laneBelow(Delta, Width));
}

i32 ops::readLane(i32 Mask, i32 Value, i32 Source) {
  if (!isWave64() && isKnown(Source))
    return __builtin_amdgcn_readlane(Value, Source);
  if (isKnown(Source))
    return withConstant(Source, [&]<i32 N> { return swizzle<0, N, 0>(Value); });
  return readAnyLane(Value, Source);
}

//===----------------------------------------------------------------------===//
// For simplifyShuffles
//===----------------------------------------------------------------------===//

/// Lanes whose source lies outside their row get any value.
i32 readInRow(i32 Value, int Offset) asm("heddle_read_in_row");
[[gnu::always_inline]] i32 readInRow(i32 Value, int Offset) {
  return withConstant(Offset + 16, [&]<i32 N> {
    return permute<(N < 16 ? RowShiftRight + 16 - N : RowShiftLeft + N - 16)>(
        Value);
  });
}

/// Lanes whose source lies outside their warp get any value.
i32 readInWarp(i32 Value, int Offset) asm("heddle_read_in_warp");
i32 readInWarp(i32 Value, int Offset) {
  return __builtin_amdgcn_ds_bpermute((waveLane() + Offset) * 4, Value);
}

i32 inclusiveSum(i32 Value) asm("heddle_inclusive_sum");
i32 inclusiveSum(i32 Value) {
  Value += permute<RowShiftRight + 1>(Value);
  Value += permute<RowShiftRight + 2>(Value);
  Value += permute<RowShiftRight + 4>(Value);
  Value += permute<RowShiftRight + 8>(Value);
  // The second row of each warp adds the total of the first.
  if (isWave64())
    return Value + permute<RowBroadcast15, OddRows>(Value);
  return Value + permute<Identity, OddRows>(readOtherRow(Value, ~i64()));
}
