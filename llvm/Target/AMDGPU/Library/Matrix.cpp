//===- Matrix.cpp - Products on AMD's matrix cores ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpLibrary/Matrix.h"
#include "Tiles.h"

namespace heddle::ops {

namespace {
/// Shallow factors of 16-bit elements are only one tile deep.
enum Kind : i32 {
  Halves,
  BFloat16s,
  Bytes,
  SignedLeft = 4,
  SignedRight = 8,
  Shallow = 16
};
} // namespace

[[gnu::const]] TwoTiles addProduct(TwoTiles B, TwoTiles A, Tile C0, Tile C1,
                                   i32 Type, i32 N, i1 MayBeAlone)
    HEDDLE_STEP("product");

//===----------------------------------------------------------------------===//
// RDNA
//===----------------------------------------------------------------------===//

#define AS(type, count, value) bitCast<Vector<type, count>>(value)

// Clang has builtins for these only where it compiles for 32 lanes alone.
#define DECLARE(halves, words)                                                 \
  Vector<f32, 8> wmma(                                                         \
      Vector<f16, halves>, Vector<f16, halves>,                                \
      Vector<f32, 8>) asm("llvm.amdgcn.wmma.f32.16x16x16.f16.v8f32.v" #halves  \
                          "f16");                                              \
  Vector<f32, 8> wmma(                                                         \
      Vector<i16, halves>, Vector<i16, halves>,                                \
      Vector<f32, 8>) asm("llvm.amdgcn.wmma.f32.16x16x16.bf16.v8f32.v" #halves \
                          "i16");                                              \
  TwoTiles wmma(i1, Vector<i32, words>, i1, Vector<i32, words>, TwoTiles,      \
                i1) asm("llvm.amdgcn.wmma.i32.16x16x16.iu8.v8i32.v" #words     \
                        "i32");
DECLARE(16, 4)
DECLARE(8, 2)
#undef DECLARE

template <typename Line>
static TwoTiles multiplyOnRDNA(Line B, Line A, TwoTiles C, i32 Type) {
  constexpr int Count = sizeof(Line) / 2;
  switch (Type) {
  case Halves:
    return AS(i32, 8,
              wmma(AS(f16, Count, B), AS(f16, Count, A), AS(f32, 8, C)));
  case BFloat16s:
    return AS(i32, 8,
              wmma(AS(i16, Count, B), AS(i16, Count, A), AS(f32, 8, C)));
  case Bytes:
    return wmma(false, B.lo, false, A.lo, C, false);
  case Bytes + SignedLeft:
    return wmma(false, B.lo, true, A.lo, C, false);
  case Bytes + SignedRight:
    return wmma(true, B.lo, false, A.lo, C, false);
  default:
    return wmma(true, B.lo, true, A.lo, C, false);
  }
}

//===----------------------------------------------------------------------===//
// CDNA
//===----------------------------------------------------------------------===//

/// MFMA's larger shapes would spread one warp's sums over both warps of the
/// wavefront. The 4x4x4 shape works within quads, and can give the columns of
/// one quad to each group of four quads.
template <int Quad>
[[gnu::target("mai-insts,gfx90a-insts")]] static Tile
addQuarter(Pair B, Pair A, Tile C, i32 Type) {
  constexpr int Group = 2;
  if (Type == Halves)
    return AS(i32, 4,
              __builtin_amdgcn_mfma_f32_4x4x4f16(
                  AS(f16, 4, B), AS(f16, 4, A), AS(f32, 4, C), Group, Quad, 0));
  if (Type == BFloat16s)
    return AS(
        i32, 4,
        __builtin_amdgcn_mfma_f32_4x4x4bf16_1k(AS(short, 4, B), AS(short, 4, A),
                                               AS(f32, 4, C), Group, Quad, 0));
  return AS(i32, 4,
            __builtin_amdgcn_mfma_i32_4x4x4i8(B.x, A.x, AS(int, 4, C), Group,
                                              Quad, 0));
}

static i32 addRegister(i32 B, i32 A, i32 C, i32 Type) {
  if (Type == Halves || Type == BFloat16s)
    return bitCast<i32>(
        (Type == Halves ? dotHalves : dotBFloat16s)(A, B, bitCast<f32>(C)));
  return __heddle_dot4(A, B, C, true, true);
}

/// The same without MFMA, in as little code as possible.
static Tile addQuartersByShuffles(Pair B, TwoTiles A, Tile C, i32 Type) {
#pragma nounroll
  for (i32 Step = 0; Step < 16; ++Step) {
    i32 Source = (__heddle_lane_id() & 16) + Step;
    Pair Row = Step < 8 ? (Step < 4 ? A.lo.lo : A.lo.hi)
                        : (Step < 12 ? A.hi.lo : A.hi.hi);
    i32 Sum = addRegister(readAnyLane(B.x, Source), Row.x, C.x, Type);
    if (Type == Halves || Type == BFloat16s)
      Sum = addRegister(readAnyLane(B.y, Source), Row.y, Sum, Type);
    C = {C.y, C.z, C.w, Sum};
  }
  return C;
}

static TwoTiles multiplyOnCDNA(Tile B, TwoTiles A, TwoTiles C, i32 Type, i32 N,
                               bool MayBeAlone) {
  bool IsShallow = Type & Shallow;
  Type &= ~Shallow;
  // A quarter of a line of bytes is the first register of a pair.
  if (Type & Bytes)
    A = {A[0], 0, A[1], 0, A[2], 0, A[3], 0};
  // MFMA writes to all 64 lanes, and so would destroy the registers of a warp
  // that is waiting on another path.
  if (MayBeAlone && __builtin_amdgcn_ballot_w64(true) != ~0ull &&
      launchHeader().BlockDim[0] * launchHeader().BlockDim[1] *
              launchHeader().BlockDim[2] >
          abi::WarpSize) [[unlikely]]
    return join(addQuartersByShuffles(B.lo, A, C.lo, Type),
                N == 2 ? addQuartersByShuffles(B.hi, A, C.hi, Type) : Tile());
  auto Add = [&](Pair Columns, Tile Sums) {
    Sums = addQuarter<0>(Columns, A.lo.lo, Sums, Type);
    Sums = addQuarter<1>(Columns, A.lo.hi, Sums, Type);
    if (IsShallow)
      return Sums;
    Sums = addQuarter<2>(Columns, A.hi.lo, Sums, Type);
    return addQuarter<3>(Columns, A.hi.hi, Sums, Type);
  };
  return join(Add(B.lo, C.lo), N == 2 ? Add(B.hi, C.hi) : Tile());
}

//===----------------------------------------------------------------------===//
// Operations
//===----------------------------------------------------------------------===//

/// Takes and gives \p N native tiles of sums.
TwoTiles addProduct(TwoTiles B, TwoTiles A, Tile C0, Tile C1, i32 Type, i32 N,
                    i1 MayBeAlone) {
  TwoTiles C = join(C0, C1);
  if (isCDNA())
    return multiplyOnCDNA(B.lo, A, C, Type, N, MayBeAlone);
  Type &= ~Shallow;
  if (isGFX11())
    return multiplyOnRDNA(B, A, C, Type);
  return isGFX12() ? multiplyOnRDNA<Tile>(B.lo, A.lo, C, Type) : C;
}

static bool hasInstruction(i32 Type, i32 M) {
  if (M != 2 || !isCDNA())
    return M == 2 && (isGFX11() || isGFX12());
  return Type == Halves || Type == Bytes + SignedLeft + SignedRight ||
         (Type == BFloat16s && isaVersion() != 9008);
}

[[gnu::always_inline]] static inline void
multiply(ptr CPointer, ptr APointer, ptr BPointer, i32 N, i32 K, i32 Type) {
  auto *C = static_cast<i32 *>(CPointer);
  const auto *A = static_cast<i32 *>(APointer);
  const auto *B = static_cast<i32 *>(BPointer);
  auto Load = [&](i32 *Sums) __attribute__((always_inline)) {
    return toNative(Tile{Sums[0], Sums[1], Sums[2], Sums[3]});
  };
  auto Store = [&](i32 *Sums, Tile Native) __attribute__((always_inline)) {
    Tile T = fromNative(Native);
    Sums[0] = T.x, Sums[1] = T.y, Sums[2] = T.z, Sums[3] = T.w;
  };

  TwoTiles Sums = join(Load(C), N == 2 ? Load(C + 4) : Tile());
  // One instruction is two tiles deep in 16-bit elements, and one in bytes.
  bool IsDeep = K == 2 && !(Type & Bytes);
  auto Add = [&](i32 Depth) __attribute__((always_inline)) {
    const i32 *Left = A + 2 * Depth, *Right = B + Depth;
    Tile Rows = {Left[0], IsDeep ? Left[2] : 0, Left[1], IsDeep ? Left[3] : 0};
    Tile Columns = {Right[0], IsDeep ? Right[1] : 0, N == 2 ? Right[K] : 0,
                    N == 2 && IsDeep ? Right[3] : 0};
    Sums = addProduct(
        toFactor(Columns, Type & Bytes ? Role::ColumnsOfBytes : Role::Columns),
        toFactor(Rows, Role::Rows), Sums.lo, Sums.hi,
        IsDeep || Type & Bytes ? Type : Type | Shallow, N, /*MayBeAlone=*/true);
  };
  Add(0);
  if (K == 2 && !IsDeep)
    Add(1);
  Store(C, Sums.lo);
  if (N == 2)
    Store(C + 4, Sums.hi);
}

HEDDLE_OVERRIDE void __heddle_mma_f16(ptr C, ptr A, ptr B, i32 M, i32 N,
                                      i32 K) {
  if (hasInstruction(Halves, M))
    multiply(C, A, B, N, K, Halves);
  else
    multiplyHalves(C, A, B, M, N, K);
}

HEDDLE_OVERRIDE void __heddle_mma_bf16(ptr C, ptr A, ptr B, i32 M, i32 N,
                                       i32 K) {
  if (hasInstruction(BFloat16s, M))
    multiply(C, A, B, N, K, BFloat16s);
  else
    multiplyBFloat16s(C, A, B, M, N, K);
}

HEDDLE_OVERRIDE void __heddle_mma_i8(ptr C, ptr A, ptr B, i32 M, i32 N, i32 K,
                                     i1 SignedA, i1 SignedB) {
  i32 Type = Bytes + SignedA * SignedLeft + SignedB * SignedRight;
  if (hasInstruction(Type, M))
    multiply(C, A, B, N, K, Type);
  else
    multiplyBytes(C, A, B, M, N, K, SignedA, SignedB);
}

} // namespace heddle::ops
