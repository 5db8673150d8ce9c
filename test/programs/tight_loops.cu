// Checks small loops that targets unroll and give stepping pointers, at each
// length that leaves another remainder, and reciprocal roots of distances.
#include "Inputs/check.h"
#include <math.h>

constexpr int THREADS = 64, SIZE = 4096;

struct Sums {
  unsigned column, neighbours, guarded, wrapping, ragged;
};

__host__ __device__ inline Sums walk(const unsigned *middle, int t, int turns,
                                     int stride, unsigned top) {
  Sums s = {};
  for (int k = 0; k < turns; k++)
    s.column = s.column * 3 + middle[k * stride + t];
  for (int k = turns; k > 0; k -= 2) {
    int i = t - k * stride;
    s.neighbours = s.neighbours * 5 + middle[i - 1] + middle[i + stride];
  }
  // The index would overflow in the turns that do not use it.
  for (int k = 0; k < turns; k++)
    if (middle[k] < top && k >= 2)
      s.guarded += middle[int(top / 2) + (2 - k) * 3 - INT32_MAX + t];
  // This index passes through 2^32, as an unsigned one may.
  for (int k = 0; k < turns; k++)
    s.wrapping = s.wrapping * 7 + middle[int(top + k * stride + t - 20)];
  for (int k = t % 32; k < 19 * turns; k += 32)
    s.ragged = s.ragged * 9 + middle[k + stride];
  return s;
}

__global__ void loops(Sums *out, const unsigned *middle, int turns, int stride,
                      unsigned top) {
  out[threadIdx.x] = walk(middle, threadIdx.x, turns, stride, top);
}

__global__ void distances(float *out, float x) {
  out[0] = rsqrtf(x * x + x * x + 0.25f);
  // These are denormal, so they do need scaling.
  out[1] = rsqrtf(x * x + 0x1p-140f) * 0x1p-70f;
  out[2] = rsqrtf(x - 0x1p-126f + 0x1.1p-126f) * 0x1p-65f;
}

int main() {
  unsigned *middle = shared<unsigned>(2 * SIZE) + SIZE;
  for (int i = -SIZE; i < SIZE; i++)
    middle[i] = random64();
  Sums *got = shared<Sums>(THREADS);
  for (int turns = -1; turns < 11; turns++) {
    int stride = turns % 2 ? -37 : 64;
    loops<<<1, THREADS>>>(got, middle, turns, stride, ~0u);
    finishKernels();
    for (int t = 0; t < THREADS; t++) {
      Sums want = walk(middle, t, turns, stride, ~0u);
      EXPECT(turns, got[t].column, want.column);
      EXPECT(turns, got[t].neighbours, want.neighbours);
      EXPECT(turns, got[t].guarded, want.guarded);
      EXPECT(turns, got[t].wrapping, want.wrapping);
      EXPECT(turns, got[t].ragged, want.ragged);
    }
  }

  float *roots = shared<float>(3);
  distances<<<1, 1>>>(roots, 0);
  finishKernels();
  for (int i = 0; i < 3; i++)
    EXPECT(i, fabsf(roots[i] - (i ? 1 : 2)) < 1e-6f, true);
  return verdict();
}
