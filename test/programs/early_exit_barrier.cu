// Checks that __syncthreads waits only for non-exited threads, and its
// count/and/or variants. OPTIMIZE: -O0 -O3
#include "Inputs/expect.h"

constexpr int THREADS = 192, ROUNDS = 3;

// Warps 0 and 3 leave entirely; warp 2 loses its odd lanes and warp 5 its last
// twelve.
__host__ __device__ bool leaves(int t) {
  int warp = t / 32, lane = t % 32;
  return warp == 0 || warp == 3 || (warp == 2 && lane % 2 == 1) ||
         (warp == 5 && lane >= 20);
}

__host__ __device__ int partner(int t) {
  do
    t = (t + 37) % THREADS;
  while (leaves(t));
  return t;
}

__global__ void exchange(int *out) {
  __shared__ int slot[THREADS];
  int t = threadIdx.x, value = t;
  if (leaves(t))
    return;
  for (int round = 0; round < ROUNDS; round++) {
    slot[t] = value;
    __syncthreads();
    value = 2 * value + slot[partner(t)];
    __syncthreads();
  }
  out[t] = value;
}

__global__ void vote(int *out) {
  int t = threadIdx.x, *mine = out + 5 * t;
  mine[0] = __syncthreads_count(t % 3);
  mine[1] = __syncthreads_and(t + 1) != 0;
  mine[2] = __syncthreads_and(t != 150) != 0;
  mine[3] = __syncthreads_or(t == 101) != 0;
  mine[4] = __syncthreads_or(t >= THREADS) != 0;
}

int main() {
  int got[5 * THREADS], want[THREADS], *out;
  CHECK(cudaMalloc(&out, sizeof got));
  CHECK(cudaMemset(out, 0xff, sizeof got));
  exchange<<<1, THREADS>>>(out);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
  for (int t = 0; t < THREADS; t++)
    want[t] = t;
  for (int round = 0; round < ROUNDS; round++) {
    int slot[THREADS];
    for (int t = 0; t < THREADS; t++)
      slot[t] = want[t];
    for (int t = 0; t < THREADS; t++)
      want[t] = 2 * slot[t] + slot[partner(t)];
  }
  for (int t = 0; t < THREADS; t++)
    expect("exchange", t, got[t], leaves(t) ? -1 : want[t]);

  vote<<<1, THREADS>>>(out);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
  const char *names[5] = {"count", "and, all true", "and, one false",
                          "or, one true", "or, none"};
  const int votes[5] = {THREADS / 3 * 2, 1, 0, 1, 0};
  for (int i = 0; i < 5 * THREADS; i++)
    expect(names[i % 5], i / 5, got[i], votes[i % 5]);
  puts("PASS");
  return 0;
}
