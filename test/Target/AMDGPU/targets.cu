// Every supported GPU gets a code object of version 5 that disassembles.
// RUN: heddle-clang++ -c %s -o %t.o \
// RUN:   --offload-arch=gfx900,gfx902,gfx904,gfx906,gfx908,gfx909,gfx90a,gfx90c \
// RUN:   --offload-arch=gfx942,gfx950,gfx1010,gfx1011,gfx1012,gfx1013,gfx1030 \
// RUN:   --offload-arch=gfx1031,gfx1032,gfx1033,gfx1034,gfx1035,gfx1036,gfx1100 \
// RUN:   --offload-arch=gfx1101,gfx1102,gfx1103,gfx1150,gfx1151,gfx1152,gfx1153 \
// RUN:   --offload-arch=gfx1200,gfx1201
// RUN: rm -rf %t && heddle extract %t.o -o %t
// RUN: ls %t/0.gfx*.bin | xargs -n1 llvm-objdump -d | FileCheck %s --implicit-check-not=.long
// RUN: llvm-readelf -h %t/0.gfx*.bin | FileCheck %s --check-prefix=ELF

// CHECK-COUNT-31: <kernel>:
// ELF-COUNT-31: ABI Version: 3

extern "C" __global__ void kernel(float *Data, double *Wide) {
  __shared__ float Tile[64];
  Tile[threadIdx.x] = sinf(Data[threadIdx.x]) + clock();
  int Count = __syncthreads_count(Tile[0] > 1);
  atomicAdd(Data, __shfl_xor_sync(~0u, Tile[Count], 16));
  *Wide = exp(*Wide) + __ballot_sync(~0u, Count);
}
