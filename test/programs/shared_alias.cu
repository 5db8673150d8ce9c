// Checks aliasing extern __shared__ arrays, static beside dynamic storage, and
// generic pointers. OPTIMIZE: -O0 -O3
#include "Inputs/expect.h"

constexpr int THREADS = 64, BLOCKS = 2;

struct Record {
  unsigned byte, word, fixed, sum;
};

extern __shared__ unsigned char bytes[];

__device__ int wordAt(int i) {
  extern __shared__ int signedWords[];
  return signedWords[i];
}

__global__ void alias(Record *out) {
  extern __shared__ unsigned words[];
  __shared__ unsigned fixed[THREADS];
  int t = threadIdx.x, other = THREADS - 1 - t;
  fixed[t] = 5000 + 100 * blockIdx.x + t;
  words[t] = 0x40302010u + 0x01010101u * t;
  __syncthreads();
  Record &r = out[blockIdx.x * THREADS + t];
  r.byte = bytes[4 * other + 2];
  r.word = wordAt(other);
  r.fixed = fixed[other];
}

__device__ __noinline__ void bump(unsigned *p, unsigned amount) {
  *p += amount;
}

__global__ void generic(Record *out) {
  __shared__ unsigned inShared[THREADS];
  int t = threadIdx.x;
  unsigned inLocal = 2, *inGlobal = &out[blockIdx.x * THREADS + t].sum;
  inShared[t] = 1;
  *inGlobal = 3;
  unsigned *spaces[3] = {&inShared[t], &inLocal, inGlobal};
  // In each call, neighbouring lanes pass pointers into different address
  // spaces.
  for (int i = 0; i < 3; i++)
    bump(spaces[(t + i) % 3], 0x10 * (i + 1));
  __syncthreads();
  *inGlobal = inShared[t ^ 1] << 16 | inLocal << 8 | *inGlobal;
}

int main() {
  Record got[BLOCKS * THREADS], *out;
  CHECK(cudaMalloc(&out, sizeof got));
  CHECK(cudaMemset(out, 0, sizeof got));
  alias<<<BLOCKS, THREADS, THREADS * sizeof(unsigned)>>>(out);
  generic<<<BLOCKS, THREADS>>>(out);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));

  auto bumped = [](int t, int space) {
    return space + 1 + 0x10 * ((space + 3 - t % 3) % 3 + 1);
  };
  for (int i = 0; i < BLOCKS * THREADS; i++) {
    int t = i % THREADS, other = THREADS - 1 - t;
    expect("byte view", i, got[i].byte, 0x30 + other);
    expect("word view", i, got[i].word, 0x40302010u + 0x01010101u * other);
    expect("static array", i, got[i].fixed, 5000 + 100 * (i / THREADS) + other);
    expect("generic", i, got[i].sum,
           bumped(t ^ 1, 0) << 16 | bumped(t, 1) << 8 | bumped(t, 2));
  }
  puts("PASS");
  return 0;
}
