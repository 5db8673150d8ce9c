// The smallest kind of program: C headers and one kernel.
#include <stdio.h>
#include <stdlib.h>

__global__ void saxpy(int n, float a, const float *x, float *y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    y[i] = a * x[i] + y[i];
}

int main() {
  float *x, *y;
  cudaMallocManaged(&x, SIZE * sizeof(float));
  cudaMallocManaged(&y, SIZE * sizeof(float));
  for (int i = 0; i < SIZE; i++) {
    x[i] = i;
    y[i] = 1;
  }
  saxpy<<<(SIZE + 255) / 256, 256>>>(SIZE, 2, x, y);
  cudaDeviceSynchronize();
  puts(y[SIZE - 1] == 2 * SIZE - 1 ? "PASS" : "FAIL");
  return 0;
}
