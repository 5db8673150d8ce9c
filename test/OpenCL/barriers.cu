// Checks that only kernels whose threads may part ways at a barrier pay for
// running in rounds.
// RUN: heddle-clang++ -O2 --offload-arch=spirv64 -c %s -o %t.o && heddle extract %t.o -o %t
// RUN: heddle compile %t/0.portable.spv --arch spirv64 -S -o - | FileCheck %s

#define STEP                                                                   \
  (s[threadIdx.x] += v[threadIdx.x], __syncthreads(),                          \
   v[threadIdx.x] = s[63 - threadIdx.x], __syncthreads())
extern __shared__ int s[];

// CHECK-LABEL: Begin function together
// CHECK-COUNT-2: OpControlBarrier
extern "C" __global__ void together(int *v, const int *counts) {
  if (blockIdx.x > 5)
    return;
#pragma unroll 1
  for (int i = 0; i < counts[blockIdx.x]; i++)
    STEP;
}

// CHECK-LABEL: Begin function apart
// CHECK: OpControlBarrier
// CHECK-NOT: OpControlBarrier
extern "C" __global__ void apart(int *v, const int *counts) {
#pragma unroll 1
  for (int i = 0; i < counts[threadIdx.x]; i++)
    STEP;
}
