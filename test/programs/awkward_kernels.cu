// Checks what OpenCL has no direct form for: mutual recursion, threads that
// leave a loop of barriers one by one, and parameters of several kilobytes.
#include "Inputs/check.h"

__host__ __device__ int odd(int n, int *trail);
__host__ __device__ __noinline__ int even(int n, int *trail) {
  int mine = n;
  *trail += n;
  return n < 2 ? n : 3 * odd(n - 1, &mine) + even(n - 2, trail) + mine;
}
__host__ __device__ __noinline__ int odd(int n, int *trail) {
  return n < 1 ? 1 : even(n - 1, trail) ^ n;
}

__global__ void mutual(int *out) {
  int trail = 0;
  out[threadIdx.x] = even(threadIdx.x % 9, &trail);
  out[threadIdx.x] += trail;
}

constexpr int THREADS = 72;

// Each turn, every thread that is left adds what its upper neighbour has.
__global__ void dwindle(int *out) {
  __shared__ int values[THREADS];
  int t = threadIdx.x + threadIdx.y * blockDim.x, mine = t;
  for (int turn = 0; turn <= t / 10; turn++) {
    values[t] = mine;
    __syncthreads();
    if (t + 1 < THREADS && (turn + t) % 3)
      mine += values[t + 1];
    __syncthreads();
  }
  out[t] = mine;
}

struct Table {
  int entries[1000];
};

__global__ void lookUp(char first, Table table, int *out) {
  out[threadIdx.x] = first + table.entries[13 * threadIdx.x];
}

int main() {
  int *out = shared<int>(THREADS), want[THREADS];
  EXPECT(0, cudaDeviceSetLimit(cudaLimitStackSize, 2048), cudaSuccess);
  mutual<<<1, THREADS>>>(out);
  finishKernels();
  for (int t = 0; t < THREADS; t++) {
    int trail = 0, result = even(t % 9, &trail);
    EXPECT(t, out[t], result + trail);
    want[t] = t;
  }

  dwindle<<<1, dim3(9, 8)>>>(out);
  finishKernels();
  for (int turn = 0; turn < 8; turn++)
    for (int t = 10 * turn; t + 1 < THREADS; t++)
      want[t] += (turn + t) % 3 ? want[t + 1] : 0;
  for (int t = 0; t < THREADS; t++)
    EXPECT(t, out[t], want[t]);

  Table table;
  for (int i = 0; i < 1000; i++)
    table.entries[i] = i * i;
  lookUp<<<1, THREADS>>>(5, table, out);
  finishKernels();
  for (int t = 0; t < THREADS; t++)
    EXPECT(t, out[t], 5 + 169 * t * t);
  return verdict();
}
