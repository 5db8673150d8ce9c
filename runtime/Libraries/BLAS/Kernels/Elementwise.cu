//===- Elementwise.cu - Updates without a sum -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Copies, conversions, AXPY, SCAL, GEAM, DGMM and the updates of rank 1.
//
//===----------------------------------------------------------------------===//

// First, so that the compiler keeps them precompiled.
#include <cuda_fp8.h>
#include <mma.h>

#include "Libraries/BLAS/Kernels/Finisher.h"
#include "Libraries/BLAS/Kernels/Grid.h"

namespace heddle::blas {

constexpr int RowsPerThread = 8;

template <typename T, bool IsSimple>
__global__ __launch_bounds__(BlockThreads) void elementwise(const Grid Blocks,
                                                            const Update U) {
  auto [Down, Across, Batch] = Blocks.place();
  Index Column = Across * blockDim.y + threadIdx.y;
  if (Column >= U.N)
    return;
  View<T, IsSimple> A(U.A, Batch), B(U.B, Batch);
  Finisher<T, IsSimple> Finish(U, Batch);
  Index First = Down * RowsPerThread * blockDim.x;
  Index End = min(First + RowsPerThread * blockDim.x, U.M);
#pragma nounroll
  for (; First < End; First += blockDim.x) {
    Index Row = First + threadIdx.x;
    if (Row >= End)
      continue;
    T Product = 0;
    if (!isZero(Finish.Alpha)) {
      Product = A(Row, Column);
      if (!IsSimple && !U.B.IsOnes)
        Product = Product * B(Row, Column);
    }
    Finish(Row, Column, Product);
  }
}

template <typename T>
cudaError_t launchElementwise(const Update &U, cudaStream_t Stream) {
  bool IsSimple = U.B.IsOnes;
  for (const Matrix *M : {&U.A, &U.C, &U.D, &U.Extra.Bias, &U.Extra.Auxiliary})
    IsSimple &= M->isColumnMajor(U.M, U.N);
  // A transpose reads across the block, so that is then square.
  dim3 Block = threadsFor(U.M, IsSimple || U.N == 1 ? BlockThreads : 16);
  Block.y = threadsFor(U.N, BlockThreads / Block.x);
  return launch(
      IsSimple ? elementwise<T, true> : elementwise<T, false>,
      {divideUp(U.M, RowsPerThread * Block.x), divideUp(U.N, Block.y), U.Batch},
      Block, Stream, U);
}

template cudaError_t launchElementwise<HEDDLE_VARIANT>(const Update &,
                                                       cudaStream_t);

} // namespace heddle::blas
