// A product of half matrices, B by columns, with a warp or wavefront for each
// tile. HIP has no WMMA, so its kernel uses AMD's instructions by hand.

#ifdef __HIP__

KERNEL(matmulTensor, OUT(float) C, IN(_Float16) A, IN(_Float16) B, int Side) {
  constexpr int Wave = __AMDGCN_WAVEFRONT_SIZE;
  using Inputs = _Float16 __attribute__((ext_vector_type(Wave == 64 ? 4 : 16)));
  using Sums = float __attribute__((ext_vector_type(256 / Wave)));
  int Lane = THREAD_X % 16, Part = THREAD_X % Wave / 16, Row = BLOCK_Y * 16;
  for (int Column = GLOBAL_X / Wave * 16; Column < Side;
       Column += GRID_THREADS / Wave * 16) {
    Sums Sum = {};
    for (int K = Wave == 64 ? 4 * Part : 0, Turn = 0; Turn < Side;
         K += 16, Turn += 16) {
      auto X = *(const Inputs *)&A[(Row + Lane) * Side + K];
      auto Y = *(const Inputs *)&B[(Column + Lane) * Side + K];
#ifdef __GFX9__
      Sum = __builtin_amdgcn_mfma_f32_16x16x16f16(X, Y, Sum, 0, 0, 0);
#elif defined(__GFX11__)
      Sum = __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(X, Y, Sum);
#endif
    }
    for (int I = 0; I < 256 / Wave; ++I)
      C[(Row + (Wave == 64 ? 4 * Part + I : 2 * I + Part)) * Side + Column +
        Lane] = Sum[I];
  }
}

#else

#include <mma.h>

KERNEL(matmulTensor, OUT(float) C, IN(half) A, IN(half) B, int Side) {
  using namespace nvcuda::wmma;
  int Row = BLOCK_Y * 16, Column = GLOBAL_X / 32 * 16;
  fragment<matrix_a, 16, 16, 16, half, row_major> X;
  fragment<matrix_b, 16, 16, 16, half, col_major> Y;
  fragment<accumulator, 16, 16, 16, float> Sum;
  fill_fragment(Sum, 0);
  for (int K = 0; K < Side; K += 16) {
    load_matrix_sync(X, &A[Row * Side + K], Side);
    load_matrix_sync(Y, &B[Column * Side + K], Side);
    mma_sync(Sum, X, Y, Sum);
  }
  store_matrix_sync(&C[Row * Side + Column], Sum, Side, mem_row_major);
}

#endif
