// Checks PTX's branches, barriers and warp instructions, and what carries on
// from one asm statement to the next.
//
// OPTIMIZE: -O0 -O3
#include "Inputs/check.h"

constexpr int THREADS = 128, ROUNDS = 3;

struct Record {
  unsigned sum[3], looped, chosen, skipped, shadowed, input, variable, passed,
      called, alive;
  unsigned up, upValid, butterfly, indexed, ballot, votes, matched, reduced,
      masks, position;
  unsigned received, counted, all, pending, phased;
};

__device__ __noinline__ unsigned addFirst(unsigned a, unsigned b) {
  asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
  return a;
}
__device__ unsigned addNext(unsigned a, unsigned b) {
  asm volatile("addc.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
  return a;
}
__device__ __forceinline__ void remember(unsigned v) {
  asm volatile("mov.u32 kept, %0;" ::"r"(v));
}
__device__ __forceinline__ unsigned recall() {
  unsigned v;
  asm volatile("mov.u32 %0, kept;" : "=r"(v));
  return v;
}
extern "C" __device__ __noinline__ unsigned triple(unsigned v) { return 3 * v; }

__global__ void flow(Record *out) {
  unsigned t = threadIdx.x;
  Record &r = out[t];
  r.sum[0] = addFirst(~0u - 63, t);
  r.sum[1] = addNext(~0u - t % 2, 0);
  r.sum[2] = addNext(7, 0);

  asm("{ .reg .pred done; .reg .u32 i; mov.u32 %0, 0; mov.u32 i, %1;"
      "again: setp.eq.u32 done, i, 0; @done bra end; add.u32 %0, %0, i; "
      "sub.u32 i, i, 1; bra again; end: }"
      : "=r"(r.looped)
      : "r"(t));
  asm("{ list: .branchtargets zero, one, two; brx.idx %1, list;\n"
      "zero: mov.u32 %0, 10; bra.uni end; // A comment; with a semicolon.\n"
      "one: mov.u32 %0, 20; /* } */ bra end; two: mov.u32 %0, 30; end: }"
      : "=r"(r.chosen)
      : "r"(t % 3));
  asm volatile(
      "{ .reg .pred odd; setp.ne.u32 odd, %0, 0; @odd bra $over;" ::"r"(t % 2)
      : "memory");
  *(volatile unsigned *)&r.skipped = 1;
  asm volatile("$over: }" ::: "memory");
  asm("{ .reg .u32 v; mov.u32 v, 1; { .reg .u32 v; mov.u32 v, 2; } mov.u32 %0, "
      "v; }"
      : "=r"(r.shadowed));
  asm("add.u32 %1, %1, 5; mov.u32 %0, %1;" : "=r"(r.input) : "r"(2 * t));
  // With nvcc, the variable and the input are one register.
  unsigned variable = 3 * t;
  asm volatile("add.u32 %0, %0, 1;" ::"r"(variable));
  r.variable = variable;

  asm volatile(".reg .u32 kept;");
  remember(t + 100);
  r.passed = recall();
  asm volatile("{ .param .b32 in, back; st.param.b32 [in], %1; call (back), "
               "triple, (in); ld.param.b32 %0, [back]; }"
               : "=r"(r.called)
               : "r"(triple(t)));

  asm volatile("{ .reg .pred p; setp.gt.u32 p, %0, 1000; @p trap; setp.ge.u32 "
               "p, %0, 100; nanosleep.u32 10; @p exit; }" ::"r"(t)
               : "memory");
  r.alive = 1;
}

__global__ void warps(Record *out) {
  unsigned t = threadIdx.x;
  Record &r = out[t];
  asm volatile("{ .reg .pred p; shfl.sync.up.b32 %0|p, %2, 3, (32 - 8) << 8, "
               "-1; selp.u32 %1, 1, 0, p; }"
               : "=r"(r.up), "=r"(r.upValid)
               : "r"(t));
  asm volatile("shfl.sync.bfly.b32 %0, %1, 5, 31, -1;"
               : "=r"(r.butterfly)
               : "r"(t));
  asm volatile("shfl.sync.idx.b32 %0, %1, %2, %3, -1;"
               : "=r"(r.indexed)
               : "r"(t), "r"(t * 7), "r"(0x101f));
  asm volatile("{ .reg .pred p, q; setp.lt.u32 p, %2, 40; vote.sync.ballot.b32 "
               "%0, !p, -1;"
               "vote.sync.all.pred q, p, -1; selp.u32 %1, 1, 0, q; "
               "vote.sync.any.pred q, p, -1; @q add.u32 %1, %1, 2;"
               "vote.sync.uni.pred q, p, -1; @q add.u32 %1, %1, 4; }"
               : "=r"(r.ballot), "=r"(r.votes)
               : "r"(t));
  asm volatile("match.any.sync.b32 %0, %1, -1;" : "=r"(r.matched) : "r"(t % 4));
  if (t % 2)
    asm volatile(
        "bar.warp.sync 0xaaaaaaaa; redux.sync.min.s32 %0, %1, 0xaaaaaaaa;"
        : "=r"(r.reduced)
        : "r"(40 - t));
  asm("{ .reg .u32 m; mov.u32 %0, %%lanemask_le; mov.u32 m, %%lanemask_ge; "
      "and.b32 %0, %0, m;"
      "mov.u32 m, %%lanemask_gt; add.u32 %0, %0, m; }"
      : "=r"(r.masks));
  asm("{ .reg .u32 v; .reg .u16 h; mov.u32 v, %%warpid; mov.u16 h, %%ntid.x; "
      "cvt.u32.u16 %0, h; mad.lo.u32 %0, %0, 100, v; }"
      : "=r"(r.position));
}

// The lower half of the block sends to the upper half, which it must not
// outrun.
__global__ void barriers(Record *out) {
  __shared__ unsigned mailbox[THREADS];
  __shared__ uint64_t object;
  unsigned t = threadIdx.x, at = __cvta_generic_to_shared(&object);
  Record &r = out[t];
  for (int round = 0; round < ROUNDS; round++) {
    if (t < THREADS / 2) {
      mailbox[t] = t + round;
      asm volatile("bar.arrive 1, %0; bar.sync 2, %0;" ::"n"(THREADS)
                   : "memory");
    } else {
      asm volatile("barrier.sync 1, %0;" ::"r"(THREADS) : "memory");
      r.received = 10 * r.received + mailbox[THREADS - 1 - t];
      asm volatile("bar.arrive 2, %0;" ::"n"(THREADS) : "memory");
    }
  }
  asm volatile(
      "{ .reg .pred p; setp.lt.u32 p, %1, 70; bar.red.popc.u32 %0, %2, 64, p; }"
      : "=r"(r.counted)
      : "r"(t), "r"(3 + t / 64));
  if (t == 0)
    asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(at),
                 "n"(THREADS + 2)
                 : "memory");
  asm volatile("{ .reg .pred p; setp.lt.u32 p, %1, 1000; bar.red.and.pred p, "
               "0, p; selp.u32 %0, 1, 0, p; }"
               : "=r"(r.all)
               : "r"(t)
               : "memory");
  if (t == 0)
    asm volatile("{ .reg .b64 state; "
                 "mbarrier.arrive_drop.noComplete.shared.b64 state, [%1], 2;"
                 "mbarrier.pending_count.b64 %0, state; }"
                 : "=r"(r.pending)
                 : "r"(at)
                 : "memory");
  __syncthreads();
  for (int round = 0; round < ROUNDS; round++) {
    mailbox[t] = t + round;
    asm volatile(
        "{ .reg .b64 state; .reg .pred p; mbarrier.arrive.shared.b64 state, "
        "[%0];"
        "wait: mbarrier.test_wait.shared.b64 p, [%0], state; @!p bra wait; }" ::
            "r"(at)
        : "memory");
    r.phased += mailbox[THREADS - 1 - t];
    asm volatile(
        "{ .reg .pred p; cp.async.mbarrier.arrive.noinc.shared.b64 [%0];"
        "wait: mbarrier.test_wait.parity.shared.b64 p, [%0], 1; @!p bra wait; "
        "}" ::"r"(at)
        : "memory");
  }
}

