// Has cuBLAS add up what cuRAND draws, and checks that against the host's sum.
#include <cublas_v2.h>
#include <cuda_runtime_api.h>
#include <curand.h>
#include <stdio.h>

int main(void) {
  enum { Count = 256 };
  float *X, Sum, Expected = 0;
  curandGenerator_t Generator;
  cublasHandle_t Handle;
  if (cudaMallocManaged((void **)&X, Count * sizeof *X, cudaMemAttachGlobal) ||
      curandCreateGenerator(&Generator, CURAND_RNG_PSEUDO_PHILOX4_32_10) ||
      curandGenerateUniform(Generator, X, Count) || cublasCreate(&Handle) ||
      cublasSasum(Handle, Count, X, 1, &Sum))
    return 1;
  for (int I = 0; I != Count; ++I)
    Expected += X[I];
  if (Expected > 0 && Sum > Expected - 0.01f && Sum < Expected + 0.01f)
    puts("the libraries agree");
}
