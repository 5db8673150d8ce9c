// One product of each warp through nvcuda::wmma, checked element by element.
#pragma once

#include "device_checks.h"

#include <mma.h>

using namespace nvcuda::wmma;

// Small integers, so that every type holds them and their sums exactly.
__device__ int left(int Row, int K, int Warp) {
  return (Row * 5 + K * 3 + Warp) % 7;
}
__device__ int right(int K, int Column) { return (K * K + Column * 3) % 11; }

/// With \p Skip, the second warp leaves at once.
template <int M, int N, int K, typename T, typename Sum, typename LayoutA,
          typename LayoutB, layout_t LayoutC>
__global__ void product(bool Skip) {
  fragment<matrix_a, M, N, K, T, LayoutA> A;
  fragment<matrix_b, M, N, K, T, LayoutB> B;
  fragment<accumulator, M, N, K, Sum> C;
  using Element = typename decltype(A)::storage_element_type;
  constexpr int Shift = std::is_unsigned_v<Element> ? 120 : -3;
  struct alignas(32) Matrices {
    Element A[32 * 32], B[32 * 32];
    Sum C[32 * 32];
  };
  __shared__ Matrices All[2];
  int Warp = threadIdx.x / 32, Lane = threadIdx.x % 32;
  if (Skip && Warp == 1)
    return;
  Matrices &Own = All[Warp];
  auto At = [](bool IsRowMajor, int Row, int Column) {
    return IsRowMajor ? 32 * Row + Column : 32 * Column + Row;
  };
#pragma unroll 1
  for (int I = 0; I < 32; ++I) {
    Own.A[At(std::is_same_v<LayoutA, row_major>, I, Lane)] =
        left(I, Lane, Warp) + Shift;
    Own.B[At(std::is_same_v<LayoutB, row_major>, I, Lane)] =
        right(I, Lane) + Shift;
    Own.C[At(LayoutC == mem_row_major, I, Lane)] = I - 2 * Lane;
  }
  load_matrix_sync(A, Own.A, 32);
  load_matrix_sync(B, Own.B, 32);
  load_matrix_sync(C, Own.C, 32, LayoutC);
  // The count is not a constant, so the sums go round a loop.
  int Rounds = blockDim.x / 32;
#pragma unroll 1
  for (int Round = 0; Round < Rounds; ++Round)
    mma_sync(C, A, B, C);
  store_matrix_sync(Own.C, C, 32, LayoutC);

#pragma unroll 1
  for (int I = Lane; I < M * N; I += 32) {
    int Row = I / N, Column = I % N, Want = Row - 2 * Column;
#pragma unroll 1
    for (int J = 0; J < K; ++J)
      Want +=
          Rounds * (left(Row, J, Warp) + Shift) * (right(J, Column) + Shift);
    EXPECT(int(Own.C[At(LayoutC == mem_row_major, Row, Column)]) == Want);
  }
  // Programs rely on NVIDIA's layout, though it is not promised.
  if (M == 16)
    EXPECT(C.x[7] ==
           Own.C[At(LayoutC == mem_row_major, Lane / 4 + 8, Lane % 4 * 2 + 9)]);
  finishThread();
}

/// Returns how many threads finish.
inline int launch(void (*Kernel)(bool)) {
  Kernel<<<1, 64>>>(false);
  Kernel<<<1, 64>>>(true);
  return 64 + 32;
}
