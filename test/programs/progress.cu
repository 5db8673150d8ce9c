// Checks that threads which wait for each other make progress, as on NVIDIA
// GPUs since Volta, also when they share a warp or a 64-lane wavefront.
// OPTIMIZE: -O0 -O3
#include "Inputs/check.h"

constexpr int BLOCKS = 2, THREADS = 128;

struct Account {
  int lock, inner, total;
};

__device__ __noinline__ void acquire(int *lock) {
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  __threadfence();
}

__device__ __noinline__ void release(int *lock) {
  __threadfence();
  atomicExch(lock, 0);
}

__device__ void deposit(Account *account, int amount) {
  volatile int *total = &account->total;
  *total = *total + amount;
}

// Every `stride`th thread takes the lock, and its warp then meets again.
__global__ void locked(Account *account, int stride, unsigned *met) {
  for (int round = 0; round < 2; round++) {
    if (threadIdx.x % stride == 0) {
      acquire(&account->lock);
      deposit(account, threadIdx.x + 1);
      release(&account->lock);
    }
    unsigned lanes = __ballot_sync(0xffffffff, 1);
    __syncthreads();
    atomicAnd(met, lanes);
  }
}

__global__ void nested(Account *account) {
  if (threadIdx.x % 8)
    return;
  acquire(&account->lock);
  acquire(&account->inner);
  deposit(account, 1);
  release(&account->inner);
  release(&account->lock);
}

// The form that older GPUs needed, which optimisers turn into the one above.
__global__ void flagged(Account *account) {
  __shared__ int lock, total;
  lock = total = 0;
  __syncthreads();
  for (bool done = false; !done;)
    if (atomicExch(&lock, 1) == 0) {
      *(volatile int *)&total += 1;
      __threadfence_block();
      *(volatile int *)&lock = 0;
      done = true;
    }
  __syncthreads();
  if (threadIdx.x == 0)
    atomicAdd(&account->total, total);
}

// Each thread waits for its ticket; later threads go first.
__global__ void relay(volatile int *turn, int *order) {
  int ticket = THREADS - 1 - threadIdx.x;
  while (*turn != ticket) {
  }
  order[ticket] = threadIdx.x;
  __threadfence();
  *turn = ticket + 1;
}

// One warp waits in one branch for what its neighbour does in the other.
__global__ void handOver(volatile int *mail, int waiter, int *got) {
  if (threadIdx.x / 32 == waiter) {
    int value;
    while ((value = *mail) == 0) {
    }
    got[threadIdx.x % 32] = value;
  } else if (threadIdx.x % 32 == 5) {
    *mail = 77;
  }
}

int main() {
  for (int stride : {32, 8}) {
    Account *account = shared<Account>();
    unsigned *met = shared<unsigned>();
    *met = ~0u;
    locked<<<BLOCKS, THREADS>>>(account, stride, met);
    finishKernels();
    int want = 0;
    for (int t = 0; t < THREADS; t += stride)
      want += 2 * BLOCKS * (t + 1);
    EXPECT(stride, account->total, want);
    EXPECT(stride, *met, ~0u);
  }

  Account *accounts = shared<Account>(2);
  nested<<<BLOCKS, THREADS>>>(&accounts[0]);
  flagged<<<BLOCKS, THREADS>>>(&accounts[1]);
  int *turn = shared<int>(), *order = shared<int>(THREADS);
  relay<<<1, THREADS>>>(turn, order);
  finishKernels();
  EXPECT(0, accounts[0].total, BLOCKS * THREADS / 8);
  EXPECT(0, accounts[1].total, BLOCKS * THREADS);
  for (int i = 0; i < THREADS; i++)
    EXPECT(i, order[i], THREADS - 1 - i);

  for (int waiter : {0, 1}) {
    int *mail = shared<int>(), *got = shared<int>(32);
    handOver<<<1, 64>>>(mail, waiter, got);
    finishKernels();
    for (int i = 0; i < 32; i++)
      EXPECT(i, got[i], 77);
  }
  return verdict();
}
