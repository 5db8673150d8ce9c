// What nvcc accepts and Clang does not, compiled and run. NVIDIA's nvcc accepts
// this file too: see dialect-nvidia.test.
// RUN: heddle-clang++ -w %s -o %t && %t | FileCheck %s
// RUN: heddle-clang++ -w -fgpu-rdc -DRELOCATABLE %s -o %t && %t | FileCheck %s

// clang-format off
#include <cstdio>

__global__ void shape(int tag) {
  if (threadIdx.x + threadIdx.y + blockIdx.x + blockIdx.y == 0)
    printf("%d: %dx%d of %dx%d\n", tag, gridDim.x, gridDim.y, blockDim.x, blockDim.y);
}
template <int A, int B> struct Sum { static const int value = A + B; };
template <class T> struct Box { T value; };
struct Runner { template <class F> Runner(F f) { f(); } };
#define LAUNCH(tag) shape << < 1, {tag, 2} >> > (tag)

struct Stream { int last; };
template <class T> Stream &operator<<(Stream &s, T value) { s.last = sizeof value; return s; }

void launches() {
  int n = 64;
  shape<< <2, 3>> >(1);
  shape<<<{2, 3}, {n / 16, 5, 1}>>>(2);
  shape << <n >> 4, Sum<1, 2>::value >> > (3);
  LAUNCH(4);
  // Parsed twice: first as a declaration.
  (Runner([&] { shape<< <1, {n, 1}>> >(5); }));
  cudaDeviceSynchronize();
  // CHECK:      1: 2x1 of 3x1
  // CHECK-NEXT: 2: 2x3 of 4x5
  // CHECK-NEXT: 3: 4x1 of 3x1
  // CHECK-NEXT: 4: 1x1 of 4x2
  // CHECK-NEXT: 5: 1x1 of 64x1

  // The same characters, as C++ has them.
  Stream s;
  Box<Box<Box<int>> > nested = {{{n << 1 < 200}}};
  printf("%d ", operator<< <short>(s, 1).last);
  printf("%d %d\n", operator<<<double>(s, 1).last, nested.value.value.value);
  // CHECK-NEXT: 2 8 1
}

// No constructor or destructor runs for a __shared__ object.
struct Counter {
  int count;
  __device__ Counter() : count(-1) { printf("constructed\n"); }
  __device__ ~Counter() { printf("destroyed\n"); }
};
template <class T> __global__ void shared(int n) {
  __shared__ Counter one, several[2];
  __shared__ T dependent;
  __device__ __shared__ int both;
  register float narrowed[1] = {n};
  if (threadIdx.x == 1)
    one.count = several[1].count = dependent.count = both = narrowed[0];
  __syncthreads();
  if (threadIdx.x == 0)
    [=] { printf("%d\n", one.count + several[1].count + dependent.count + both); }();
}
// CHECK-NEXT: 28

// A function's declarations add up to its execution spaces.
__host__ __device__ int fewer(int);
__device__ int fewer(int x) { return x + 1; }
__device__ int more(int);
__host__ __device__ int more(int x) { return x + 2; }
__device__ int none(int);
int none(int x) { return x + 3; }
struct Members {
  __device__ Members() = default;
  __host__ __device__ int get(int);
};
int Members::get(int x) { return x + 4; }
template <class T> __host__ __device__ T twice(T x) { return 2 * x; }
template <> __device__ short twice<short>(short x) { return x + threadIdx.x; }
template long twice<long>(long);
int hostOnly() { return 100; }
__host__ __device__ int either(bool host) { return host ? hostOnly() : 6; }

template <class T> struct Caster { template <int N> __device__ static T cast(T x) { return N + x; } };
template <class T> __device__ int withoutKeyword() { return Caster<T>::cast<3>(1) + Caster<T>().cast<2>(1); }

__global__ void spaces(bool host) {
  printf("%d %d %d %d %d %d %d\n", fewer(0), more(0), none(0), Members().get(0),
         twice<short>(5), either(host), withoutKeyword<int>());
}
// CHECK-NEXT: 1 2 3 4 5 6 7
// CHECK-NEXT: 1 2 4 100

__global__ void statements(int a, int b) {
#ifndef RELOCATABLE
  extern __shared__ int sized[2];
#else
  __shared__ int sized[2];
#endif
  int lane, sum;
  asm("mov.u32 %0, %laneid;" : "=r"(lane));
  asm("add.s32 %0, %1, %2;" : "=r"(sum) : "r"(a) "r"(b));
#pragma nv_diag_suppress 177
#pragma unroll
  sized[lane] = sum;
  __syncthreads();
  if (lane == 1)
    printf("%d\n", sized[0] + sized[1]);
}
// CHECK-NEXT: 14

// Jumps past an initialisation.
template <class T> __device__ T jumps(int n) {
  T result = 1;
  switch (n) {
  case 0:
    T kept = 10;
    result += kept;
  case 1:
    kept = 20;
    result += kept;
  }
  return result;
}
__global__ void jump() { printf("%d %d %d\n", jumps<int>(0), jumps<int>(1), jumps<int>(2)); }
// CHECK-NEXT: 31 21 1

void variableArrays(int n) {
  for (int round = 0; round < 2; round++) {
    int counts[n] = {0}, after = 5;
    double grid[n][n] = {{0.0}};
    char *names[n] = {};
    if (round)
      printf("%d %g %d\n", counts[n - 1] + after, grid[n - 1][1], !names[1]);
    counts[n - 1] = grid[n - 1][1] = 7;
    names[1] = (char *)counts;
  }
}
// CHECK-NEXT: 5 0 1

main() {
  launches();
  shared<Counter><<<1, 2>>>(7);
  spaces<<<1, 1>>>(false);
  cudaDeviceSynchronize();
  Members members;
  printf("%d %d %d %d\n", fewer(0), more(0), members.get(0), either(true));
  statements<<<1, 2>>>(3, 4);
  jump<<<1, 1>>>();
  cudaDeviceSynchronize();
  variableArrays(3);

  // A host function that is reached on the device stops the kernel.
  spaces<<<1, 1>>>(true);
  printf("%s\n", cudaDeviceSynchronize() ? "failed" : "ran");
  // CHECK-NEXT: failed
}
