//===- Reduce.cu - Dot products, norms and extremes -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each block reduces a span of the vector, and then one block their results.
// The order depends only on the length, so results are reproducible.
//
//===----------------------------------------------------------------------===//

// First, so that the compiler keeps them precompiled.
#include <cuda_fp8.h>
#include <mma.h>

#include "Libraries/BLAS/Kernels/Grid.h"
#include "Libraries/BLAS/Kernels/View.h"

#include <limits>

namespace heddle::blas {

// Each kind is the state of a reduction: `none` is that of no elements, `add`
// takes one more, `join` another state, and `finish` writes the result.

template <typename T> struct Dot {
  T Sum;
  static __device__ Dot none() { return {T(0)}; }
  __device__ void add(const Reduction &, Index I, const auto &X,
                      const auto &Y) {
    Sum = addProduct(Sum, X(I, 0), Y(I, 0));
  }
  __device__ Dot join(Dot Other) const { return {Sum + Other.Sum}; }
  __device__ void finish(const Reduction &R) const {
    store(R.Result, 0, R.ResultType, Sum);
  }
};

template <typename T> struct AbsoluteSum {
  RealOf<T> Sum;
  static __device__ AbsoluteSum none() { return {0}; }
  __device__ void add(const Reduction &, Index I, const auto &X, const auto &) {
    Sum += sumOfParts(X(I, 0));
  }
  __device__ AbsoluteSum join(AbsoluteSum Other) const {
    return {Sum + Other.Sum};
  }
  __device__ void finish(const Reduction &R) const {
    store(R.Result, 0, R.ResultType, Sum);
  }
};

/// Blue's algorithm: numbers whose squares could overflow or vanish are scaled,
/// and summed apart.
template <typename T> struct Norm {
  using Real = RealOf<T>;
  static constexpr bool IsFloat = sizeof(Real) == 4;
  static constexpr Real Tiny = IsFloat ? 0x1p-63 : 0x1p-511;
  static constexpr Real Huge = IsFloat ? 0x1p40 : 0x1p486;
  static constexpr Real Up = IsFloat ? 0x1p86 : 0x1p563;
  static constexpr Real Down = IsFloat ? 0x1p-88 : 0x1p-538;

  Real Small, Medium, Large;
  static __device__ Norm none() { return {0, 0, 0}; }
  __device__ void addPart(Real X) {
    bool IsSmall = fabs(X)<Tiny, IsLarge = fabs(X)> Huge;
    X *= IsSmall ? Up : IsLarge ? Down : 1;
    Small += IsSmall ? X * X : 0;
    Large += IsLarge ? X * X : 0;
    Medium += IsSmall || IsLarge ? 0 : X * X;
  }
  __device__ void add(const Reduction &, Index I, const auto &X, const auto &) {
    T Value = X(I, 0);
    addPart(real(Value));
    if (IsComplex<T>)
      addPart(imaginary(Value));
  }
  __device__ Norm join(Norm Other) const {
    return {Small + Other.Small, Medium + Other.Medium, Large + Other.Large};
  }
  __device__ void finish(const Reduction &R) const {
    Real Rest = Large > 0 ? sqrt(Large) / Down : sqrt(Small) / Up;
    store(R.Result, 0, R.ResultType,
          Rest == 0 || isnan(Medium) ? sqrt(Medium)
                                     : hypot(Rest, sqrt(Medium)));
  }
};

/// The first of the greatest keys. A NaN counts only as the first element,
/// where nothing beats it, as in the reference BLAS.
template <typename T> struct Extreme {
  using Real = RealOf<T>;
  static constexpr Real Infinity = std::numeric_limits<Real>::infinity();

  Real Key;
  Index Place;
  static __device__ Extreme none() { return {-Infinity, INT64_MAX}; }
  __device__ void add(const Reduction &R, Index I, const auto &X,
                      const auto &) {
    Real Size = sumOfParts(X(I, 0));
    *this = join({I == 0 && isnan(Size)        ? Infinity
                  : R.What == Reduction::Least ? -Size
                                               : Size,
                  I});
  }
  __device__ Extreme join(Extreme Other) const {
    auto [BestKey, BestPlace] = *this;
    if (Other.Key > Key || (Other.Key == Key && Other.Place < Place))
      BestKey = Other.Key, BestPlace = Other.Place;
    return {BestKey, BestPlace};
  }
  __device__ void finish(const Reduction &R) const {
    if (R.ResultType == CUDA_R_64I)
      *static_cast<int64_t *>(R.Result) = Place + 1;
    else
      *static_cast<int *>(R.Result) = Place + 1;
  }
};

/// Reduces \p Span elements in each block, or else \p Count earlier results.
template <typename T, typename State>
__global__ __launch_bounds__(BlockThreads) void reduce(const Grid Blocks,
                                                       const Reduction R,
                                                       State *Partials,
                                                       Index Span, int Count) {
  State Own = State::none();
  Index Start = blockIdx.x * Span, End = min(Start + Span, R.N);
  auto AddAll = [&](const auto &X, const auto &Y) {
    for (Index I = Start + threadIdx.x; I < End; I += BlockThreads)
      Own.add(R, I, X, Y);
  };
  if (Count)
    for (int I = threadIdx.x; I < Count; I += BlockThreads)
      Own = Own.join(Partials[I]);
  else if (R.X.RowStep == 1 && R.Y.RowStep == 1)
    AddAll(View<T, true>(R.X, 0), View<T, true>(R.Y, 0));
  else
    AddAll(View<T>(R.X, 0), View<T>(R.Y, 0));

  Own = joinThreads(Own, threadIdx.x, BlockThreads, 1,
                    [](State X, State Y) { return X.join(Y); });
  if (threadIdx.x != 0)
    return;
  if (Blocks.Down == 1)
    Own.finish(R);
  else
    Partials[blockIdx.x] = Own;
}

template <typename T, typename State>
static cudaError_t launchBothSteps(const Reduction &R, void *Scratch,
                                   cudaStream_t Stream) {
  static_assert(sizeof(State) * MaxReductionBlocks <= partialBytes(INT64_MAX));
  auto *Partials = static_cast<State *>(Scratch);
  Index Span =
      divideUp(R.N, ReductionSpan * MaxReductionBlocks) * ReductionSpan;
  Index Blocks = divideUp(R.N, Span);
  cudaError_t Error = launch(reduce<T, State>, {Blocks, 1, 1}, BlockThreads,
                             Stream, R, Partials, Span, 0);
  if (Error || Blocks == 1)
    return Error;
  return launch(reduce<T, State>, {1, 1, 1}, BlockThreads, Stream, R, Partials,
                0, Blocks);
}

template <typename T>
cudaError_t launchReduction(const Reduction &R, void *Partials,
                            cudaStream_t Stream) {
  switch (R.What) {
  case Reduction::Dot:
    return launchBothSteps<T, Dot<T>>(R, Partials, Stream);
  case Reduction::AbsoluteSum:
    return launchBothSteps<T, AbsoluteSum<T>>(R, Partials, Stream);
  case Reduction::Norm:
    return launchBothSteps<T, Norm<T>>(R, Partials, Stream);
  default:
    return launchBothSteps<T, Extreme<T>>(R, Partials, Stream);
  }
}

template cudaError_t launchReduction<HEDDLE_VARIANT>(const Reduction &, void *,
                                                     cudaStream_t);

} // namespace heddle::blas
