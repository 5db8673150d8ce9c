// What has no portable form is an error at its line, and leaves no output.
// RUN: rm -f %t.o
// RUN: not heddle-clang++ --offload-arch=gfx1100 -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=error:
// RUN: not ls %t.o

// clang-format off
__device__ int missing(int);
extern __device__ int Absent;

__global__ void undefined(int *Out) {
  // CHECK: unsupported.cu:[[#@LINE+1]]:{{.*}} error: undefined reference to device function 'missing(int)'
  Out[0] = missing(1);
  // CHECK: unsupported.cu:[[#@LINE+1]]:{{.*}} error: undefined reference to device variable 'Absent'
  Out[1] = Absent;
}

__global__ void dynamicStack(int *Out, int Count) {
  // CHECK: unsupported.cu:[[#@LINE+1]]:{{.*}} error: a stack allocation of dynamic size is not supported
  auto *Items = static_cast<volatile int *>(__builtin_alloca(Count));
  *Out = Items[Count / 8];
}

// No kernel reaches this.
__device__ int unused() { return missing(2); }
