//===- Factor.cu - LU and QR of small matrices ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A block factors one matrix, a column at a time. Each thread scans that column
// for itself, which in a small matrix is quicker than sharing the work.
//
//===----------------------------------------------------------------------===//

// First, so that the compiler keeps them precompiled.
#include <cuda_fp8.h>
#include <mma.h>

#include "Libraries/BLAS/Kernels/Grid.h"
#include "Libraries/BLAS/Kernels/View.h"

namespace heddle::blas {

template <typename T> using Columns = View<T, true>;

template <typename T>
__global__
__launch_bounds__(BlockThreads) void factorLU(const Grid,
                                              const Factorization F) {
  Columns<T> A(F.A, blockIdx.x);
  int N = F.N, Threads = blockDim.x * blockDim.y;
  int Rank = threadIdx.y * blockDim.x + threadIdx.x;
  for (int Step = 0; Step < N; ++Step) {
    int Chosen = Step;
    T Pivot = A.at(Step, Step);
    for (int Row = Step + 1; F.Pivots && Row < N; ++Row)
      if (T Value = A.at(Row, Step); sumOfParts(Value) > sumOfParts(Pivot))
        Pivot = Value, Chosen = Row;
    __syncthreads();
    if (F.Pivots && Rank == 0)
      F.Pivots[Index(blockIdx.x) * N + Step] = Chosen + 1;
    for (int Column = Rank; Chosen != Step && Column < N; Column += Threads)
      std::swap(A.at(Step, Column), A.at(Chosen, Column));
    __syncthreads();
    for (int Row = Step + 1 + Rank; !isZero(Pivot) && Row < N; Row += Threads)
      A.at(Row, Step) = A.at(Row, Step) / Pivot;
    __syncthreads();
    for (int Column = Step + 1 + threadIdx.y; Column < N; Column += blockDim.y)
      for (int Row = Step + 1 + threadIdx.x; Row < N; Row += blockDim.x)
        A.at(Row, Column) =
            A.at(Row, Column) - A.at(Row, Step) * A.at(Step, Column);
    __syncthreads();
  }
}

/// The norm of \p Count elements, scaled so that the squares do not overflow.
template <typename T> static __device__ RealOf<T> normOf(T *First, int Count) {
  RealOf<T> Size = 0, Sum = 0;
  for (int I = 0; I < Count; ++I)
    Size = fmax(Size, fmax(fabs(real(First[I])), fabs(imaginary(First[I]))));
  for (int I = 0; I < Count; ++I) {
    T Value = Size == 0 ? First[I] : First[I] / Size;
    Sum += real(Value * conjugate(Value));
  }
  return Size * sqrt(Sum);
}

/// Householder's reflections, stored as LAPACK stores them. Each thread applies
/// them to whole columns.
template <typename T>
__global__
__launch_bounds__(BlockThreads) void factorQR(const Grid,
                                              const Factorization F) {
  Columns<T> A(F.A, blockIdx.x), Other(F.Other, blockIdx.x);
  for (int Step = 0; Step < min(F.M, F.N); ++Step) {
    T *Axis = &A.at(Step, Step), Top = *Axis;
    int Length = F.M - Step;
    auto Rest = normOf(Axis + 1, Length - 1);
    bool IsDone = Rest == 0 && imaginary(Top) == 0;
    auto Diagonal = -copysign(hypot(magnitude(Top), Rest), real(Top));
    T Factor = IsDone ? T(0) : (T(Diagonal) - Top) / Diagonal;
    if (F.Factors.Data && threadIdx.x == 0)
      Columns<T>(F.Factors, blockIdx.x).at(Step, 0) = Factor;
    __syncthreads();
    for (int I = threadIdx.x; !IsDone && I < Length; I += blockDim.x)
      Axis[I] = I ? Axis[I] / (Top - T(Diagonal)) : T(Diagonal);
    __syncthreads();
    for (Index J = Step + 1 + threadIdx.x; !IsDone && J < F.N + F.OtherColumns;
         J += blockDim.x) {
      T *Column = J < F.N ? &A.at(Step, J) : &Other.at(Step, J - F.N);
      T Sum = Column[0];
      for (int I = 1; I < Length; ++I)
        Sum = addProduct(Sum, conjugate(Axis[I]), Column[I]);
      Sum = conjugate(Factor) * Sum;
      Column[0] = Column[0] - Sum;
      for (int I = 1; I < Length; ++I)
        Column[I] = Column[I] - Sum * Axis[I];
    }
    __syncthreads();
  }
}

template <typename T>
__global__ void exchangeRows(const Grid, const Factorization F, bool Undo) {
  Columns<T> X(F.Other, blockIdx.x);
  const int *Pivots = F.Pivots + blockIdx.x * F.M;
  for (Index Column = threadIdx.x; Column < F.OtherColumns;
       Column += blockDim.x)
    for (int Step = 0; Step < F.M; ++Step) {
      int Row = Undo ? F.M - 1 - Step : Step;
      std::swap(X.at(Row, Column), X.at(Pivots[Row] - 1, Column));
    }
}

template <typename T>
__global__ void findZeros(const Grid, const Factorization F, int *Places) {
  Index Batch = Index(blockIdx.x) * BlockThreads + threadIdx.x;
  if (Batch >= F.Batch)
    return;
  Columns<T> A(F.A, Batch);
  int Place = 0;
  for (int I = F.N; I > 0; --I)
    if (isZero(A.at(I - 1, I - 1)))
      Place = I;
  Places[Batch] = Place;
}

cudaError_t launchLU(const Factorization &F, cudaStream_t Stream) {
  dim3 Block(16, threadsFor(divideUp(F.N, 16), 16));
  return withType(F.A.Type, [&]<typename T>(T) {
    return launch(factorLU<T>, {F.Batch, 1, 1}, Block, Stream, F);
  });
}

cudaError_t launchQR(const Factorization &F, cudaStream_t Stream) {
  return withType(F.A.Type, [&]<typename T>(T) {
    return launch(factorQR<T>, {F.Batch, 1, 1},
                  threadsFor(F.N + F.OtherColumns, BlockThreads), Stream, F);
  });
}

cudaError_t launchExchanges(const Factorization &F, bool Undo,
                            cudaStream_t Stream) {
  return withType(F.A.Type, [&]<typename T>(T) {
    return launch(exchangeRows<T>, {F.Batch, 1, 1},
                  threadsFor(F.OtherColumns, BlockThreads), Stream, F, Undo);
  });
}

cudaError_t launchFindZeros(const Factorization &F, int *Places,
                            cudaStream_t Stream) {
  return withType(F.A.Type, [&]<typename T>(T) {
    return launch(findZeros<T>, {divideUp(F.Batch, BlockThreads), 1, 1},
                  BlockThreads, Stream, F, Places);
  });
}

} // namespace heddle::blas
