// A library can be closed while its kernels wait to run, and opened again. The
// program itself does not link the runtime.
//
// RUN: heddle-clang++ --offload-arch=cpu -shared -fPIC -DLIBRARY %s -o %t.so
// RUN: clang++ -xc++ %s -o %t
// RUN: %t %t.so | FileCheck %s
// CHECK: PASS

#ifdef LIBRARY
#include "Inputs/check.h"

__device__ int digit = 1;
__global__ void appendNext(int *number) { *number = *number * 10 + digit++; }

extern "C" void enqueue(int **number, void (*wait)(void *)) {
  if (!*number) {
    OK(cudaMallocHost(number, sizeof(int)));
    **number = 0;
  }
  OK(cudaLaunchHostFunc(0, wait, nullptr));
  appendNext<<<1, 1>>>(*number);
  appendNext<<<1, 1>>>(*number);
  OK(cudaGetLastError());
}
#else
#include <dlfcn.h>
#include <stdio.h>
#include <unistd.h>

static int closed, started;

static void waitForClose(void *) {
  for (++started; __atomic_load_n(&closed, __ATOMIC_ACQUIRE) < started;)
    usleep(100);
}

int main(int, char **argv) {
  int *number = nullptr, (*synchronize)();
  for (int round = 0; round < 3; ++round) {
    void *library = dlopen(argv[1], RTLD_NOW);
    synchronize = (int (*)())dlsym(library, "cudaDeviceSynchronize");
    ((void (*)(int **, void (*)(void *)))dlsym(library, "enqueue"))(
        &number, waitForClose);
    dlclose(library);
    if (dlopen(argv[1], RTLD_NOW | RTLD_NOLOAD))
      return puts("the library stayed open");
    __atomic_add_fetch(&closed, 1, __ATOMIC_RELEASE);
  }
  // Each opening starts with a fresh variable.
  puts(synchronize() == 0 && *number == 121212 ? "PASS" : "wrong number");
}
#endif
