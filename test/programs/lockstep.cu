// Checks code that counts on the lanes of a warp moving together.
// OPTIMIZE: -O0 -O3
#include "Inputs/check.h"

constexpr int THREADS = 96;

__device__ void foldWarp(volatile int *v, int lane) {
  v[lane] += v[lane + 16];
  v[lane] += v[lane + 8];
  v[lane] += v[lane + 4];
  v[lane] += v[lane + 2];
  v[lane] += v[lane + 1];
}

struct Record {
  int sum, loopSum, prefix;
  unsigned active, rejoined;
};

__global__ void lockstep(Record *out) {
  __shared__ int memory[THREADS];
  int t = threadIdx.x, lane = t % 32;
  volatile int *v = memory + t - lane;

  v[lane] = t;
  if (lane < 16)
    foldWarp(v, lane);
  out[t].sum = v[0];

  v[lane] = t * t;
#pragma unroll 1
  for (int step = 16; step; step /= 2)
    if (lane < step)
      v[lane] += v[lane + step];
  out[t].loopSum = v[0];

  // Here more lanes join in with each turn.
  v[lane] = t;
#pragma unroll 1
  for (int step = 16; step; step /= 2)
    if (lane >= step)
      v[lane] += v[lane - step];
  out[t].prefix = v[lane];

  // Neighbouring warps, which may share a wavefront, pick different lanes.
  if (lane % (2 + t / 32) == 0)
    out[t].active = __activemask();
  __syncwarp();
  out[t].rejoined = __activemask();
}

// The whole warp writes a record, and after a fence one lane marks it as done.
__global__ void publish(unsigned *words) {
  words[31 - threadIdx.x] = __shfl_sync(~0u, threadIdx.x, threadIdx.x);
  __threadfence();
  if (threadIdx.x == 1)
    atomicOr(words + 1, 0x100);
}

int main() {
  unsigned *words = shared<unsigned>(32);
  publish<<<1, 32>>>(words);
  finishKernels();
  EXPECT(1, words[1], 0x100 | 30);

  Record *got = shared<Record>(THREADS);
  lockstep<<<1, THREADS>>>(got);
  finishKernels();
  for (int t = 0; t < THREADS; t++) {
    int first = t / 32 * 32, sum = 0, squares = 0, prefix = 0,
        period = 2 + t / 32;
    unsigned active = 0;
    for (int other = first; other < first + 32; other++) {
      sum += other;
      squares += other * other;
      prefix += other <= t ? other : 0;
      active |= unsigned(other % 32 % period == 0) << other % 32;
    }
    EXPECT(t, got[t].sum, sum);
    EXPECT(t, got[t].loopSum, squares);
    EXPECT(t, got[t].prefix, prefix);
    EXPECT(t, got[t].active, t % 32 % period ? 0 : active);
    EXPECT(t, got[t].rejoined, ~0u);
  }
  return verdict();
}
