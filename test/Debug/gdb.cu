// A scripted gdb session inside a kernel, from another folder than the build's.
// RUN: rm -rf %t && mkdir -p "%t/my build" && cd "%t/my build" && cp %s app.cu
// RUN: heddle-clang++ -g -O2 -G app.cu -o app && ./app | grep -x PASS
// RUN: heddle extract app -o images && %{spirv-val} images/0.portable.spv
// RUN: sed -n 's|^// GDB: ||p' %s > %t/script && cd %t
// DEFINE: %{gdb} = timeout 100 gdb -q -nx -batch -x script
// RUN: %{gdb} "my build/app" 2>&1 | FileCheck %s

// The same through nvcc's options and a device link, with no debug information
// for the host, and on a source with CRLF line ends.
// RUN: sed 's/$/\r/' %s > app.cu && nvcc -G -dc app.cu && nvcc app.o -o linked
// RUN: %{gdb} linked 2>&1 | FileCheck %s

#include <cstdio>

struct Box {
  int Low, High;
  float Scale;
};

__device__ int Counter = 7;
__constant__ float Weights[3] = {0.5f, 1.5f, 2.5f};
extern __shared__ float Dynamic[];

__device__ __forceinline__ int twice(int N) {
  int Result = N;
  return Result += N; // IN TWICE
}

__device__ float weigh(Box Limits, int Index) {
  float Weight = Weights[Index % 3] * Limits.Scale;
  return Weight + twice(Limits.High); // IN WEIGH
}

template <typename T> __global__ void blend(T *Out, Box Limits) {
  __shared__ int Tile[64];
  int Index = blockIdx.x * blockDim.x + threadIdx.x;
  Tile[threadIdx.x] = 10 * Index;
  Dynamic[threadIdx.x] = Index + 0.25f; // BEFORE BARRIER
  __syncthreads();
  int Mirror = Tile[63 - threadIdx.x];
  Out[Index] = Mirror + weigh(Limits, Index) + Counter;
}

int main() {
  float *Out;
  cudaMallocManaged(&Out, 192 * sizeof(float));
  blend<<<3, 64, 64 * sizeof(float)>>>(Out, Box{1, 9, 2.0f});
  cudaDeviceSynchronize();
  if (Out[69] == 1220 + 1 + 18 + 7)
    puts("PASS");
  printf("Out[69] is %g\n", Out[69]);
}

// The breakpoint is set before any device code is loaded.
// GDB: set breakpoint pending on
// GDB: set print address off
// GDB: tbreak app.cu:39 if blockIdx.x == 1 && threadIdx.x == 5
// GDB: run
// CHECK-NOT: warning
// CHECK: breakpoint 1, blend<float> (Out=, Limits=...) at {{.*}}app.cu:39
// CHECK-NEXT: BEFORE BARRIER
// GDB: set scheduler-locking on
// GDB: info args
// CHECK: Limits = {Low = 1, High = 9, Scale = 2}
// GDB: print threadIdx
// CHECK-NEXT: = {x = 5, y = 0, z = 0}
// GDB: print blockIdx
// CHECK-NEXT: = {x = 1, y = 0, z = 0}
// GDB: print blockDim
// CHECK-NEXT: = {x = 64, y = 1, z = 1}
// GDB: print gridDim
// CHECK-NEXT: = {x = 3, y = 1, z = 1}
// GDB: print Index
// CHECK-NEXT: = 69
// GDB: print Counter
// CHECK-NEXT: = 7
// GDB: print Weights
// CHECK-NEXT: = {0.5, 1.5, 2.5}

// Stepping over a barrier stays with the thread, while the others catch up.
// GDB: next
// CHECK: __syncthreads
// GDB: next
// CHECK: int Mirror =
// GDB: next
// CHECK: Out[Index] =
// GDB: print threadIdx.x
// CHECK-NEXT: = 5
// GDB: print Mirror
// CHECK-NEXT: = 1220
// GDB: print Tile[62]@2
// CHECK-NEXT: = {1260, 1270}
// GDB: print Dynamic[63]
// CHECK-NEXT: = 127.25

// GDB: step
// CHECK: weigh (Limits=..., Index=69) at {{.*}}app.cu:31
// GDB: tbreak app.cu:27
// GDB: continue
// CHECK: IN TWICE
// GDB: print Result + threadIdx.x
// CHECK-NEXT: = 14
// GDB: backtrace
// CHECK-NEXT: #0 twice (N=9) at {{.*}}app.cu:27
// CHECK-NEXT: #1 weigh (Limits=..., Index=69) at {{.*}}app.cu:32
// CHECK-NEXT: #2 blend<float> (Out=, Limits=...) at {{.*}}app.cu:42
// CHECK-NOT: ??
// CHECK: heddleStartContext
// GDB: up
// GDB: print Limits
// CHECK: = {Low = 1, High = 9, Scale = 2}
// GDB: print Weight
// CHECK-NEXT: = 1

// A change of a variable takes effect.
// GDB: down
// GDB: set var Result = 91
// GDB: set scheduler-locking off
// GDB: continue
// CHECK: Out[69] is 1328
// CHECK: exited normally
