// The shapes and types of nvcuda::wmma that test/programs leaves out.
#include "../../programs/Inputs/wmma_product.h"

/// Sub-byte elements, with one word of A and of B for each lane.
template <typename T, int Bits> __global__ void packed() {
  constexpr int K = 128 / Bits;
  alignas(32) __shared__ unsigned Words[2][32];
  alignas(32) __shared__ int Sums[64];
  int Lane = threadIdx.x;
  Words[0][Lane] = (Lane + 1) * 0x9e3779b1;
  Words[1][Lane] = (Lane + 7) * 0x85ebca6b;
  fragment<matrix_a, 8, 8, K, T, row_major> A;
  fragment<matrix_b, 8, 8, K, T, col_major> B;
  fragment<accumulator, 8, 8, K, int> C;
  load_matrix_sync(A, Words[0], K);
  load_matrix_sync(B, Words[1], K);
  fill_fragment(C, 5);
  if constexpr (Bits == 1)
    bmma_sync(C, A, B, C);
  else
    mma_sync(C, A, B, C);
  store_matrix_sync(Sums, C, 8, mem_row_major);

  auto Get = [&](int Matrix, int Line, int I) {
    int Field = Words[Matrix][4 * Line + I * Bits / 32] >> I * Bits % 32 &
                ((1 << Bits) - 1);
    return std::is_same_v<T, experimental::precision::s4> ? (Field ^ 8) - 8
                                                          : Field;
  };
  for (int I = Lane; I < 64; I += 32) {
    int Want = 5;
#pragma unroll 1
    for (int J = 0; J < K; ++J)
      Want += Bits == 1 ? Get(0, I / 8, J) ^ Get(1, I % 8, J)
                        : Get(0, I / 8, J) * Get(1, I % 8, J);
    EXPECT(Sums[I] == Want);
  }
  finishThread();
}

__global__ void saturating() {
  fragment<matrix_a, 16, 16, 16, signed char, row_major> A;
  fragment<matrix_b, 16, 16, 16, signed char, col_major> B;
  fragment<accumulator, 16, 16, 16, int> C;
  fill_fragment(A, 3);
  fill_fragment(B, 2);
  fill_fragment(C, INT_MAX - 100);
  mma_sync(C, A, B, C, true);
  EXPECT(C.x[3] == INT_MAX - 4);
  mma_sync(C, A, B, C, true);
  EXPECT(C.x[3] == INT_MAX && __float_to_tf32(1 + 0x1p-11f) == 1 + 0x1p-10f);
  finishThread();
}

/// Sums that go round nested loops, and that the program looks at on the way.
__global__ void nested(int Count) {
  fragment<matrix_a, 16, 16, 16, __half, row_major> A;
  fragment<matrix_b, 16, 16, 16, __half, col_major> B;
  fragment<accumulator, 16, 16, 16, float> C, D;
  fill_fragment(A, 1);
  fill_fragment(B, 0.5);
  for (int I = 0; I < 8; ++I)
    C.x[I] = D.x[I] = 8 * threadIdx.x + I;
  float Seen = 0;
  for (int Outer = 0; Outer < Count; ++Outer) {
#pragma unroll 1
    for (int Inner = 0; Inner < 3; ++Inner) {
      Seen += C.x[1];
      mma_sync(C, A, B, C);
      mma_sync(D, A, B, D);
      Seen -= C.x[6];
    }
    if (threadIdx.x % 5 == 0)
      D.x[2] += 1000;
  }
  EXPECT(Seen == -13 * 3 * Count && C.x[5] == 8 * threadIdx.x + 5 + 24 * Count);
  EXPECT(D.x[2] - C.x[2] == (threadIdx.x % 5 ? 0 : 1000 * Count));
  finishThread();
}

int main() {
  nested<<<1, 64>>>(2);
  packed<experimental::precision::s4, 4><<<1, 32>>>();
  packed<experimental::precision::u4, 4><<<1, 32>>>();
  packed<experimental::precision::b1, 1><<<1, 32>>>();
  saturating<<<1, 32>>>();
  return finish(6 * 32 +
                launch(product<8, 32, 16, __half, __half, col_major, col_major,
                               mem_row_major>) +
                launch(product<16, 16, 8, precision::tf32, float, row_major,
                               row_major, mem_col_major>) +
                launch(product<8, 8, 4, double, double, col_major, col_major,
                               mem_row_major>));
}
