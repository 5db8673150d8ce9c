// The simulator stops whatever would go wrong on a real GPU.
//
// RUN: %{hip} -O1 %{all-archs}
//
// DEFINE: %{gpu} = gfx1100
// DEFINE: %{case} = NONE
// DEFINE: %{passes} = heddle-sim --patience=20 %{gpu} %t %{case}
// DEFINE: %{stops} = not %{passes} 2>&1 | FileCheck %s --check-prefix=%{case}

#include "hip.h"

// REDEFINE: %{case} = UNKNOWN
// RUN: %{stops}
// UNKNOWN:      heddle-sim: error: unknown instruction
// UNKNOWN-NEXT: in kernel unknown on gfx1100, block (0, 0, 0), wave 0, at unknown+0x{{.*}}: v_cubeid_f32
extern "C" __global__ void unknown(float *P) {
  *P = __builtin_amdgcn_cubeid(*P, 1, 2);
}

// REDEFINE: %{case} = GARBLED
// RUN: %{stops}
// GARBLED:      unknown instruction
// GARBLED-NEXT: .long 0xffffffff
__global__ void garbled() { asm volatile(".long 0xffffffff"); }

// REDEFINE: %{case} = PAST_END
// RUN: %{stops}
// PAST_END: a write of 4 bytes at 0x{{.*}} (offset 40 from an allocation of 40 bytes) is outside any allocation
// REDEFINE: %{case} = FREED
// RUN: %{stops}
// FREED: a write of 4 bytes at 0x{{.*}} is outside any allocation
// REDEFINE: %{case} = CONSTANT
// RUN: %{stops}
// CONSTANT: is in read-only memory
__global__ void fill(int *P) { P[threadX()] = 1; }
__global__ void writeConstant() {
  const char *volatile Text = "text";
  *const_cast<char *>(Text) = 0;
}

// REDEFINE: %{case} = PAGEABLE
// RUN: %{stops}
// PAGEABLE: a read of 4 bytes at 0x{{.*}} is outside any allocation
__global__ void load(int *To, const int *From) { *To = From[threadX()]; }

// The host cannot follow a device pointer.
// RUN: not --crash heddle-sim gfx1100 %t DEREFERENCE

// REDEFINE: %{case} = LDS
// RUN: %{stops}
// LDS: a write of 4 bytes at 0x64 is outside the block's 100 bytes of LDS
extern __shared__ volatile int Shared[];
__global__ void fillShared() { Shared[threadX()] = 1; }

// REDEFINE: %{case} = TRAP
// RUN: %{stops}
// TRAP: the kernel trapped
__global__ void trap() { __builtin_trap(); }

// REDEFINE: %{case} = JUMP
// RUN: %{stops}
// JUMP: execution goes on at 0x{{.*}}, where there is no code
__global__ void call(void *Address) { reinterpret_cast<void (*)()>(Address)(); }

// REDEFINE: %{case} = REGISTERS
// RUN: %{stops}
// REGISTERS: the kernel has only 8 VGPRs
__global__ void useUndeclared() { asm volatile("v_mov_b32 v100, 0"); }

// REDEFINE: %{case} = MISALIGNED
// RUN: %{stops}
// MISALIGNED: an atomic's address is not a multiple of 4
__global__ void increment(int *P) {
  __atomic_fetch_add(P, 1, __ATOMIC_RELAXED);
}

// REDEFINE: %{case} = SCALAR
// RUN: %{stops}
// SCALAR: a scalar load from 0x{{.*}}2 is misaligned
__global__ void loadUniform(int *__restrict To, const int *__restrict From) {
  *To = *From;
}

// REDEFINE: %{case} = WMMA_COPIES
// RUN: %{stops}
// WMMA_COPIES: lanes 16 to 31 must repeat the A and B of lanes 0 to 15
// REDEFINE: %{case} = WMMA_LANES
// RUN: %{stops}
// WMMA_LANES: WMMA needs every lane enabled
__global__ void multiplyGarbage() {
#ifdef __GFX11__
  asm volatile("v_wmma_i32_16x16x16_iu8 v[0:7], v[8:11], v[8:11], 0" ::: "v11");
#endif
}

