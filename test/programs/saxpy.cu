// Checks y = a * x + y over a length that is not a multiple of the block size.
// OPTIMIZE: -O0 -O3
#include "Inputs/expect.h"

__global__ void saxpy(int n, float a, const float *x, float *y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    y[i] = a * x[i] + y[i];
}

int main() {
  const int N = 1000, PADDED = 1024, BLOCK = 128;
  const float a = 2.5f;
  float x[PADDED], y[PADDED], result[PADDED];
  for (int i = 0; i < PADDED; i++) { // Every product and sum is exact in float.
    x[i] = 0.5f * i + 1;
    y[i] = 100.0f - i;
  }

  float *dx, *dy;
  CHECK(cudaMalloc(&dx, sizeof x));
  CHECK(cudaMalloc(&dy, sizeof y));
  CHECK(cudaMemcpy(dx, x, sizeof x, cudaMemcpyHostToDevice));
  CHECK(cudaMemcpy(dy, y, sizeof y, cudaMemcpyHostToDevice));
  saxpy<<<(N + BLOCK - 1) / BLOCK, BLOCK>>>(N, a, dx, dy);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(result, dy, sizeof result, cudaMemcpyDeviceToHost));

  for (int i = 0; i < N; i++)
    expect("y", i, result[i], a * x[i] + y[i]);
  for (int i = N; i < PADDED; i++)
    expect("padding", i, result[i], y[i]);
  CHECK(cudaFree(dx));
  CHECK(cudaFree(dy));
  puts("PASS");
  return 0;
}
