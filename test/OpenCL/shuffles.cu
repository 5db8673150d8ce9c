// Checks both forms of a shuffle: through the arena on a CPU, where they must
// keep clear of all the shared memory that a block may have, and a GPU's.
// RUN: clang++ -std=c++20 -shared -fPIC %S/Inputs/lesser-device.cpp -o %t.so
// RUN: heddle-clang++ -O2 %s -o %t
// RUN: %{intel} %t
// RUN: %{intel} OPENCL_LAYERS=%t.so LACKS=cpu HEDDLE_DEVICE= HEDDLE_LOG=1 %t 2>&1 | grep spirv64
// RUN: heddle-clang++ -O2 %S/../programs/shuffles.cu -o %t.all
// RUN: %{intel} OPENCL_LAYERS=%t.so LACKS=cpu %t.all
#include "../programs/Inputs/check.h"

__global__ void exchange(int *out, int bytes) {
  extern __shared__ char memory[];
  int self = threadIdx.y * blockDim.x + threadIdx.x;
  if (self < bytes)
    memory[bytes - 1 - self] = 7;
  __syncthreads();
  int sum = __shfl_xor_sync(~0u, self, 5) + __shfl_sync(~0u, self, 30);
  __syncthreads();
  out[self] = sum + memory[bytes - 1 - self % bytes];
}

int main() {
  int *out = shared<int>(1024), most;
  cudaDeviceGetAttribute(&most, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0);
  cudaFuncSetAttribute(exchange, cudaFuncAttributeMaxDynamicSharedMemorySize,
                       most);
  for (int bytes : {1, 131, most})
    for (dim3 block : {dim3(1024), dim3(64, 16), dim3(16, 64)}) {
      exchange<<<1, block, bytes>>>(out, bytes);
      finishKernels();
      for (int i = 0; i < 1024; i++)
        EXPECT(i, out[i], (i ^ 5) + (i / 32 * 32 + 30) + 7);
      cudaMemset(out, 0, 1024 * sizeof(int));
    }
  return verdict();
}
