// What vector code the CPU gets; programs/gangs.cu checks its results.
// RUN: heddle-clang++ --offload-arch=cpu:x86-64-v4 --cuda-device-only -S %s -o - \
// RUN:   | FileCheck %s --implicit-check-not=gang.heddle_run_fiber.waits \
// RUN:       --implicit-check-not=gang.heddle_run_fiber.meets

// The AVX2 form, which has no masks for bytes and no scatters, is right too.
// RUN: heddle-clang++ --offload-arch=cpu %S/../../programs/gangs.cu -o %t
// RUN: env HEDDLE_LOG=1 %t 2>&1 | FileCheck %s --check-prefix=AVX2
// AVX2: x86-64-v3
// AVX2: PASS

// CHECK-LABEL: {{^}}heddle_run_block.gang.heddle_run_fiber.stream:
// CHECK:       ({{.*}},4), {{.*}}%zmm{{[0-9]+}} {%k
// CHECK:       Sleef_expf16_u10avx512f
extern "C" __global__ void stream(float *Data, unsigned Count) {
  if (threadIdx.x < Count)
    Data[threadIdx.x] = expf(Data[threadIdx.x]);
}

// A warp operation suspends nothing, and one atomic serves all lanes.
// CHECK-LABEL: {{^}}heddle_run_block.gang.heddle_run_fiber.fold:
// CHECK-NOT:   {{call|tzcnt}}
// CHECK:       lock
// CHECK-NOT:   {{call|tzcnt}}
// CHECK:       .Lfunc_end
extern "C" __global__ void fold(const int *In, int *Total) {
  int Own = In[threadIdx.x];
  atomicAdd(Total, Own * __shfl_xor_sync(~0u, Own, 1));
}

// Lanes of a gang cannot wait for each other, or meet from different branches.
extern "C" __global__ void waits(volatile int *Turn) {
  while (*Turn != threadIdx.x) {
  }
  *Turn = threadIdx.x + 1;
}

extern "C" __global__ void meets(int *Data) {
  if (threadIdx.x < 7)
    Data[0] = __shfl_sync(~0u, Data[1], 9);
  else
    atomicAdd(Data + 2, __shfl_sync(~0u, threadIdx.x, 9));
}
