// The collectives of cooperative groups that update a cuda::atomic.
#include "../../programs/Inputs/device_checks.h"

#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda/atomic>

namespace cg = cooperative_groups;
using Atomic = cuda::atomic_ref<int, cuda::thread_scope_block>;

__global__ void update() {
  __shared__ int Sum, Largest, Stored, Next, Slots[192];
  cg::thread_block Block = cg::this_thread_block();
  auto Tile = cg::tiled_partition<16>(Block);
  int Id = Block.thread_rank();
  Sum = Largest = Next = 0;
  Block.sync();

  cg::reduce_update_async(Tile, Atomic(Sum), Id, cg::plus<int>());
  cg::reduce_update_async(Tile, Atomic(Largest), Id, cg::greater<int>());
  if (Id < 16)
    cg::reduce_store_async(Tile, &Stored, Id, cg::bit_or<int>());
  // Each thread claims two slots.
  int First = cg::exclusive_scan_update(Tile, Atomic(Next), 2);
  Slots[First] = Slots[First + 1] = Id;
  Block.sync();

  EXPECT(Sum == 96 * 95 / 2 && Largest == 95 && Stored == 15 && Next == 192);
  EXPECT(Slots[First] == Id && First % 32 == Id % 16 * 2);
  finishThread();
}

int main() {
  update<<<1, 96>>>();
  return finish(96);
}
