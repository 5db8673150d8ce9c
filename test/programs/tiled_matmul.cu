// Checks a shared-memory tiled matrix product with 2-D blocks and ragged edges
// in M, N and K. OPTIMIZE: -O0 -O3
#include "Inputs/expect.h"

constexpr int TILE = 16;

__global__ void matmul(const float *a, const float *b, float *c, int m, int n,
                       int k) {
  __shared__ float tileA[TILE][TILE], tileB[TILE][TILE];
  int tx = threadIdx.x, ty = threadIdx.y;
  int row = blockIdx.y * TILE + ty, col = blockIdx.x * TILE + tx;
  float sum = 0;
  for (int base = 0; base < k; base += TILE) {
    tileA[ty][tx] = row < m && base + tx < k ? a[row * k + base + tx] : 0;
    tileB[ty][tx] = col < n && base + ty < k ? b[(base + ty) * n + col] : 0;
    __syncthreads();
    for (int i = 0; i < TILE; i++)
      sum += tileA[ty][i] * tileB[i][tx];
    __syncthreads();
  }
  if (row < m && col < n)
    c[row * n + col] = sum;
}

int main() {
  const int M = 37, N = 21, K = 43;
  static float a[M * K], b[K * N], c[M * N];
  for (int i = 0; i < M * K; i++)
    a[i] = i * 7 % 13 - 5; // Small integers: all sums are exact.
  for (int i = 0; i < K * N; i++)
    b[i] = i * 5 % 11 - 4;

  float *da, *db, *dc;
  CHECK(cudaMalloc(&da, sizeof a));
  CHECK(cudaMalloc(&db, sizeof b));
  CHECK(cudaMalloc(&dc, sizeof c));
  CHECK(cudaMemcpy(da, a, sizeof a, cudaMemcpyHostToDevice));
  CHECK(cudaMemcpy(db, b, sizeof b, cudaMemcpyHostToDevice));
  CHECK(cudaMemset(dc, 0xff, sizeof c));
  dim3 grid((N + TILE - 1) / TILE, (M + TILE - 1) / TILE);
  matmul<<<grid, dim3(TILE, TILE)>>>(da, db, dc, M, N, K);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(c, dc, sizeof c, cudaMemcpyDeviceToHost));

  for (int row = 0; row < M; row++)
    for (int col = 0; col < N; col++) {
      float want = 0;
      for (int i = 0; i < K; i++)
        want += a[row * K + i] * b[i * N + col];
      expect("c", row * N + col, c[row * N + col], want);
    }
  puts("PASS");
  return 0;
}
