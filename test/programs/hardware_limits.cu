// Checks what a GPU's hardware does not give for free: atomics on the host's
// memory, a deep stack, more live values than a large block has registers for,
// conversions and shifts that saturate, and __restrict__ data that other threads write.
#include "Inputs/check.h"
#include <math.h>

struct Totals {
  float single;
  double wide;
  int largest;
  unsigned bits;
};

__global__ void accumulate(Totals *totals) {
  atomicAdd(&totals->single, 1.0f);
  atomicAdd(&totals->wide, 0.5);
  atomicMax(&totals->largest, int(threadIdx.x));
  atomicOr(&totals->bits, 1u << threadIdx.x % 32);
}

static void checkAtomics(int kind, Totals *totals) {
  Totals got;
  EXPECT(kind, cudaMemset(totals, 0, sizeof got), cudaSuccess);
  accumulate<<<2, 80>>>(totals);
  finishKernels();
  EXPECT(kind, cudaMemcpy(&got, totals, sizeof got, cudaMemcpyDefault),
         cudaSuccess);
  EXPECT(kind, got.single, 160);
  EXPECT(kind, got.wide, 80);
  EXPECT(kind, got.largest, 79);
  EXPECT(kind, got.bits, ~0u);
}

// Each level keeps an array alive across its call.
__host__ __device__ int descend(int depth, const int *above) {
  int here[4] = {above[1] + depth, above[2] ^ depth, above[3], above[0] + 1};
  return depth ? descend(depth - 1, here) * 3 % 1009 + here[depth % 4]
               : here[0];
}

__global__ void recurse(int *out) {
  int start[4] = {1, 2, 3, int(threadIdx.x)};
  out[threadIdx.x] = descend(threadIdx.x % 12, start);
}

constexpr int LIVE = 200;

__host__ __device__ inline unsigned churn(unsigned seed, int rounds) {
  unsigned state[LIVE];
#pragma unroll
  for (int i = 0; i < LIVE; i++)
    state[i] = seed + i;
  for (int round = 0; round < rounds; round++)
#pragma unroll
    for (int i = 0; i < LIVE; i++)
      state[i] += state[(i + 7) % LIVE] >> 1;
  unsigned sum = 0;
#pragma unroll
  for (int i = 0; i < LIVE; i++)
    sum ^= state[i];
  return sum;
}

__global__ void crowded(unsigned *out, int rounds) {
  out[threadIdx.x] = churn(threadIdx.x, rounds);
}

__global__ void convert(const float *in, long long *out, int zero) {
  float x = in[threadIdx.x];
  long long *mine = out + 5 * threadIdx.x;
  mine[0] = int(x);
  mine[1] = unsigned(x);
  mine[2] = int(double(x) + zero);
  mine[3] = isnan(x) ? 0 : (long long)x;
  // The value is unspecified, but the kernel must go on.
  mine[4] = (int(x) / zero + int(x) % (zero - 1)) * zero;
}

__global__ void signedZeros(_Float16 *out, float zero, float y) {
  out[0] = _Float16(zero * -y);
  out[1] = _Float16((0.0f - zero) * y);
  out[2] = (_Float16(0) - _Float16(zero)) * _Float16(y);
}

// As PTX's shifts do, by 31, 32, 33 and so on.
__global__ void shifts(int *out, int x) {
  int amount = 31 + threadIdx.x, *mine = out + 4 * threadIdx.x;
  mine[0] = x << amount;
  mine[1] = unsigned(x) >> amount;
  mine[2] = x >> amount;
  mine[3] = (unsigned long long)x >> (32 + amount);
}

// An array that lives in registers, in a vector of odd length.
__global__ void shorts(int *out, short2 pair) {
  short items[5] = {pair.x, 7, pair.y, 8, 9};
  out[threadIdx.x] = items[threadIdx.x];
}

__global__ void rotate(int *__restrict__ data) {
  int *mine = data + threadIdx.x, *next = data + (threadIdx.x + 33) % 64;
  int before = *mine;
  __syncthreads();
  *next = before + 1;
  __syncthreads();
  int after = *mine;
  __syncthreads();
  *mine = 100 * before + after;
}

int main() {
  // Device memory comes first: until the host has shared any, the fast
  // instructions are used.
  Totals *totals;
  EXPECT(0, cudaMalloc(&totals, sizeof *totals), cudaSuccess);
  checkAtomics(0, totals);
  EXPECT(0, cudaMallocHost(&totals, sizeof *totals), cudaSuccess);
  checkAtomics(1, totals);
  checkAtomics(2, shared<Totals>());

  int *ints = shared<int>(64);
  EXPECT(0, cudaDeviceSetLimit(cudaLimitStackSize, 2048), cudaSuccess);
  recurse<<<1, 64>>>(ints);
  finishKernels();
  for (int t = 0; t < 64; t++) {
    int start[4] = {1, 2, 3, t};
    EXPECT(t, ints[t], descend(t % 12, start));
    ints[t] = t;
  }

  rotate<<<1, 64>>>(ints);
  finishKernels();
  for (int t = 0; t < 64; t++)
    EXPECT(t, ints[t], 100 * t + (t + 31) % 64 + 1);

  for (int threads : {256, 1024}) {
    unsigned *sums = shared<unsigned>(threads);
    crowded<<<1, threads>>>(sums, 2);
    finishKernels();
    for (int t = 0; t < threads; t++)
      EXPECT(t, sums[t], churn(t, 2));
  }

  const float values[] = {-2.75f, 3e9f, -3e9f, 1e30f, -INFINITY, NAN};
  const long long want[][4] = {{-2, 0, -2, -2},
                               {INT32_MAX, 3000000000, INT32_MAX, 3000000000},
                               {INT32_MIN, 0, INT32_MIN, -3000000000},
                               {INT32_MAX, UINT32_MAX, INT32_MAX, INT64_MAX},
                               {INT32_MIN, 0, INT32_MIN, INT64_MIN},
                               {0, 0, 0, 0}};
  float *in = shared<float>(6);
  long long *out = shared<long long>(30);
  memcpy(in, values, sizeof values);
  convert<<<1, 6>>>(in, out, 0);
  finishKernels();
  for (int i = 0; i < 30; i++)
    if (i != 27) // NVIDIA documents no integer for a double NaN.
      EXPECT(i, out[i], i % 5 == 4 ? 0 : want[i / 5][i % 5]);

  shifts<<<1, 16>>>(ints, -3);
  finishKernels();
  const int last[4] = {INT32_MIN, 1, -1, 1}, beyond[4] = {0, 0, -1, 0};
  for (int i = 0; i < 64; i++)
    EXPECT(i, ints[i], (i < 4 ? last : beyond)[i % 4]);

  shorts<<<1, 5>>>(ints, {-4, 6});
  finishKernels();
  const int items[5] = {-4, 7, 6, 8, 9};
  for (int i = 0; i < 5; i++)
    EXPECT(i, ints[i], items[i]);

  uint16_t *bits = shared<uint16_t>(3);
  signedZeros<<<1, 1>>>(reinterpret_cast<_Float16 *>(bits), 0, 4);
  finishKernels();
  for (int i = 0; i < 3; i++)
    EXPECT(i, bits[i], i ? 0 : 0x8000);
  return verdict();
}
