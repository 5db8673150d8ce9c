// Checks that a warp is 32 consecutive linear thread ids in 2-D and 3-D blocks.
// OPTIMIZE: -O0 -O3
#include "Inputs/expect.h"

struct Record {
  unsigned size, ballot, first, next, branch;
};

__global__ void probe(Record *out) {
  int threads = blockDim.x * blockDim.y * blockDim.z;
  int id = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
  int lane = id % 32, warp = id / 32, lanes = min(32, threads - warp * 32);
  unsigned mask = 0xffffffffu >> (32 - lanes); // The last warp may be partial.

  Record r;
  r.size = warpSize;
  r.ballot = __ballot_sync(mask, id % 3 == 0);
  r.first = __shfl_sync(mask, id, 0);
  r.next = __shfl_sync(mask, id, (lane + 1) % lanes);
  if (warp % 2 == 0) { // Neighbouring warps run different collectives.
    r.branch = __ballot_sync(mask, id % 5 < 2);
  } else {
    r.branch = 0;
    for (int source = 0; source <= warp; source++)
      r.branch += __shfl_sync(mask, id, source);
  }
  out[blockIdx.x * threads + id] = r;
}

static void run(dim3 block) {
  const int BLOCKS = 2, threads = block.x * block.y * block.z;
  Record got[BLOCKS * 128], *out;
  CHECK(cudaMalloc(&out, sizeof got));
  CHECK(cudaMemset(out, 0xff, sizeof got));
  probe<<<BLOCKS, block>>>(out);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(out));

  for (int i = 0; i < BLOCKS * threads; i++) {
    int id = i % threads, warp = id / 32, first = warp * 32;
    int lanes = threads - first < 32 ? threads - first : 32;
    unsigned ballot = 0, branch = 0;
    for (int lane = 0; lane < lanes; lane++) {
      if ((first + lane) % 3 == 0)
        ballot |= 1u << lane;
      if (warp % 2 == 0 && (first + lane) % 5 < 2)
        branch |= 1u << lane;
      if (warp % 2 == 1 && lane <= warp)
        branch += first + lane;
    }
    expect("warpSize", i, got[i].size, 32);
    expect("ballot", i, got[i].ballot, ballot);
    expect("id of lane 0", i, got[i].first, first);
    expect("id of next lane", i, got[i].next, first + (id - first + 1) % lanes);
    expect("per-warp branch", i, got[i].branch, branch);
  }
}

int main() {
  run(dim3(8, 16));
  run(dim3(5, 7, 3));
  puts("PASS");
  return 0;
}
