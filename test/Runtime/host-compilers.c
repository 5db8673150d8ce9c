// The host API needs no CUDA compiler, and works from C as well as C++.
//
// DEFINE: %{flags} = -Wall -Wextra -Werror -I%{build}/include %s -o %t
// DEFINE: %{link} = -L%{build}/lib -lheddle -Wl,-rpath,%{build}/lib
// RUN: gcc -std=c99 %{flags} %{link} && %t 2>&1 | FileCheck %s
// RUN: g++ -std=c++11 -xc++ %{flags} %{link} && %t 2>&1 | FileCheck %s

// Programs define such names, so the headers must not use them.
#define T float
#define threads 4
#define pointer 4

#include <cuda.h>
#include <cuda_profiler_api.h>
#include <cuda_runtime.h>
#include <nvToolsExtCudaRt.h>
#include <stdio.h>

int main(void) {
  struct cudaPitchedPtr box;
  enum cudaError code = cudaMalloc3D(&box, make_cudaExtent(threads, 1, 1));
  int value = 0;
  nvtxRangePush("copy");
  cudaMemset(box.ptr, 1, threads);
  cudaMemcpy(&value, box.ptr, threads, cudaMemcpyDeviceToHost);
  nvtxRangePop();

  // CHECK: heddle: cudaDestroyExternalMemory is not supported
  cudaDestroyExternalMemory(NULL);
  // CHECK-NEXT: no error, 1010101, cudaErrorNotSupported
  printf("%s, %x, %s\n", cudaGetErrorString(code), value,
         cudaGetErrorName(cudaGetLastError()));
  return 0;
}
