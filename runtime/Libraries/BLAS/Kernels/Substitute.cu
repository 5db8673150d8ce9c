//===- Substitute.cu - Small triangular systems ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// First, so that the compiler keeps them precompiled.
#include <cuda_fp8.h>
#include <mma.h>

#include "Libraries/BLAS/Kernels/Grid.h"
#include "Libraries/BLAS/Kernels/View.h"

namespace heddle::blas {

constexpr int Rows = MaxSubstitutionRows, MaxColumns = BlockThreads / Rows;

/// Each thread has an element of X. In each step one row is solved, and taken
/// off those that remain.
template <typename T>
__global__
__launch_bounds__(BlockThreads) void substitute(const Grid Blocks,
                                                const Substitution S) {
  __shared__ T Triangle[Rows][Rows], Solved[MaxColumns][Rows];
  auto [Down, Across, Batch] = Blocks.place();
  auto A = View<T>(S.A, Batch).exact(), X = View<T>(S.X, Batch).exact();
  int Row = threadIdx.x, Size = S.M;
  Index Column = Across * blockDim.y + threadIdx.y;
  bool IsInside = Row < Size && Column < S.N;

  if (Row < Size)
    for (int I = threadIdx.y; I < Size; I += blockDim.y)
      Triangle[I][Row] = A(Row, I);
  T Value = IsInside ? X.at(Row, Column) : T(0);
  __syncthreads();
  for (int Step = 0; Step < Size; ++Step) {
    int Next = S.IsLower ? Step : Size - 1 - Step;
    if (Row == Next) {
      if (!A->HasUnitDiagonal)
        Value = Value / Triangle[Next][Next];
      Solved[threadIdx.y][Next] = Value;
    }
    __syncthreads();
    if (IsInside && Row != Next && A.stores(Row, Next))
      Value = Value - Triangle[Next][Row] * Solved[threadIdx.y][Next];
  }
  if (IsInside)
    X.at(Row, Column) = Value;
}

cudaError_t launchSubstitution(const Substitution &S, cudaStream_t Stream) {
  dim3 Block(threadsFor(S.M, Rows), threadsFor(S.N, MaxColumns));
  return withType(S.X.Type, [&]<typename T>(T) {
    return launch(substitute<T>, {1, divideUp(S.N, Block.y), S.Batch}, Block,
                  Stream, S);
  });
}

} // namespace heddle::blas
