// A dot product in plain CUDA: warp shuffles, shared memory and an atomic.
#include <cstdio>

__device__ float warpSum(float Value) {
  for (int Step = 16; Step > 0; Step /= 2)
    Value += __shfl_down_sync(0xffffffff, Value, Step);
  return Value;
}

__global__ void dot(const float *X, const float *Y, int Count, float *Result) {
  __shared__ float Partial[32];
  float Sum = 0;
  for (int I = blockIdx.x * blockDim.x + threadIdx.x; I < Count;
       I += gridDim.x * blockDim.x)
    Sum += X[I] * Y[I];

  int Lane = threadIdx.x % warpSize, Warp = threadIdx.x / warpSize;
  Sum = warpSum(Sum);
  if (Lane == 0)
    Partial[Warp] = Sum;
  __syncthreads();
  if (Warp == 0) {
    Sum = warpSum(Lane < blockDim.x / warpSize ? Partial[Lane] : 0);
    if (Lane == 0)
      atomicAdd(Result, Sum);
  }
}

static bool succeeded(cudaError_t Status) {
  if (Status != cudaSuccess)
    fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(Status));
  return Status == cudaSuccess;
}

int main() {
  constexpr int Count = 1 << 16;
  cudaDeviceProp Device;
  float *X;
  if (!succeeded(cudaGetDeviceProperties(&Device, 0)) ||
      !succeeded(cudaMallocManaged(&X, (2 * Count + 1) * sizeof(float))))
    return 1;

  float *Y = X + Count, *Result = Y + Count, Expected = 0;
  for (int I = 0; I != Count; ++I) {
    X[I] = I % 7;
    Y[I] = I % 5;
    Expected += X[I] * Y[I];
  }
  *Result = 0;

  dot<<<16, 256>>>(X, Y, Count, Result);
  if (!succeeded(cudaGetLastError()) || !succeeded(cudaDeviceSynchronize()))
    return 1;
  printf("%s computed %.0f; the host computed %.0f\n", Device.name, *Result,
         Expected);
  return *Result != Expected;
}