// RUN: not heddle-sim gfx1201 %t UNSIGNALLED 2>&1 | FileCheck %s --check-prefix=UNSIGNALLED
// UNSIGNALLED: deadlock: the wave waits at a barrier that it has not signalled
__global__ void waitOnly() {
#ifdef __GFX12__
  asm volatile("s_barrier_wait -1");
#endif
}

// REDEFINE: %{case} = DEADLOCK
// RUN: %{stops}
// DEADLOCK:      deadlock: for 20 ms, every wave has waited at a barrier or spun
// DEADLOCK-NEXT: has 2 waves, and 0 blocks yet to start
// DEADLOCK-NEXT: spins: block (0, 0, 0), wave 0
// DEADLOCK-NEXT: waits at a barrier: block (0, 0, 0), wave 1, {{.*}}: s_barrier
__global__ void awaitPastBarrier(volatile int *Flag) {
  if (threadX() < 32)
    while (!*Flag)
      ;
  syncThreads();
  *Flag = 1;
}

// A long loop that stores nothing is no deadlock.
// RUN: heddle-sim --patience=1 gfx1100 %t BUSY
__global__ void count() {
  for (int I = 0; I != 1000000; ++I)
    asm volatile("");
}

// Registers and LDS start as garbage; and waves interleave, so that threads
// which increment without atomics lose some of their updates.
// RUN: heddle-sim gfx1100 %t GARBAGE
// RUN: heddle-sim gfx1100 %t RACE
__global__ void readFresh(int *Out) {
  int Vector, Scalar;
  asm volatile("v_mov_b32 %0, v20\n s_mov_b32 %1, s40"
               : "=v"(Vector), "=s"(Scalar)::"v20", "s40");
  Out[blockX()] = Vector;
  Out[2 + blockX()] = Scalar;
  Out[4 + blockX()] = Shared[0];
}
__global__ void race(volatile int *Count) {
  for (int I = 0; I != 100; ++I)
    *Count = *Count + 1;
}

// Of the two ways to reach scratch, gfx1100 has one and gfx906 the other.
// REDEFINE: %{case} = STACK
// RUN: %{stops}
// REDEFINE: %{gpu} = gfx906
// RUN: %{stops}
// RUN: heddle-sim gfx906 %t BIG_STACK
// STACK: is outside the lane's 1024 bytes of scratch: the stack overflowed
__device__ __attribute__((noinline)) int descend(int Depth) {
  volatile int Local = Depth;
  return Depth ? descend(Depth - 1) + Local : 0;
}
__global__ void recurse(int *Out) { *Out = descend(200); }

// REDEFINE: %{case} = SCRATCH_BASE
// RUN: %{stops}
// SCRATCH_BASE: FLAT_SCRATCH does not point to the wave's scratch
__global__ void loseScratchBase() {
#ifdef __gfx906__
  int Local, *volatile Flat = &Local;
  asm volatile("s_mov_b32 flat_scratch_lo, 0" ::: "memory");
  *Flat = 1;
#endif
}

// A lock that is safe between NVIDIA's warps is not within one wavefront.
// REDEFINE: %{case} = LOCK
// RUN: %{stops}
// RUN: heddle-sim gfx1100 %t LOCK
// LOCK: deadlock
__global__ void lockInEachWarp(int *Lock) {
  if (threadX() % 32)
    return;
  while (__atomic_exchange_n(Lock, 1, __ATOMIC_ACQUIRE))
    ;
  __atomic_store_n(Lock, 0, __ATOMIC_RELEASE);
}

// Before CDNA3 and RDNA4, most atomics do nothing to pinned memory. From then
// on, only those with the scope of the system do not.
// REDEFINE: %{case} = ATOMIC
// RUN: %{stops}
// RUN: heddle-sim gfx906 %t LOCAL_ATOMIC
// RUN: heddle-sim gfx942 %t ATOMIC
// RUN: heddle-sim gfx1201 %t ATOMIC
// RUN: not heddle-sim gfx90a %t FLOAT_ATOMIC 2>&1 | FileCheck %s --check-prefix=ATOMIC
// RUN: not heddle-sim gfx942 %t SYSTEM_ATOMIC 2>&1 | FileCheck %s --check-prefix=ATOMIC
// RUN: not heddle-sim gfx1201 %t SYSTEM_ATOMIC 2>&1 | FileCheck %s --check-prefix=ATOMIC
// ATOMIC: the GPU would drop this atomic, because the memory is fine-grained and across PCIe
template <int Scope, typename T> __global__ void raise(T *P) {
  [[clang::atomic(no_remote_memory, no_fine_grained_memory,
                  ignore_denormal_mode)]] {
    if constexpr (__is_same(T, int))
      __scoped_atomic_fetch_max(P, 7, __ATOMIC_RELAXED, Scope);
    else
      __scoped_atomic_fetch_add(P, 7, __ATOMIC_RELAXED, Scope);
  }
}

