// A recursive function is not inlined, so its lanes cannot take turns with
// those of its caller.
// DEFINE: %{compile} = heddle-clang++ -O0 -c %s -o %t.o
// RUN: %{compile} --offload-arch=gfx942,gfx1100 -DSIDE=blockIdx.x
// RUN: not %{compile} --offload-arch=gfx1100 -DSIDE=threadIdx.x 2>&1 | FileCheck %s
// RUN: not %{compile} --offload-arch=gfx1100 -DSIDE=blockIdx.x -DAPART 2>&1 | FileCheck %s
// RUN: %{compile} --offload-arch=gfx1100 -DSIDE=blockIdx.x -DNAMED
// RUN: not %{compile} --offload-arch=gfx942 -DSIDE=blockIdx.x -DNAMED 2>&1 \
// RUN:   | FileCheck %s --check-prefix=NAMED

// CHECK: recursive-barriers.cu:[[#@LINE+2]]:1: error: on AMD GPUs, the recursive function 'descend(int)' cannot have a barrier that threads reach by different branches
// NAMED: recursive-barriers.cu:[[#@LINE+1]]:1: error: on AMD GPUs, the recursive function 'descend(int)' cannot use a named barrier
__device__ void descend(int Depth) {
  if (Depth)
    descend(Depth - 1);
  __syncthreads();
#ifdef NAMED
  asm volatile("bar.sync 1, 64;");
#endif
}

__global__ void kernel() {
#ifdef APART
  if (threadIdx.x < 32)
    __syncthreads();
#endif
  descend(SIDE);
}
