// CCCL takes other paths when __NVCC__ and NDEBUG are defined. The second
// compile precompiles it, and the third uses the result.
// DEFINE: %{run} = env HEDDLE_CACHE_DIR=%t.cache nvcc -DNDEBUG --extended-lambda %s -o %t -run
// RUN: rm -rf %t.cache
// RUN: %{run} | grep -x 7 && %{run} | grep -x 7 && %{run} | grep -x 7
// RUN: find %t.cache -size +1M -type f | count 4

#include <cuda/std/utility>

template <class F> __global__ void show(F f) { printf("%d\n", f().second); }

int main() {
  show<<<1, 1>>>([] __device__ { return cuda::std::make_pair(1, 7); });
  return cudaDeviceSynchronize();
}
