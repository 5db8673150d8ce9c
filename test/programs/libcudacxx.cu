// Checks libcu++'s atomics, barriers, semaphores and asynchronous copies.
// FLAGS: -std=c++17
#include "Inputs/check.h"
#include <cooperative_groups.h>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda/semaphore>

constexpr int BLOCKS = 3, THREADS = 64, STAGES = 2, ROUNDS = 5;

struct Totals {
  cuda::atomic<unsigned long long, cuda::thread_scope_device> sum;
  cuda::std::atomic<uint8_t> bytes[4];
  cuda::binary_semaphore<cuda::thread_scope_device> lock;
  float real;
  int largest, guarded;
};

__global__ void atomics(Totals *totals) {
  int id = blockIdx.x * THREADS + threadIdx.x;
  totals->sum.fetch_add(1ull << 33, cuda::memory_order_relaxed);
  totals->bytes[id % 4]++;
  cuda::atomic_ref<float>(totals->real) += 0.5f;
  cuda::atomic_ref<int, cuda::thread_scope_device>(totals->largest)
      .fetch_max(id);
  if (threadIdx.x % 32 == 0) {
    totals->lock.acquire();
    totals->guarded++;
    totals->lock.release();
  }
}

using Barrier = cuda::barrier<cuda::thread_scope_block>;

// Each kernel sums a column of the input, from the other end of each row.
__global__ void withBarrier(const int *in, int *out) {
  __shared__ alignas(16) int row[THREADS];
  __shared__ Barrier barrier;
  auto block = cooperative_groups::this_thread_block();
  if (threadIdx.x == 0)
    init(&barrier, THREADS);
  block.sync();
  for (int round = 0; round < ROUNDS; round++) {
    cuda::memcpy_async(block, row, in + round * THREADS,
                       cuda::aligned_size_t<16>(sizeof row), barrier);
    barrier.arrive_and_wait();
    out[threadIdx.x] += row[THREADS - 1 - threadIdx.x];
    barrier.wait(barrier.arrive());
  }
}

__global__ void withPipeline(const int *in, int *out) {
  __shared__ int rows[STAGES][THREADS];
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, STAGES>
      state;
  auto block = cooperative_groups::this_thread_block();
  auto pipeline = cuda::make_pipeline(block, &state);
  for (int round = 0, fetched = 0; round < ROUNDS; round++) {
    for (; fetched < ROUNDS && fetched < round + STAGES; fetched++) {
      pipeline.producer_acquire();
      cuda::memcpy_async(block, rows[fetched % STAGES], in + fetched * THREADS,
                         sizeof rows[0], pipeline);
      pipeline.producer_commit();
    }
    pipeline.consumer_wait();
    out[threadIdx.x] += rows[round % STAGES][THREADS - 1 - threadIdx.x];
    pipeline.consumer_release();
  }
}

int main() {
  Totals *totals = shared<Totals>();
  totals->lock.release();
  int *in = shared<int>(ROUNDS * THREADS), *out = shared<int>(2 * THREADS);
  for (int i = 0; i < ROUNDS * THREADS; i++)
    in[i] = i;
  atomics<<<BLOCKS, THREADS>>>(totals);
  withBarrier<<<1, THREADS>>>(in, out);
  withPipeline<<<1, THREADS>>>(in, out + THREADS);
  finishKernels();

  const uint64_t all = BLOCKS * THREADS;
  EXPECT(0, totals->sum, all << 33);
  for (int i = 0; i < 4; i++)
    EXPECT(i, totals->bytes[i], all / 4);
  EXPECT(0, totals->real, all / 2);
  EXPECT(0, totals->largest, all - 1);
  EXPECT(0, totals->guarded, all / 32);
  for (int i = 0; i < 2 * THREADS; i++)
    EXPECT(i, out[i],
           ROUNDS * (THREADS - 1 - i % THREADS) +
               THREADS * ROUNDS * (ROUNDS - 1) / 2);
  return verdict();
}
