// RUN: rm -f %t.o
// RUN: not heddle-clang++ --offload-arch=gfx950,gfx1100 -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: not ls %t.o

// It fits these two, and the JIT for another says why it cannot.
// RUN: heddle-clang++ --offload-arch=gfx950,cpu -c %s -o %t.o
// RUN: rm -rf %t && heddle extract %t.o -o %t
// RUN: not heddle compile %t/0.portable.spv --arch gfx906 -o %t/out 2>&1 | FileCheck %s --check-prefix=JIT
// JIT: kernel 'greedy(int*)' uses 80000 bytes of shared memory; gfx906 has 65536

// RUN: not heddle-clang++ --offload-arch=gfx1110 -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=NAME
// NAME: error: unknown offload architecture 'gfx1110'; the nearest valid ones are gfx1100, gfx1150 and gfx1010
// RUN: not heddle-clang++ --offload-arch=gfx1100:xnack+ -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=FEATURE
// FEATURE: error: invalid feature 'xnack+' in offload architecture 'gfx1100:xnack+'

// CHECK: limits.cu:[[#@LINE+1]]:{{.*}} error: kernel 'greedy(int*)' uses 80000 bytes of shared memory; gfx1100 has 65536
__global__ void greedy(int *Data) {
  __shared__ int Tile[20000];
  Tile[Data[0]] = 1;
  __syncthreads();
  Data[1] = Tile[threadIdx.x];
}