int main() {
  Record *out = shared<Record>(THREADS);
  flow<<<1, THREADS>>>(out);
  warps<<<1, THREADS>>>(out);
  barriers<<<1, THREADS>>>(out);
  finishKernels();
  for (unsigned t = 0; t < THREADS; t++) {
    const Record &r = out[t];
    unsigned lane = t % 32, warp = t / 32, carry = t >= 64,
             peer = THREADS - 1 - t;
    EXPECT(t, r.sum[0], t - 64);
    EXPECT(t, r.sum[1], ~0u - t % 2 + carry);
    EXPECT(t, r.sum[2], 7 + (carry && t % 2 == 0));
    EXPECT(t, r.looped, t * (t + 1) / 2);
    EXPECT(t, r.chosen, 10 + t % 3 * 10);
    EXPECT(t, r.skipped, t % 2 == 0);
    EXPECT(t, r.shadowed, 1);
    EXPECT(t, r.input, 2 * t + 5);
    EXPECT(t, r.variable, 3 * t + 1);
    EXPECT(t, r.passed, t + 100);
    EXPECT(t, r.called, 9 * t);
    EXPECT(t, r.alive, t < 100);

    EXPECT(t, r.up, t % 8 >= 3 ? t - 3 : t);
    EXPECT(t, r.upValid, t % 8 >= 3);
    EXPECT(t, r.butterfly, t ^ 5);
    EXPECT(t, r.indexed, t / 16 * 16 + t * 7 % 16);
    EXPECT(t, r.ballot, warp == 0 ? 0 : warp == 1 ? ~0xffu : ~0u);
    EXPECT(t, r.votes, warp == 0 ? 7 : warp == 1 ? 2 : 4);
    EXPECT(t, r.matched, 0x11111111u << t % 4);
    EXPECT(t, r.reduced, t % 2 ? 9 - 32 * warp : 0);
    EXPECT(t, r.masks, ~0u << lane);
    EXPECT(t, r.position, 100 * THREADS + warp);

    EXPECT(t, r.received, t < THREADS / 2 ? 0 : 111 * peer + 12);
    EXPECT(t, r.counted, t < 64 ? 64 : 6);
    EXPECT(t, r.all, 1);
    EXPECT(t, r.pending, t ? 0 : THREADS + 2);
    EXPECT(t, r.phased, 3 * peer + 3);
  }
  return verdict();
}
