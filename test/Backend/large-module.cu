// A large module is lowered in parts, which are linked into one image. The JIT
// compiles just the kernels that are launched.

// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: heddle-clang++ -O2 %s --offload-arch=gfx1100,cpu -o app
// RUN: export HEDDLE_CACHE_DIR=cache
// RUN: export HEDDLE_DEVICE=
// RUN: heddle extract app -o images
// RUN: llvm-readelf --notes images/0.gfx1100.bin | FileCheck %s
// CHECK-COUNT-3: NT_AMDGPU_METADATA

// RUN: ./app all
// RUN: heddle-sim --hip=6.0 gfx1100 ./app all
// RUN: heddle-sim --hip=6.3 gfx1100 ./app all

// The image is the same on any number of cores.
// RUN: taskset -c 0 heddle compile images/0.portable.spv --arch gfx1100 -o one
// RUN: cmp one images/0.gfx1100.bin

// RUN: export HEDDLE_LOG=1
// RUN: env HEDDLE_FORCE_JIT=1 ./app 2>&1 | grep "compiling the" | count 2
// RUN: env HEDDLE_FORCE_JIT=1 ./app 2>&1 | grep "using the cached" | count 2
// RUN: heddle-sim gfx942 ./app 2>&1 | grep "compiling the" | count 2

// A program that goes on to use many kernels gets the rest at once.
// RUN: env HEDDLE_FORCE_JIT=1 ./app all 2> log
// RUN: grep "launch _Z3add" log | count 48
// RUN: sh -c 'test $(grep -c "compiling the" log) -lt 30'

// RUN: not heddle compile images/0.portable.spv --arch cpu --kernel absent -S \
// RUN:   2>&1 | FileCheck %s --check-prefix=ABSENT
// ABSENT: there is no kernel 'absent'

#include <utility>

__device__ unsigned Total;

__host__ __device__ __noinline__ unsigned finish(unsigned X) { return ~X * 5; }

template <int Seed> __host__ __device__ unsigned hash(unsigned X) {
#pragma unroll
  for (unsigned I = 0; I < 40; ++I)
    X = (X ^ X >> 15) * (2 * I + 3) + Seed;
  return finish(X);
}

template <int Seed> __global__ void add(unsigned X) {
  __shared__ unsigned Box;
  if (threadIdx.x == 1)
    Box = hash<Seed>(X);
  __syncthreads();
  if (threadIdx.x == 0)
    Total += Box;
}

template <int... Seeds>
static bool check(std::integer_sequence<int, Seeds...>) {
  unsigned Got = 0;
  cudaMemcpyToSymbol(Total, &Got, sizeof Got);
  (add<Seeds><<<1, 2>>>(7), ...);
  return cudaMemcpyFromSymbol(&Got, Total, sizeof Got) == cudaSuccess &&
         Got == (hash<Seeds>(7) + ...);
}

int main(int Count, char **) {
  return Count > 1 ? !check(std::make_integer_sequence<int, 48>())
                   : !check(std::integer_sequence<int, 3, 40, 3>());
}
