// RUN: not heddle-clang++ --offload-arch=gfx1100 -c %s -o %t.o 2>&1 | FileCheck %s

// CHECK: stack-limit.cu:[[#@LINE+1]]:{{.*}} error: cannot generate code for gfx1100: the stack frame size of 'deep(int*)' is 400{{[0-9]+}}; the limit is
__global__ void deep(int *Data) {
  int Local[100000];
  Local[Data[0]] = Local[Data[1]] = Data[2];
  Data[3] = Local[Data[4]];
}
