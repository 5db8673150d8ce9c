// Cooperative groups: partitions, scans, tiles of several warps, and copies.
#include "Inputs/device_checks.h"

#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

/// What every kind of group with collectives can do.
template <typename Group> __device__ void collectives(const Group &G) {
  int Rank = G.thread_rank(), Size = G.size();
  EXPECT(cg::reduce(G, Rank + 1, cg::plus<int>()) == Size * (Size + 1) / 2);
  EXPECT(cg::inclusive_scan(G, Rank) == Rank * (Rank + 1) / 2);
  auto Later = [](int, int B) { return B; };
  EXPECT(cg::exclusive_scan(G, Rank + 7, Later) == (Rank ? Rank + 6 : 0));
  EXPECT(G.shfl(make_short3(1, 2, Rank), Size - 1).z == Size - 1);
  EXPECT(G.any(Rank == Size - 1) && !G.all(Rank));
}

__device__ int sizeAndRank(cg::thread_group G) {
  G.sync();
  return 1000 * G.size() + G.thread_rank();
}

__global__ void partitions() {
  cg::thread_block Block = cg::this_thread_block();
  int Id = Block.thread_rank(), Lane = Id % 32;
  cg::thread_block_tile<32> Warp = cg::tiled_partition<32>(Block);
  auto Four = cg::tiled_partition<4>(Warp);
  EXPECT(Warp.meta_group_rank() == Id / 32 && Warp.meta_group_size() == 4);
  EXPECT(Four.meta_group_rank() == Lane / 4 && Four.meta_group_size() == 8);
  EXPECT(Four.ballot(Id % 2) == 10 && Four.match_any(Id & 2) == 3 << (Id & 2));
  EXPECT(Four.shfl_up(Id, 1) == Id - !!(Id % 4) &&
         Four.shfl_xor(Id, 3) == (Id ^ 3));
  EXPECT(cg::invoke_one_broadcast(Four, [=] { return Id; }) == (Id & ~3));
  EXPECT(sizeAndRank(Block) == 128000 + Id &&
         sizeAndRank(Four) == 4000 + Id % 4);
  EXPECT(sizeAndRank(cg::tiled_partition(Block, 8)) == 8000 + Id % 8);
  EXPECT(cg::this_grid().thread_rank() == 128 * blockIdx.y + Id);
  collectives(Four);
  collectives(cg::tiled_partition<64>(Block));

  // Groups of 11, 11 and 10 lanes.
  cg::coalesced_group Third = cg::labeled_partition(Warp, Lane % 3);
  EXPECT(Third.thread_rank() == Lane / 3 && Third.size() == 11 - Lane % 3 / 2);
  EXPECT(Third.meta_group_rank() == Lane % 3 && Third.meta_group_size() == 3);
  EXPECT(Third.shfl_down(Lane, 2) == (Lane < 26 ? Lane + 6 : Lane));
  EXPECT(Third.ballot(Lane >= 3 && Lane < 9) == 6);
  collectives(Third);
  EXPECT(sizeAndRank(cg::tiled_partition(Third, 8)) ==
         (Lane < 24 ? 8 : Third.size() - 8) * 1000 + Lane / 3 % 8);
  EXPECT(sizeAndRank(cg::binary_partition(Warp, Lane < 5)) ==
         (Lane < 5 ? 5000 + Lane : 27000 + Lane - 5));
  finishThread();
}

__device__ short Source[200];

__global__ void copies() {
  alignas(16) __shared__ short Shared[200];
  cg::thread_block Block = cg::this_thread_block();
  for (int Count : {200, 198, 75}) {
    for (int I = threadIdx.x; I < 200; I += blockDim.x)
      Source[I] = I + Count, Shared[I] = 0;
    Block.sync();
    cg::memcpy_async(Block, Shared, 200, Source, Count);
    cg::wait(Block);
    for (int I = 199 - threadIdx.x; I >= 0; I -= blockDim.x)
      EXPECT(Shared[I] == (I < Count ? I + Count : 0));
    cg::sync(Block);
  }
  finishThread();
}

int main() {
  partitions<<<dim3(1, 2), dim3(16, 4, 2)>>>();
  copies<<<1, 40>>>();
  return finish(296);
}
