// Atomics of each type and scope, fences, cache hints and address spaces.
// FLAGS: -std=c++20
#include "Inputs/device_checks.h"

#include <cuda_bf16.h>
#include <cuda_pipeline.h>

struct Cells {
  int Sum, Difference, Least, Greatest, Swapped, Exchanged, Explicit;
  unsigned Ones, Zeros, Parity, Up, Down;
  unsigned long long Wide, WideGreatest;
  long long WideLeast;
  float Single, SingleGreatest;
  double Double;
  __half Halves[2];
  __nv_bfloat162 Pair;
};

#define UPDATE(scope, C, I)                                                    \
  do {                                                                         \
    atomicAdd##scope(&C.Sum, I);                                               \
    atomicSub##scope(&C.Difference, 2);                                        \
    atomicMin##scope(&C.Least, -I);                                            \
    atomicMax##scope(&C.Greatest, I - 5);                                      \
    atomicOr##scope(&C.Ones, 1u << I % 20);                                    \
    atomicAnd##scope(&C.Zeros, ~(1u << I % 20));                               \
    atomicXor##scope(&C.Parity, I + 1);                                        \
    atomicInc##scope(&C.Up, 6);                                                \
    atomicDec##scope(&C.Down, 6);                                              \
    atomicAdd##scope(&C.Wide, 0x80000001);                                     \
    atomicMax##scope(&C.WideGreatest, 1ull << I % 64);                         \
    atomicMin##scope(&C.WideLeast, -(1ll << I % 40));                          \
    atomicAdd##scope(&C.Single, 0.25f);                                        \
    atomicAdd##scope(&C.Double, 0x1p-40 + 1);                                  \
    atomicAdd##scope(&C.Explicit, atomicExch##scope(&C.Exchanged, I));         \
    for (int Old = 0, Seen;                                                    \
         (Seen = atomicCAS##scope(&C.Swapped, Old, Old + 3)) != Old;)          \
      Old = Seen;                                                              \
  } while (0)

__device__ void update(Cells &C, int I) {
  atomicAdd(&C.Halves[I % 2], __half(1));
  atomicAdd(&C.Pair, __nv_bfloat162(1, -2));
  __nv_atomic_fetch_sub(&C.Explicit, I, __NV_ATOMIC_ACQ_REL,
                        __NV_THREAD_SCOPE_DEVICE);
  __nv_atomic_max(&C.SingleGreatest, I, __NV_ATOMIC_RELAXED,
                  __NV_THREAD_SCOPE_DEVICE);
}

/// For the updates of threads 0 to N - 1, where N is a multiple of 64.
__device__ void check(const Cells &C, int N) {
  EXPECT(C.Sum == N * (N - 1) / 2 && C.Difference == -2 * N);
  EXPECT(C.Least == 1 - N && C.Greatest == N - 6 && C.Swapped == 3 * N);
  EXPECT(C.Exchanged + C.Explicit == 0);
  EXPECT(C.Ones == 0xfffff && C.Zeros == 0xfff00000 && C.Parity == N);
  EXPECT(C.Up == N % 7 && C.Down == (7 - N % 7) % 7);
  EXPECT(C.Wide == 0x80000001ull * N && C.WideGreatest == 1ull << 63);
  EXPECT(C.WideLeast == -(1ll << 39) && C.SingleGreatest == N - 1);
  EXPECT(C.Single == N / 4 && C.Double == N * (0x1p-40 + 1));
  EXPECT(int(C.Halves[0]) == N / 2 && int(C.Halves[1]) == N / 2);
  EXPECT(int(C.Pair.x) == N && int(C.Pair.y) == -2 * N);
}

__device__ Cells Global{.Zeros = ~0u};
__device__ unsigned Arrived;
__device__ int4 Published[3];

__global__ void atomics() {
  __shared__ Cells Shared;
  int I = threadIdx.x, Id = 64 * blockIdx.x + I;
  if (I == 0)
    Shared = {.Zeros = ~0u};
  __syncthreads();
  UPDATE(_block, Shared, I);
  update(Shared, I);
  if (blockIdx.x == 1)
    UPDATE(_system, Global, Id);
  else
    UPDATE(, Global, Id);
  update(Global, Id);
  __threadfence_block();
  __threadfence_system();
  __syncthreads();

  // The last block to arrive sees all that the others did.
  if (I == 0) {
    check(Shared, 64);
    __stcg(&Published[blockIdx.x], make_int4(1, 2, 3, Id));
    __threadfence();
    if (atomicInc(&Arrived, ~0u) == 2) {
      __threadfence();
      check(Global, 192);
      EXPECT(__ldcg(&Published[1]).w == 64 && __ldcv(&Published[2].w) == 128);
    }
  }
  finishThread();
}

__device__ float2 Table[4] = {{1, 2}, {3, 4}, {5, 6}, {7, 8}};
__device__ short Copies[4];

__global__ void memory() {
  __shared__ float2 Shared[4];
  int I = threadIdx.x, Local = I;
  EXPECT(__ldg(&Table[I]).y == 2 * I + 2 && __ldcs(&Table[I].x) == 2 * I + 1);
  __stcs(&Copies[I], -I);
  EXPECT(__ldcg(&Copies[I]) == -I);

  __pipeline_memcpy_async(&Shared[I], &Table[3 - I], 8, I % 2 * 4);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  __syncthreads();
  EXPECT(Shared[3 - I].x == 2 * I + 1 &&
         Shared[3 - I].y == I % 2 * (2 * I + 2));

  __shared__ __mbarrier_t Barrier;
  if (I == 0)
    __mbarrier_init(&Barrier, 4);
  __syncthreads();
  EXPECT(!__mbarrier_test_wait_parity(&Barrier, false));
  __syncthreads();
  Shared[I].x = -I;
  for (auto Token = __mbarrier_arrive(&Barrier);
       !__mbarrier_test_wait(&Barrier, Token);)
    ;
  EXPECT(Shared[3 - I].x == I - 3);

  EXPECT(__isShared(Shared) && __isGlobal(Table) && __isLocal(&Local));
  EXPECT(!__isShared(Table) && !__isGlobal(Shared) && !__isGlobal(&Local));
  unsigned Address = __cvta_generic_to_shared(Shared);
  EXPECT(__cvta_shared_to_generic(Address + 8 * I) == &Shared[I]);

  __builtin_assume(I < 4);
  auto *Aligned = static_cast<float2 *>(__builtin_assume_aligned(Table, 8));
  if (__builtin_expect(I > 3, 0))
    __builtin_unreachable();
  char Bytes[12];
  memset(Bytes, I, sizeof(Bytes));
  memcpy(Bytes, Aligned + I, I + 1);
  EXPECT(Bytes[I] == reinterpret_cast<char *>(Table + I)[I] &&
         Bytes[I + 1] == I);
  finishThread();
}

int main() {
  atomics<<<3, 64>>>();
  memory<<<1, 4>>>();
  return finish(196);
}
