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
  cudaMallocManaged(&x, ELEMENTS * sizeof(float));
  cudaMallocManaged(&y, ELEMENTS * sizeof(float));
  for (int i = 0; i < ELEMENTS; i++) {
    x[i] = i;
    y[i] = 1;
  }
  saxpy<<<(ELEMENTS + 255) / 256, 256>>>(ELEMENTS, 2, x, y);
  cudaDeviceSynchronize();
  puts(y[ELEMENTS - 1] == 2 * ELEMENTS - 1 ? "PASS" : "FAIL");
  return 0;
}
