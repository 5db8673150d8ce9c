// Reduced from a random program. On AMD GPUs, cells[2] was lost on one of the
// two ways to the switch's default. The unused warp operations shape the code.
// RUN: g++ -std=c++17 -I%{source}/utils/random -x c++ %s -o %t && %t > %t.want
// RUN: heddle-clang++ -std=c++17 -O3 --offload-arch=gfx1030 \
// RUN:   -I%{source}/utils/random %s -o %t
// RUN: env HEDDLE_DEVICE=amd heddle-sim gfx1030 %t | diff - %t.want
#include "support.h"

DEVICE u64 checksum(u32 thread) {
  u64 sum = 0;
  s32 key = noise(thread + 0x1a041a3c3cdcfa21ull);
  s64 cells[3] = {0x43, thread, thread};
  __ballot_sync(~0u, thread & 8);
  if (thread & 8) {
    cells[thread % 3] |= thread;
    switch (u32(key ^ thread) % 6) {
    case 3:
      key ^= cells[2];
      mix(sum, thread);
      break;
    case 0:
      cells[2] = 1;
      mix(sum, thread);
    }
    mix(sum, cells[0]);
  }
  __any_sync(~0u, s32(cells[2]) <= u8(thread));
  fromPartner(~0u, s32(quotient<s128>(0x516bab6d, thread)), 0);
  mix(sum, key);
  mix(sum, cells[0]);
  mix(sum, cells[1]);
  mix(sum, cells[2]);
  return sum;
}

int main() { run<checksum>(0); }
