// A kernel's fault on the CPU fails its launch with one line, until a reset.

// Unoptimised, because a warp that runs as vector code cannot deadlock.
// RUN: heddle-clang++ -O0 %s -o %t
// RUN: %t 2>&1 | FileCheck %s --implicit-check-not=heddle:

#include <cstdio>

__global__ void store(int *To) {
  if (blockIdx.y == 3)
    *To = 1;
}

__device__ __noinline__ int descend(volatile int *Above, int Depth) {
  volatile int Frame[16] = {Above[0] + 1};
  return Depth ? descend(Frame, Depth - 1) + Frame[1] : Frame[0];
}

__global__ void recurse(int *Out, int Depth) { *Out = descend(Out, Depth); }

__global__ void deadlock(int *Out) {
  if (threadIdx.x < 8)
    *Out = __shfl_sync(0xffffffff, 1, 0);
  __syncthreads();
}

/// Returns zeroed memory on the reset device.
static int *finish() {
  fprintf(stderr, "%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  cudaDeviceReset();
  int *Memory;
  cudaMallocManaged(&Memory, sizeof(int));
  *Memory = 0;
  return Memory;
}

int main() {
  store<<<dim3(1, 5), 64>>>(reinterpret_cast<int *>(0x40));
  int *Out = finish();
  // CHECK: heddle: block (0,3,0) of kernel store(int*) accessed the illegal address 0x40
  // CHECK-NEXT: cudaErrorIllegalAddress

  deadlock<<<1, 32>>>(Out);
  Out = finish();
  // CHECK-NEXT: heddle: {{.*}} is deadlocked: lanes 0x000000ff of warp 0
  // CHECK-NEXT: cudaErrorLaunchFailure

  recurse<<<1, 1>>>(Out, 10000);
  Out = finish();
  // CHECK-NEXT: heddle: {{.*}} overflowed a thread's stack; raise cudaLimitStackSize
  // CHECK-NEXT: cudaErrorHardwareStackError

  cudaDeviceSetLimit(cudaLimitStackSize, 500 * 1024);
  recurse<<<1, 1>>>(Out, 10000);
  cudaDeviceSynchronize();
  fprintf(stderr, "depth %d\n", *Out);
  // CHECK-NEXT: depth 10001
}
