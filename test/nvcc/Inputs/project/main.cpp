#include <cstdio>
#include <cuda_runtime.h>
#include <dlfcn.h>

void launchCount(int *), launchSquare(int *);

int main() {
  int *x;
  cudaMallocManaged(&x, sizeof *x);
  *x = 0;
  launchCount(x);
  launchSquare(x);
  // The second time, its device code has been unloaded and registers anew.
  for (int i = 0; i < 2; i++) {
    void *plugin = dlopen("./libplugin.so", RTLD_NOW);
    reinterpret_cast<void (*)(int *)>(dlsym(plugin, "launchPlugin"))(x);
    cudaDeviceSynchronize();
    dlclose(plugin);
  }
  printf("%s: %d, %s\n", GREETING, *x, cudaGetErrorName(cudaGetLastError()));
}
