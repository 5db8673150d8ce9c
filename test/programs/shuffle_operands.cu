// Checks shuffles of values that are the same in all lanes, and between lanes
// whose neighbours take no part.
#include "Inputs/check.h"

struct Record {
  uint64_t constant;
  unsigned uniform, sparse;
};

__global__ void probe(Record *out, unsigned uniform) {
  unsigned t = threadIdx.x, lane = t % 32;
  out[t].constant = (uint64_t(t * t) << 14) + __shfl_down_sync(~0u, 0u, 8, 16);
  out[t].uniform = t * t + __shfl_xor_sync(~0u, uniform, 1);
  if (lane == 15 || lane == 17)
    out[t].sparse = __shfl_xor_sync(1 << 15 | 1 << 17, t * t, 15 ^ 17);
}

int main() {
  Record *out = shared<Record>(64);
  probe<<<1, 64>>>(out, 1000);
  finishKernels();
  for (unsigned t = 0; t < 64; t++) {
    EXPECT(t, out[t].constant, t * t << 14);
    EXPECT(t, out[t].uniform, t * t + 1000);
    if (t % 32 == 15 || t % 32 == 17)
      EXPECT(t, out[t].sparse, (t ^ 30) * (t ^ 30));
  }
  return verdict();
}
