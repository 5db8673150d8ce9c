// The output does not depend on the folder, or on the state of the cache.
// RUN: rm -rf %t && mkdir -p %t/a %t/b && cp %s %t/a/x.cu && cp %s %t/b/x.cu
// DEFINE: %{compile} = heddle-clang++ -O2 --offload-arch=gfx1100 -c x.cu

// RUN: cd %t/a && env HEDDLE_CACHE_DIR=/dev/null %{compile} -o plain.o
// RUN: cd %t/b && env HEDDLE_CACHE_DIR=%t/cache %{compile} -o first.o
// RUN: env HEDDLE_CACHE_DIR=%t/cache %{compile} -o second.o
// RUN: cmp first.o ../a/plain.o && cmp second.o ../a/plain.o

// RUN: cd %t/a && env HEDDLE_CACHE_DIR=/dev/null %{compile} -g -fgpu-rdc -ffile-prefix-map=%t/a=.
// RUN: cd %t/b && %{compile} -g -fgpu-rdc -ffile-prefix-map=%t/b=.
// RUN: cmp x.o ../a/x.o

#include <string>
#include <vector>

static __device__ float scale = 2;
template <class F> __global__ void apply(float *p, F f) { *p = f(*p); }

std::string run(float *p, std::vector<int> &sizes) {
  sizes.push_back(1);
  apply<<<1, 1>>>(p, [] __device__(float x) { return sinf(x) * scale; });
  return std::to_string(sizes.size());
}
