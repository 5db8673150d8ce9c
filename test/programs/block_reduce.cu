// Checks a sum built from warp shuffles, shared-memory partial sums and one
// atomicAdd per block. OPTIMIZE: -O0 -O3
#include "Inputs/expect.h"

template <typename T> __device__ T warpSum(T value) {
  for (int step = 16; step > 0; step /= 2)
    value += __shfl_down_sync(0xffffffff, value, step);
  return value;
}

template <typename T> __global__ void sum(const T *in, int n, T *total) {
  __shared__ T partial[32];
  int lane = threadIdx.x % warpSize, warp = threadIdx.x / warpSize;
  int warps = blockDim.x / warpSize;
  T value = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n;
       i += gridDim.x * blockDim.x)
    value += in[i];
  value = warpSum(value);
  if (lane == 0)
    partial[warp] = value;
  __syncthreads();
  if (warp == 0) {
    value = warpSum(lane < warps ? partial[lane] : T(0));
    if (lane == 0)
      atomicAdd(total, value);
  }
}

template <typename T>
static void run(const char *name, int blocks, int threads) {
  const int N = 3001;
  static T in[N];
  T want = 0, got, *din, *total;
  for (int i = 0; i < N;
       i++) { // Small integers: the order of additions does not matter.
    in[i] = T(i * 37 % 101 - 30);
    want += in[i];
  }
  CHECK(cudaMalloc(&din, sizeof in));
  CHECK(cudaMalloc(&total, sizeof(T)));
  CHECK(cudaMemcpy(din, in, sizeof in, cudaMemcpyHostToDevice));
  CHECK(cudaMemset(total, 0, sizeof(T)));
  sum<<<blocks, threads>>>(din, N, total);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(&got, total, sizeof got, cudaMemcpyDeviceToHost));
  expect(name, threads, got, want);
  CHECK(cudaFree(din));
  CHECK(cudaFree(total));
}

int main() {
  run<int>("int sum", 5, 256);
  run<int>("int sum", 2, 1024);
  run<float>("float sum", 7, 96);
  puts("PASS");
  return 0;
}
