// An image for wide grids assumes nothing of a thread's index.
// RUN: heddle-clang++ -O3 --offload-arch=gfx942:wide+ --cuda-device-only -S %s -o - | FileCheck %s
// CHECK: s_add_i32
// CHECK: v_ashrrev_i32
// CHECK: global_store_dword v[{{.*}}], v{{[0-9]+}}, off

// The runtime uses one from the first grid that needs it, and has it compiled
// if the program has none.
// RUN: rm -rf %t.cache && heddle-clang++ -O3 --offload-arch=gfx1100 %s -o %t
// RUN: env HEDDLE_LOG=1 HEDDLE_DEVICE=amd HEDDLE_CACHE_DIR=%t.cache heddle-sim gfx1100 %t 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=LOG,JIT
// RUN: heddle-clang++ -O3 --offload-arch=gfx1100,gfx1100:wide+ %s -o %t
// RUN: env HEDDLE_LOG=1 HEDDLE_DEVICE=amd heddle-sim gfx1100 %t 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=LOG,NATIVE
// LOG:    using the native image for gfx1100{{$}}
// LOG:    launch last<<<(1048577,
// JIT:    compiling the portable image for gfx1100:wide+
// NATIVE: using the native image for gfx1100:wide+
// LOG:    got 2 and 1048576

#include <stdio.h>

extern "C" __global__ void last(int *Out) {
  int Index = blockIdx.x * blockDim.x + threadIdx.x;
  if (blockIdx.x == gridDim.x - 1)
    Out[Index >> 20] = Index;
}

int main() {
  int *Out;
  cudaMallocManaged(&Out, 2 * sizeof(int));
  last<<<3, 1>>>(Out);
  last<<<(1 << 20) + 1, 1>>>(Out);
  cudaDeviceSynchronize();
  fprintf(stderr, "got %d and %d\n", Out[0], Out[1]);
}
