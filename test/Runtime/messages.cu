// What the runtime prints when a program checks no errors.
//
// RUN: heddle-clang++ %s -o %t

// RUN: %t assert 2>&1 | FileCheck %s --check-prefix=ASSERT
// ASSERT: messages.cu:[[@LINE+21]]: void check(int): block: [1,2,0], thread: [3,0,1] Assertion `id != bad` failed.
// ASSERT-NEXT: cudaErrorAssert

// RUN: %t flood > %t.out && grep -c '^line' %t.out | grep -x 400000

// Once a kernel has failed, others no longer wait for room in the buffer.
// RUN: %t doomed 2>&1 | grep -v '^line' | FileCheck %s --check-prefix=DOOMED
// DOOMED: heddle: some device output did not fit in 4096 bytes and was lost
// DOOMED: cudaErrorLaunchFailure

// RUN: %t greedy 2>&1 | FileCheck %s --check-prefix=GREEDY
// GREEDY: heddle: flood(int) asks for 1000000 bytes of shared memory, but this device allows it {{[0-9]+}}
// GREEDY-NEXT: cudaSuccess

#include "Inputs/check.h"
#include <cassert>

// clang-format off
__global__ void check(int bad) {
  int id = blockIdx.x * 1000 + blockIdx.y * 100 + threadIdx.x * 10 +
           threadIdx.z;
  assert(id != bad);
}
// clang-format on

__global__ void flood(int lines) {
  for (int i = 0; i < lines; ++i)
    printf("line %d\n", i);
}

__global__ void trap() { __trap(); }

int main(int, char **argv) {
  if (!strcmp(argv[1], "assert")) {
    check<<<dim3(2, 3), dim3(4, 1, 2)>>>(1231);
  } else if (!strcmp(argv[1], "greedy")) {
    for (int i = 0; i < 2; ++i)
      cudaFuncSetAttribute(flood, cudaFuncAttributeMaxDynamicSharedMemorySize,
                           1000000);
  } else if (!strcmp(argv[1], "doomed")) {
    cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 4096);
    flood<<<1, 1>>>(0);
    Gate gate(nullptr);
    trap<<<1, 1>>>();
    flood<<<1, 1>>>(1000);
  } else {
    // More than the default buffer holds.
    flood<<<4, 100>>>(1000);
  }
  puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
