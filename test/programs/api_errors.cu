// Checks the codes of recoverable runtime errors and how the last error is kept
// and cleared. OPTIMIZE: -O0 -O3
#include "Inputs/expect.h"

__global__ void increment(int *counter) { atomicAdd(counter, 1); }

// Peeking leaves the last error in place; getting it resets it to cudaSuccess.
static void expectLastError(const char *what, cudaError_t want) {
  expect(what, 0, cudaPeekAtLastError(), want);
  expect(what, 1, cudaPeekAtLastError(), want);
  expect(what, 2, cudaGetLastError(), want);
  expect(what, 3, cudaPeekAtLastError(), cudaSuccess);
  expect(what, 4, cudaGetLastError(), cudaSuccess);
}

int main() {
  int devices, current, total, *counter;
  cudaDeviceProp properties;
  CHECK(cudaGetDeviceCount(&devices));
  CHECK(cudaGetDeviceProperties(&properties, 0));
  CHECK(cudaMalloc(&counter, sizeof(int)));
  CHECK(cudaMemset(counter, 0, sizeof(int)));
  expectLastError("no error yet", cudaSuccess);

  increment<<<1, properties.maxThreadsPerBlock + 1>>>(counter);
  expectLastError("too many threads", cudaErrorInvalidConfiguration);
  increment<<<1, dim3(1, 1, properties.maxThreadsDim[2] + 1)>>>(counter);
  expectLastError("block too deep", cudaErrorInvalidConfiguration);
  increment<<<dim3(1, properties.maxGridSize[1] + 1u), 1>>>(counter);
  expectLastError("grid too tall", cudaErrorInvalidConfiguration);

  expect("cudaSetDevice", devices, cudaSetDevice(devices),
         cudaErrorInvalidDevice);
  CHECK(cudaGetDevice(
      &current)); // A successful call does not clear the last error.
  expect("current device", 0, current, 0);
  expectLastError("invalid device", cudaErrorInvalidDevice);

  void *huge;
  expect("oversize cudaMalloc", 0, cudaMalloc(&huge, size_t(1) << 50),
         cudaErrorMemoryAllocation);
  expectLastError("out of memory", cudaErrorMemoryAllocation);

  // None of the rejected launches ran, and the device is still usable.
  increment<<<2, 21>>>(counter);
  expectLastError("valid launch", cudaSuccess);
  CHECK(cudaMemcpy(&total, counter, sizeof total, cudaMemcpyDeviceToHost));
  expect("threads that ran", 0, total, 42);
  CHECK(cudaFree(counter));
  CHECK(cudaFree(nullptr));
  puts("PASS");
  return 0;
}
