//===- Tiles.h - Matrices in AMD's layout ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Programs hold their matrices in NVIDIA's layout (see Matrix.def), and AMD's
// instructions want another. A Tile is a lane's four registers of two tiles,
// one above the other. With u for the upper or lower tile, h and l for the bits
// of the quarter t, and e for a last index that never moves:
//
//                    lane        register
//     NVIDIA's       g h l       u e
//     regrouped      g h u       l e          lanes swap with their neighbours
//     native         h u g       l e          lanes are permuted
//
// So a native lane holds half of one row of `c`. It holds a line of a factor in
// the order e h l, as memory does, or on gfx12 its own half h of that. The
// hardware gives each lane part of one column of its result, so it is asked for
// the transposed product, with the columns of `b` put in the order that makes
// its result native.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_TARGET_AMDGPU_LIBRARY_TILES_H
#define HEDDLE_TARGET_AMDGPU_LIBRARY_TILES_H

#include "../TileSteps.h"
#include "Hardware.h"

namespace heddle::ops {

template <typename T, int N> using Vector = T [[clang::ext_vector_type(N)]];
using Pair = Vector<i32, 2>;
using Tile = Vector<i32, 4>;
using TwoTiles = Vector<i32, 8>;

using amdgpu::Role;

// The lowering finds these by their symbols, and has them inlined afterwards.
#define HEDDLE_STEP(name) asm("heddle_tile_" name) __attribute__((noinline))
[[gnu::const]] Tile toNative(Tile C) HEDDLE_STEP("to_native");
[[gnu::const]] Tile fromNative(Tile C) HEDDLE_STEP("from_native");
[[gnu::const]] TwoTiles toFactor(Tile T, Role As) HEDDLE_STEP("to_factor");

inline TwoTiles join(Tile Low, Tile High) {
  return __builtin_shufflevector(Low, High, 0, 1, 2, 3, 4, 5, 6, 7);
}

inline bool isGFX11() { return isaVersion() / 1000 == 11; }
inline bool isGFX12() { return isaVersion() / 100 == 120; }

} // namespace heddle::ops

#endif // HEDDLE_TARGET_AMDGPU_LIBRARY_TILES_H
