// Shuffles, votes, matches, reductions and block barriers with predicates.
#include "Inputs/device_checks.h"

#include <cuda_fp16.h>

__global__ void shuffles() {
  int Id = threadIdx.x + blockDim.x * threadIdx.y, Lane = Id % warpSize;
  int First = Id - Lane;
  EXPECT(__shfl_sync(~0u, Id, 37) == First + 5);
  EXPECT(__shfl_sync(~0u, Id + 0.5, Lane + 3, 8) ==
         (Id & ~7) + (Id + 3) % 8 + 0.5);
  EXPECT(__shfl_up_sync(~0u, float(Id), 3, 16) == (Id % 16 < 3 ? Id : Id - 3));
  EXPECT(__shfl_down_sync(~0u, long(Id) << 33, 5) >> 33 ==
         (Lane < 27 ? Id + 5 : Id));
  EXPECT(__shfl_xor_sync(~0u, Id, 21) == (Id ^ 21));
  // A lane may read an earlier group, but not a later one.
  EXPECT(__shfl_xor_sync(~0u, Id, 8, 8) == (Id & ~8));
  EXPECT(float(__shfl_xor_sync(~0u, __half2(Id, -Id), 1).y) == -(Id ^ 1));
  EXPECT(__shfl(Id, 2) == First + 2);
  EXPECT(__shfl_down(Id, 1, 4) == (Id % 4 < 3 ? Id + 1 : Id));
  if (Lane % 2)
    EXPECT(__shfl_xor_sync(0xaaaaaaaa, Id, 2) == (Id ^ 2));
  else
    EXPECT(__shfl_sync(0x55555555, Id, 30) == First + 30);
  finishThread();
}

__global__ void votes() {
  int Id = threadIdx.x, Lane = Id % 32, Warp = Id / 32, Matched;
  EXPECT(__ballot_sync(~0u, Lane % 4 == Warp) == 0x11111111u << Warp);
  EXPECT(__any_sync(~0u, Id == 40) == (Warp == 1));
  EXPECT(__all_sync(~0u, Id != 40) == (Warp != 1));
  EXPECT(__uni_sync(~0u, Id < 40) == (Warp != 1));
  EXPECT(__ballot(Lane < 3) == 7 && __any(Lane == 9) && !__all(Lane));
  EXPECT(__match_any_sync(~0u, Id % 4) == 0x11111111u << Id % 4);
  EXPECT(__match_any_sync(~0u, Id / 16 * 1.0) == 0xffffu << (Lane & 16));
  EXPECT(__match_all_sync(~0u, int(Id == 40), &Matched) ==
         (Warp == 1 ? 0 : ~0u));
  EXPECT(Matched == (Warp != 1));
  EXPECT(__reduce_add_sync(~0u, Id) == 1024 * Warp + 496);
  EXPECT(__reduce_min_sync(~0u, 3 - Id) == -28 - 32 * Warp);
  EXPECT(__reduce_max_sync(~0u, unsigned(Lane - 1)) == ~0u);
  if (Lane >= 4 && Lane < 11) {
    __syncwarp(0x7f0);
    EXPECT(__activemask() == 0x7f0);
    EXPECT(__reduce_add_sync(0x7f0, Lane) == 49);
    EXPECT(__reduce_and_sync(0x7f0, ~(1u << Lane)) == ~0x7f0u);
    EXPECT(__reduce_or_sync(0x7f0, unsigned(Lane)) == 15);
    EXPECT(__reduce_xor_sync(0x7f0, unsigned(Lane)) == 11);
  }
  EXPECT(__syncthreads_count(Id % 3 == 0) == 32);
  EXPECT(__syncthreads_and(Id + 1) && !__syncthreads_and(Id != 70));
  EXPECT(__syncthreads_or(Id == 70) && !__syncthreads_or(0));

  long long Start = clock64();
  unsigned Short = clock();
  __nanosleep(100);
  EXPECT(clock64() > Start && unsigned(clock()) != Short);
  finishThread();
}

int main() {
  shuffles<<<1, dim3(12, 8)>>>();
  votes<<<1, 96>>>();
  return finish(2 * 96);
}
