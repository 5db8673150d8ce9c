// Checks warps that wait for each other from different branches, also when two
// of them share a 64-lane wavefront.
// OPTIMIZE: -O0 -O3
#include "Inputs/check.h"

constexpr int WARPS = 4, THREADS = 32 * WARPS, ROUNDS = 3;

__device__ __noinline__ void meet() { __syncthreads(); }

// Each side has one barrier, and they rejoin. Bit i of `side` picks the side of
// each thread whose index, shifted, ends in i.
__global__ void twoSides(int *out, int side, int shift) {
  __shared__ int box[THREADS];
  int t = threadIdx.x, value = 0;
  for (int round = 0; round < ROUNDS; round++) {
    if (side >> (t >> shift) % 4 & 1) {
      box[t] = t + round;
      __syncthreads();
      value = 3 * value + box[THREADS - 1 - t];
    } else {
      box[t] = -t;
      meet();
      value -= box[(t + 32) % THREADS];
    }
    value += __shfl_xor_sync(~0u, value, 1);
    __syncthreads();
  }
  out[t] = value;
}

// The producer runs one barrier ahead of the consumers.
__global__ void pipeline(int *out, int producer, int rounds) {
  __shared__ int box[2][32];
  int lane = threadIdx.x % 32, value = 0;
  if (threadIdx.x / 32 == producer) {
    for (int round = 0; round < rounds; round++) {
      box[round % 2][lane] = 10 * lane + round;
      value += __syncthreads_count(lane < 5);
    }
  } else {
    for (int round = 0; round < rounds; round++) {
      value += __syncthreads_count(lane == round);
      value += __reduce_add_sync(~0u, box[round % 2][lane] << round);
    }
  }
  out[threadIdx.x] = value;
}

// Odd warps fall one barrier behind, and so see what even ones do in a round.
__global__ void staggered(int *out, int rounds) {
  __shared__ int total[THREADS / 2];
  int t = threadIdx.x, odd = t / 32 % 2, &mine = total[t / 64 * 32 + t % 32];
  if (odd)
    __syncthreads();
  else
    mine = t;
  for (int round = 0; round < rounds; round++) {
    mine = odd ? 2 * mine : mine + 1;
    __syncthreads();
    __syncthreads();
  }
  if (!odd)
    __syncthreads();
  out[t] = mine;
}

// In each round one warp writes and exits, which counts as its arrival.
__global__ void knockOut(int *out, int first, int rounds) {
  __shared__ int box[WARPS][32];
  int t = threadIdx.x, value = t;
  for (int round = 0; round < rounds; round++) {
    if (t / 32 == (first + round) % WARPS) {
      out[t] = box[round][t % 32] = value;
      return;
    }
    __syncthreads();
    value = 2 * value + box[round][t % 32];
  }
}

__global__ void named(int *out, int producer, int rounds) {
  __shared__ int box[32];
  int lane = threadIdx.x % 32, value = 0;
  if (threadIdx.x / 32 == producer) {
    for (int round = 0; round < rounds; round++) {
      box[lane] = 10 * lane + round;
      asm volatile("bar.arrive 1, %0; bar.sync 2, %0;" ::"n"(THREADS)
                   : "memory");
    }
  } else {
    for (int round = 0; round < rounds; round++) {
      asm volatile("bar.sync 1, %0;" ::"n"(THREADS) : "memory");
      value += __reduce_add_sync(~0u, box[lane] << round);
      asm volatile("bar.arrive 2, %0;" ::"n"(THREADS) : "memory");
    }
  }
  __syncthreads();
  out[threadIdx.x] = value;
}

// Each group of lanes waits for the one above, which first needs shuffles.
__global__ void chain(int *out, int width) {
  __shared__ volatile int carry[THREADS + 1];
  int t = threadIdx.x, group = t / width, value = 0;
  unsigned mask = ~0u >> (32 - width) << (t % 32 / width * width);
  carry[t] = 0;
  __syncthreads();
  if (t % width == 0 && t + width != THREADS)
    while (!(value = carry[group + 1])) {
    }
  value = __shfl_sync(mask, value, 0, width) + __reduce_add_sync(mask, t);
  if (t % width == width - 1)
    carry[group] = value;
  out[t] = value + __popc(__ballot_sync(~0u, value));
}

