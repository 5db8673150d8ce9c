// Checks that a module uses only what its device has, and that a kernel which
// needs more is refused alone, with the reason.
// RUN: heddle-clang++ -O2 --offload-arch=spirv64 %s -o %t && heddle extract %t -o %t.dir
// RUN: %{spirv-dis} %t.dir/0.spirv64.bin | FileCheck %s --check-prefix=ALL --implicit-check-not=__heddle_
// RUN: heddle compile %t.dir/0.portable.spv -o %t.least \
// RUN:   --arch spirv64:warps-:atomic64-:clock-:fadd-:fp16-:fp64-:v1.3-:v1.4-
// RUN: %{spirv-val} --target-env spv1.2 %t.least
// RUN: %{spirv-dis} %t.least | FileCheck %s --check-prefix=LEAST \
// RUN:   --implicit-check-not=OpExtension --implicit-check-not=Float64 --implicit-check-not=GroupNonUniform

// ALL-DAG: Version: 1.4
// ALL-DAG: OpAtomicFAddEXT
// ALL-DAG: SubgroupSize 32

// LEAST: OpEntryPoint Kernel {{.*}} "plain"
// LEAST-NOT: OpEntryPoint
// LEAST: it computes in double precision
// LEAST: it needs warps
// LEAST: it needs 64-bit atomics
// LEAST: it reads a clock

// RUN: rm -rf %t.cache
// RUN: %{intel} HEDDLE_CACHE_DIR=%t.cache HEDDLE_LOG=1 %t 2>&1 | grep -c "driver compiles" | grep -x 3
// RUN: %{intel} HEDDLE_CACHE_DIR=%t.cache HEDDLE_LOG=1 %t 2>&1 | FileCheck %s --check-prefix=INTEL --implicit-check-not=compil
// INTEL: using the native image for spirv64
// INTEL: cudaSuccess: 64 0.5 7

// RUN: %{pocl} %t 2>&1 | FileCheck %s --check-prefix=POCL
// POCL: kernel lanes is refused: it needs warps
// POCL: cudaErrorNotSupported: 64 0.5 0

// Unless it is asked for, OpenCL on a CPU gives way to Heddle's own device.
// RUN: %{intel} HEDDLE_DEVICE= %t 2>&1 | grep "kernels run on the CPU"
// RUN: %{intel} CUDA_VISIBLE_DEVICES=1 heddle devices | grep "no opencl device: CUDA_VISIBLE_DEVICES"
#include <stdio.h>

__managed__ float sum;
__managed__ double ratio;
__managed__ int lane;

extern "C" {
__global__ void plain() { atomicAdd(&sum, 1); }
__global__ void doubles() { ratio = 32.0 / sum; }
__global__ void lanes() { lane = __shfl_sync(~0u, threadIdx.x, 7); }
__global__ void wide(unsigned long long *n) { atomicAdd(n, 1); }
__global__ void timed(long long *n) { *n = clock64(); }
}

int main() {
  plain<<<2, 32>>>();
  doubles<<<1, 1>>>();
  lanes<<<1, 32>>>();
  cudaError_t error = cudaGetLastError();
  cudaDeviceSynchronize();
  printf("%s: %g %g %d\n", cudaGetErrorName(error), sum, ratio, lane);
}