// RUN: not heddle-sim gfx1100,gfx942 %t PEER 2>&1 | FileCheck %s --check-prefix=PEER
// PEER: is in the memory of a GPU that has not granted peer access

int main(int, char **Argv) {
  auto Is = [&](const char *Case) { return !strcmp(Argv[1], Case); };
  int *Device = deviceArray<int>(10), *Pinned = pinnedArray<int>(10), Local;
  HIP(hipMemset(Device, 0, 10 * sizeof(int)));
  if (Is("UNKNOWN"))
    unknown<<<1, 1>>>((float *)Device);
  if (Is("GARBLED"))
    garbled<<<1, 1>>>();
  if (Is("FREED"))
    HIP(hipFree(Device));
  if (Is("PAST_END") || Is("FREED"))
    fill<<<1, 11>>>(Device);
  if (Is("CONSTANT"))
    writeConstant<<<1, 1>>>();
  if (Is("PAGEABLE"))
    load<<<1, 1>>>(Device, &Local);
  if (Is("DEREFERENCE"))
    return *Device;
  if (Is("LDS"))
    fillShared<<<1, 26, 100>>>();
  if (Is("TRAP"))
    trap<<<1, 1>>>();
  if (Is("JUMP"))
    call<<<1, 1>>>(Device);
  if (Is("REGISTERS"))
    useUndeclared<<<1, 1>>>();
  if (Is("MISALIGNED"))
    increment<<<1, 1>>>((int *)((char *)Device + 2));
  if (Is("SCALAR"))
    loadUniform<<<1, 1>>>(Pinned, (int *)((char *)Device + 2));
  if (Is("WMMA_COPIES") || Is("WMMA_LANES"))
    multiplyGarbage<<<1, Is("WMMA_LANES") ? 31 : 32>>>();
  if (Is("UNSIGNALLED"))
    waitOnly<<<1, 1>>>();
  if (Is("SCRATCH_BASE"))
    loseScratchBase<<<1, 1>>>();
  if (Is("DEADLOCK"))
    awaitPastBarrier<<<1, 64>>>(Device);
  if (Is("BUSY"))
    count<<<1, 1>>>();
  if (Is("LOCK"))
    lockInEachWarp<<<1, 64>>>(Device);
  if (Is("BIG_STACK"))
    HIP(hipDeviceSetLimit(hipLimitStackSize, 16384));
  if (Is("STACK") || Is("BIG_STACK"))
    recurse<<<1, 64>>>(Device);
  if (Is("ATOMIC") || Is("LOCAL_ATOMIC"))
    raise<__MEMORY_SCOPE_DEVICE><<<1, 1>>>(Is("ATOMIC") ? Pinned : Device);
  if (Is("FLOAT_ATOMIC"))
    raise<__MEMORY_SCOPE_DEVICE><<<1, 1>>>((float *)Pinned);
  if (Is("SYSTEM_ATOMIC"))
    raise<__MEMORY_SCOPE_SYSTEM><<<1, 1>>>(Pinned);
  if (Is("PEER")) {
    HIP(hipSetDevice(1));
    fill<<<1, 1>>>(Device);
  }
  if (Is("GARBAGE"))
    readFresh<<<2, 1, 4>>>(Pinned);
  if (Is("RACE"))
    race<<<4, 1>>>(Pinned);
  finish();

  if (Is("ATOMIC"))
    EXPECT(*Pinned == 7);
  if (Is("GARBAGE"))
    EXPECT(Pinned[0] != Pinned[1] && Pinned[2] != Pinned[3] &&
           Pinned[4] != Pinned[5]);
  if (Is("RACE"))
    EXPECT(*Pinned > 1 && *Pinned < 400);
}
