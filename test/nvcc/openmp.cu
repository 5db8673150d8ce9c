// Host code that Clang and GCC compiled shares one OpenMP runtime, whichever
// links it.
// RUN: nvcc -Xcompiler -fopenmp -c %s -o %t.o
// RUN: g++ -fopenmp -x c++ -c %s -o %t.gcc.o
// RUN: nvcc -Xcompiler -fopenmp %t.o %t.gcc.o -o %t && %t | FileCheck %s
// RUN: nvcc %t.o %t.gcc.o -lgomp -o %t && %t | FileCheck %s
// RUN: g++ %t.o %t.gcc.o -lgomp -L%{build}/lib -lcudart -o %t && %t | FileCheck %s
// CHECK: 6 3

#include <omp.h>
int threadNumber(), sumInGCC();

#ifdef __CUDACC__
__managed__ int total;
__global__ void add(int n) { atomicAdd(&total, n); }

int main() {
#pragma omp parallel num_threads(4)
  add<<<1, 1>>>(threadNumber());
  cudaDeviceSynchronize();
  printf("%d %d\n", total, sumInGCC());
}
#else
int threadNumber() { return omp_get_thread_num(); }

int sumInGCC() {
  int sum = 0;
#pragma omp parallel num_threads(3) reduction(+ : sum)
  sum += omp_get_thread_num();
  return sum;
}
#endif
