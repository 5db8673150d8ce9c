//===- Tiles.cpp - Ways into AMD's layout of matrices ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Tiles.h"

namespace heddle::ops {

using namespace amdgpu;

/// Halves of lines are picked by this bit of the lane.
static i32 ownHalf() { return __heddle_lane_id() / 16; }

/// The line, as 8 * u + g, of which this lane holds all or part. Register
/// 4 * u + j of the result, in the lanes' half h, must be column 4 * h + j of
/// tile u.
static i32 ownLine(Role As) {
  i32 Lane = __heddle_lane_id();
  if (As == Rows)
    return Lane % 16;
  i32 Half = isGFX11() ? Lane % 2 : Lane / 8 % 2;
  i32 Register = isGFX11() ? Lane / 2 % 8 : Lane % 8;
  return Register / 4 * 8 + 4 * Half + Register % 4;
}

// On CDNA each quad gives, to the lanes of its half, one quarter of the depth
// of four columns of each tile u.
static bool isByQuarters(Role As) { return isCDNA() && As != Rows; }
static i32 ownColumn() { return 4 * ownHalf() + __heddle_lane_id() % 4; }
static i32 ownQuarter() { return __heddle_lane_id() / 4 % 4; }

//===----------------------------------------------------------------------===//
// From registers
//===----------------------------------------------------------------------===//

[[gnu::target("dpp")]] static Tile regroup(Tile T) {
  auto Swap = [](i32 Value) __attribute__((target("dpp"))) -> i32 {
    return __builtin_amdgcn_mov_dpp(Value, 0b10'11'00'01, 15, 15, true);
  };
  Tile Other = {Swap(T.z), Swap(T.w), Swap(T.x), Swap(T.y)};
  return __heddle_lane_id() % 2 ? Tile{Other.x, Other.y, T.z, T.w}
                                : Tile{T.x, T.y, Other.z, Other.w};
}

static Tile readTile(Tile T, i32 Lane) {
  return {readAnyLane(T.x, Lane), readAnyLane(T.y, Lane),
          readAnyLane(T.z, Lane), readAnyLane(T.w, Lane)};
}

static Tile readHalfLine(Tile Regrouped, i32 Line, i32 Half) {
  return readTile(Regrouped, Line % 8 * 4 + Half * 2 + Line / 8);
}

Tile toNative(Tile C) {
  return readHalfLine(regroup(C), ownLine(Rows), ownHalf());
}

Tile fromNative(Tile C) {
  i32 Lane = __heddle_lane_id();
  return regroup(readTile(C, Lane % 4 * 8 + Lane / 4));
}

TwoTiles toFactor(Tile T, Role As) {
  if (isByQuarters(As)) {
    i32 Quad = 4 * ownColumn(), Quarter = ownQuarter();
    if (As == ColumnsOfBytes)
      return join(readTile(T, Quad + Quarter), Tile());
    // Here e and u change parts: the quarter is e h, and its registers are u l.
    Tile Parts =
        readTile(regroup(T.xzyw), Quad + Quarter % 2 * 2 + Quarter / 2);
    return join(Parts.xzyw, Tile());
  }
  T = regroup(T);
  if (isGFX12())
    return join(readHalfLine(T, ownLine(As), ownHalf()).xzyw, Tile());
  TwoTiles Line =
      join(readHalfLine(T, ownLine(As), 0), readHalfLine(T, ownLine(As), 1));
  return join(Line.even, Line.odd);
}

//===----------------------------------------------------------------------===//
// From memory
//===----------------------------------------------------------------------===//

Tile loadSums(char *Corner, i64 Pitch, i1 Transposed) HEDDLE_STEP("load_sums");
void storeSums(char *Corner, i64 Pitch, i1 Transposed, Tile Sums)
    HEDDLE_STEP("store_sums");
TwoTiles loadFactor(char *Corner, i64 Pitch, i32 ElementBytes, i1 Transposed,
                    Role As, i32 Extent) HEDDLE_STEP("load_factor");
TwoTiles loadMatrices(i32 RowAddress, i32 Offset, Tile Matrices, Role As,
                      i32 Extent) HEDDLE_STEP("load_matrices");

/// What toFactor would give. \p Read takes u, g, e and t, and gives that
/// register and as many of the next as its template argument asks for.
template <typename Function>
[[gnu::always_inline]] static TwoTiles assemble(Role As, i32 Extent,
                                                Function Read) {
  // Where there is no lower tile, its sums are not wanted either.
  i32 Lower = Extent & Tall ? 1 : 0;
  bool IsDeep = Extent & Deep;
  if (isByQuarters(As)) {
    i32 G = ownColumn(), Quarter = ownQuarter();
    if (As == ColumnsOfBytes)
      return {Read(i32(), 0, G, 0, Quarter), 0,
              Read(i32(), Lower, G, 0, Quarter)};
    i32 E = IsDeep ? Quarter / 2 : 0, T = Quarter % 2 * 2;
    Tile Parts = __builtin_shufflevector(
        Read(Pair(), 0, G, E, T), Read(Pair(), Lower, G, E, T), 0, 1, 2, 3);
    return join(IsDeep || Quarter < 2 ? Parts : Tile(), Tile());
  }
  i32 U = ownLine(As) / 8 & Lower, G = ownLine(As) % 8;
  if (!isGFX12())
    return join(Read(Tile(), U, G, 0, 0),
                IsDeep ? Read(Tile(), U, G, 1, 0) : Tile());
  Pair Near = Read(Pair(), U, G, 0, 2 * ownHalf());
  Pair Far = IsDeep ? Read(Pair(), U, G, 1, 2 * ownHalf()) : Pair();
  return {Near.x, Near.y, Far.x, Far.y};
}

/// Fills \p Registers with elements that lie \p Pitch bytes apart.
template <typename Registers, typename Element>
static Registers gather(const char *From, i64 Pitch) {
  Vector<Element, sizeof(Registers) / sizeof(Element)> Elements;
#pragma unroll
  for (i32 I = 0; I != sizeof(Registers) / sizeof(Element); ++I)
    Elements[I] = *reinterpret_cast<const Element *>(From + I * Pitch);
  return bitCast<Registers>(Elements);
}

TwoTiles loadFactor(char *Corner, i64 Pitch, i32 ElementBytes, i1 Transposed,
                    Role As, i32 Extent) {
  return assemble(
      As, Extent,
      [&]<typename Registers>(Registers, i32 U, i32 G, i32 E, i32 T) {
        if (!Transposed)
          return *reinterpret_cast<Registers *>(Corner + (8 * U + G) * Pitch +
                                                4 * T + 16 * E);
        const char *From = Corner + (8 * U + G) * ElementBytes +
                           (4 * T + 16 * E) / ElementBytes * Pitch;
        return ElementBytes == 2 ? gather<Registers, i16>(From, Pitch)
                                 : gather<Registers, i8>(From, Pitch);
      });
}

/// For ldmatrix. \p Offset is added to each row's address.
TwoTiles loadMatrices(i32 RowAddress, i32 Offset, Tile Matrices, Role As,
                      i32 Extent) {
  __heddle_warp_barrier(~0u);
  TwoTiles Factor = assemble(
      As, Extent,
      [&]<typename Registers>(Registers, i32 U, i32 G, i32 E, i32 T) {
        i32 Matrix =
            U ? (E ? Matrices.w : Matrices.z) : (E ? Matrices.y : Matrices.x);
        auto *Row = static_cast<char *>(
            __heddle_shared_pointer(readAnyLane(RowAddress, 8 * Matrix + G)));
        return *reinterpret_cast<Registers *>(Row + 4 * T + int(Offset));
      });
  __heddle_warp_barrier(~0u);
  return Factor;
}

static char *ownSums(char *Corner, i64 Pitch, i1 Transposed) {
  return Transposed ? Corner + 4 * ownHalf() * Pitch + 4 * ownLine(Rows)
                    : Corner + ownLine(Rows) * Pitch + 16 * ownHalf();
}

Tile loadSums(char *Corner, i64 Pitch, i1 Transposed) {
  char *First = ownSums(Corner, Pitch, Transposed);
  return Transposed ? gather<Tile, i32>(First, Pitch)
                    : *reinterpret_cast<Tile *>(First);
}

void storeSums(char *Corner, i64 Pitch, i1 Transposed, Tile Sums) {
  char *First = ownSums(Corner, Pitch, Transposed);
  if (!Transposed) {
    *reinterpret_cast<Tile *>(First) = Sums;
    return;
  }
#pragma unroll
  for (i32 I = 0; I != 4; ++I)
    *reinterpret_cast<i32 *>(First + I * Pitch) = Sums[I];
}

} // namespace heddle::ops
