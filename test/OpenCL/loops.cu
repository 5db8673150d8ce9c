// Checks loops that threads leave at different times, around loops and counters
// that look the same for all, in a kernel with a barrier.
// RUN: heddle-clang++ -O2 %s -o %t
// RUN: %{pocl} timeout 60 %t
#include "../programs/Inputs/check.h"

__host__ __device__ int search(const int *words, int start, int width) {
  int steps = 0, sum = 0;
  do {
#pragma nounroll
    for (int j = 0; j < width; j++)
      sum += words[j] * steps;
  } while (words[start + steps++] % 3);
  return sum + steps;
}

__global__ void kernel(const int *words, int *out, int width) {
  __shared__ int found[64];
  int own = found[threadIdx.x] = search(words, threadIdx.x, width | 1);
  __syncthreads();
  out[threadIdx.x] = found[63 - threadIdx.x] - 2 * own;
}

int main() {
  int *words = shared<int>(256), *out = shared<int>(64);
  for (int i = 0; i < 200; i++)
    words[i] = random64() % 100;
  kernel<<<1, 64>>>(words, out, 5);
  finishKernels();
  for (int t = 0; t < 64; t++)
    EXPECT(t, out[t], search(words, 63 - t, 5) - 2 * search(words, t, 5));
  return verdict();
}