// The wavefront's warps take turns, each with all its lanes.
__global__ void turns(int *out, int rounds) {
  __shared__ volatile int turn;
  turn = 0;
  __syncthreads();
  int value = 0;
  for (int round = 0; round < rounds; round++) {
    int mine = (round + 1) * WARPS - 1 - threadIdx.x / 32;
    while (__any_sync(~0u, turn != mine)) {
    }
    value += __reduce_add_sync(~0u, turn);
    turn = mine + 1;
  }
  out[threadIdx.x] = value;
}

template <typename Function>
void check(const char *name, int variant, const int *got, Function want) {
  finishKernels();
  for (int t = 0; t < THREADS; t++)
    expect(name, variant, t, got[t], want(t));
}

void checkTwoSides(int *out, int side, int shift) {
  int box[THREADS], value[THREADS] = {};
  auto first = [&](int t) { return side >> (t >> shift) % 4 & 1; };
  for (int round = 0; round < ROUNDS; round++) {
    for (int t = 0; t < THREADS; t++)
      box[t] = first(t) ? t + round : -t;
    for (int t = 0; t < THREADS; t++)
      value[t] = first(t) ? 3 * value[t] + box[THREADS - 1 - t]
                          : value[t] - box[(t + 32) % THREADS];
    for (int t = 0; t < THREADS; t += 2)
      value[t] = value[t + 1] += value[t];
  }
  twoSides<<<1, THREADS>>>(out, side, shift);
  check("twoSides", side, out, [&](int t) { return value[t]; });
}

void checkKnockOut(int *out, int first) {
  int value[THREADS];
  for (int t = 0; t < THREADS; t++)
    value[t] = t;
  for (int round = 0; round < WARPS; round++)
    for (int later = round + 1; later < WARPS; later++)
      for (int lane = 0; lane < 32; lane++) {
        int &own = value[(first + later) % WARPS * 32 + lane];
        own = 2 * own + value[(first + round) % WARPS * 32 + lane];
      }
  knockOut<<<1, THREADS>>>(out, first, WARPS);
  check("knockOut", first, out, [&](int t) { return value[t]; });
}

int main() {
  int *out = shared<int>(THREADS), consumed = 0;
  for (int round = 0; round < ROUNDS; round++)
    consumed += (10 * 496 + 32 * round) << round;

  checkTwoSides(out, 0b0001, 5);
  checkTwoSides(out, 0b0110, 5);
  checkTwoSides(out, 0b0010, 0);
  for (int warp : {0, 1}) {
    checkKnockOut(out, warp);
    pipeline<<<1, THREADS>>>(out, warp, ROUNDS);
    check("pipeline", warp, out, [&](int t) {
      return ROUNDS * (5 + WARPS - 1) + (t / 32 == warp ? 0 : consumed);
    });
    named<<<1, THREADS>>>(out, warp, ROUNDS);
    check("named", warp, out,
          [&](int t) { return t / 32 == warp ? 0 : consumed; });
  }
  staggered<<<1, THREADS>>>(out, ROUNDS);
  check("staggered", 0, out,
        [](int t) { return (((t & ~32) + 2) << ROUNDS) - 2; });
  for (int width : {32, 8}) {
    chain<<<1, THREADS>>>(out, width);
    check("chain", width, out, [&](int t) {
      int first = t / width * width;
      return (first + THREADS - 1) * (THREADS - first) / 2 + 32;
    });
  }
  turns<<<1, THREADS>>>(out, ROUNDS);
  check("turns", 0, out, [](int t) {
    return 32 * (WARPS * ROUNDS * (ROUNDS + 1) / 2 - ROUNDS * (1 + t / 32));
  });
  return verdict();
}
