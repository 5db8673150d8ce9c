// Checks PTX's loads, stores, copies and atomics, in all state spaces.
#include "Inputs/check.h"

constexpr int THREADS = 64;

struct Loaded {
  unsigned wide[4], relaxed[4], copied[4], partial[4], ignored[2], narrow[2];
  unsigned flag, extended, roundTrip, local, declared, named, spaces;
};

struct Counters {
  unsigned long long wide, swapped;
  double real;
  unsigned sum, bits, wrapped, halves, shared;
  int least;
  float single;
  unsigned char flags[THREADS];
  uint4 stored[THREADS];
};

__device__ unsigned table[4] = {10, 20, 30, 40};

__global__ void move(const uint4 *in, Loaded *out, Counters *counters) {
  __shared__ uint4 tile[3][THREADS];
  unsigned t = threadIdx.x;
  Loaded r;
  asm volatile("ld.cg.global.v4.u32 {%0, %1, %2, %3}, [%4 + %5];"
               : "=r"(r.wide[0]), "=r"(r.wide[1]), "=r"(r.wide[2]),
                 "=r"(r.wide[3])
               : "l"(in + t + 1), "n"(-16));
  asm volatile("ld.acquire.gpu.v2.u64 {%0, %1}, [%2];"
               : "=l"(*(uint64_t *)r.relaxed),
                 "=l"(*(uint64_t *)(r.relaxed + 2))
               : "l"(in + t)
               : "memory");
  asm("ld.global.nc.L1::no_allocate.L2::128B.v2.u8 {%0, %1}, [%2 + 2];"
      : "=r"(r.narrow[0]), "=r"(r.narrow[1])
      : "l"(in + t));
  asm("{ .reg .b64 policy; createpolicy.fractional.L2::evict_last.b64 policy, "
      "1.0;"
      "prefetch.global.L2 [%1]; ld.global.L2::cache_hint.s16 %0, [%1], policy; "
      "}"
      : "=r"(r.extended)
      : "l"(in + t));
  asm volatile(
      "st.release.sys.global.u8 [%1], %2; ld.acquire.sys.global.u8 %0, [%1];"
      : "=r"(r.flag)
      : "l"(counters->flags + t), "r"(t + 0x180)
      : "memory");
  asm volatile(
      "st.volatile.v4.u32 [%0], {%1, 1, 2, %1};" ::"l"(counters->stored + t),
      "r"(t)
      : "memory");

  unsigned here = __cvta_generic_to_shared(&tile[0][t]), row = sizeof tile[0];
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(here),
               "l"(in));
  asm volatile("cp.async.commit_group; cp.async.wait_group 0;" ::: "memory");
  asm volatile(
      "cp.async.cg.shared.global.L2::64B [%0], [%1], 16, 16;" ::"r"(here),
      "l"(in + t));
  asm volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16, %2;" ::"r"(
                   here + row),
               "l"(in + t), "r"(t % 17));
  asm volatile(
      "{ .reg .pred odd; setp.ne.b32 odd, %2, 0; "
      "cp.async.cg.shared.global.L2::256B [%0], [%1], 16, odd; }" ::"r"(
          here + 2 * row),
      "l"(t % 2 ? nullptr : in + t), "r"(t % 2));
  asm volatile("cp.async.wait_all;" ::: "memory");
  __syncthreads();
  memcpy(r.copied, &tile[0][t ^ 33], 16);
  memcpy(r.partial, &tile[1][t], 16);
  asm volatile("ld.shared.v2.b32 {%0, %1}, [%2];"
               : "=r"(r.ignored[0]), "=r"(r.ignored[1])
               : "r"(here + 2 * row)
               : "memory");

  asm volatile("{ .reg .u64 wide; .reg .u32 narrow; cvta.to.shared.u64 wide, "
               "%1; cvt.u32.u64 narrow, wide;"
               "add.u32 narrow, narrow, 4; cvt.u64.u32 wide, narrow; "
               "cvta.shared.u64 wide, wide; ld.u32 %0, [wide + 4]; }"
               : "=r"(r.roundTrip)
               : "l"(&tile[0][t])
               : "memory");
  asm volatile("{ .local .align 4 .u32 spill[2]; .reg .u64 at; st.local.u32 "
               "[spill + 4], %1;"
               "mov.u64 at, spill; ld.local.u32 %0, [at + 4]; }"
               : "=r"(r.local)
               : "r"(t));
  asm volatile(
      "{ .shared .u32 board[64]; .reg .u32 at<2>; mov.u32 at0, board; "
      "mad.lo.u32 at1, %1, 4, at0;"
      "st.shared.u32 [at1], %1; bar.sync 0; ld.shared.u32 %0, board[63]; }"
      : "=r"(r.declared)
      : "r"(t));
  asm volatile("ld.global.u32 %0, [table + 8];" : "=r"(r.named));
  r.named += table[0];
  asm("{ .reg .pred p<4>; isspacep.shared p0, %1; isspacep.global p1, %1; "
      "isspacep.global p2, %2; isspacep.local p3, %2;"
      "selp.u32 %0, 1, 0, p0; @p1 or.b32 %0, %0, 2; @p2 or.b32 %0, %0, 4; @p3 "
      "or.b32 %0, %0, 8; }"
      : "=r"(r.spaces)
      : "l"(tile), "l"(in));
  out[t] = r;
}

__global__ void count(Counters *c) {
  __shared__ unsigned total;
  unsigned t = threadIdx.x, old;
  total = 0;
  __syncthreads();
  asm volatile("red.shared.add.u32 [%0], %1;" ::"r"(
                   unsigned(__cvta_generic_to_shared(&total))),
               "r"(t)
               : "memory");
  asm volatile("atom.relaxed.gpu.global.add.u32 %0, [%1], 1;"
               : "=r"(old)
               : "l"(&c->sum));
  asm volatile("red.release.sys.add.u64 [%0], %1;" ::"l"(&c->wide),
               "l"(uint64_t(old) << 32));
  asm volatile("atom.acq_rel.cta.xor.b32 _, [%0], %1;" ::"l"(&c->bits),
               "r"(t * t));
  asm volatile("red.inc.u32 [%0], 9; red.min.s32 [%1], %2;" ::"l"(&c->wrapped),
               "l"(&c->least), "r"(5 - t));
  asm volatile(
      "red.add.f32 [%0], 0.5; red.add.f64 [%1], 0.25;" ::"l"(&c->single),
      "l"(&c->real));
  asm volatile("red.add.noftz.f16x2 [%0], %1;" ::"l"(&c->halves),
               "r"(0x40003c00));
  unsigned long long seen = 0, expected;
  do {
    expected = seen;
    asm volatile("atom.cas.b64 %0, [%1], %2, %3;"
                 : "=l"(seen)
                 : "l"(&c->swapped), "l"(expected), "l"(expected + 3));
  } while (seen != expected);
  asm volatile("membar.gl; fence.acq_rel.cta; fence.sc.sys;" ::: "memory");
  __syncthreads();
  if (t == 0)
    asm volatile("atom.exch.b32 _, [%0], %1;" ::"l"(&c->shared), "r"(total));
}

int main() {
  uint4 *in = shared<uint4>(THREADS);
  Loaded *out = shared<Loaded>(THREADS);
  Counters *c = shared<Counters>();
  unsigned *words = &in->x;
  for (int i = 0; i < 4 * THREADS; i++)
    words[i] = random64();
  move<<<1, THREADS>>>(in, out, c);
  count<<<1, THREADS>>>(c);
  finishKernels();

  unsigned bits = 0;
  for (int t = 0; t < THREADS; t++) {
    const Loaded &r = out[t];
    for (int i = 0; i < 4; i++) {
      EXPECT(t, r.wide[i], words[4 * t + i]);
      EXPECT(t, r.relaxed[i], words[4 * t + i]);
      EXPECT(t, r.copied[i], words[4 * (t ^ 33) + i]);
    }
    for (int i = 0; i < 16; i++)
      EXPECT(t, ((uint8_t *)r.partial)[i],
             i < t % 17 ? ((uint8_t *)&in[t])[i] : 0);
    EXPECT(t, r.ignored[1], t % 2 ? 0 : in[t].y);
    EXPECT(t, r.narrow[1] << 8 | r.narrow[0], in[t].x >> 16);
    EXPECT(t, r.extended, unsigned(int16_t(in[t].x)));
    EXPECT(t, r.flag, t + 0x80);
    EXPECT(t, c->stored[t].x + c->stored[t].z + c->stored[t].w, 2 * t + 2);
    EXPECT(t, r.roundTrip, in[t].z);
    EXPECT(t, r.local, t);
    EXPECT(t, r.declared, 63);
    EXPECT(t, r.named, 40);
    EXPECT(t, r.spaces, 5);
    bits ^= t * t;
  }
  const uint64_t triangle = THREADS * (THREADS - 1) / 2;
  EXPECT(0, c->sum, THREADS);
  EXPECT(0, c->wide, triangle << 32);
  EXPECT(0, c->bits, bits);
  EXPECT(0, c->wrapped, THREADS % 10);
  EXPECT(0, c->least, 6 - THREADS);
  EXPECT(0, c->single == THREADS / 2 && c->real == THREADS / 4, true);
  EXPECT(0, c->halves, 0x58005400); // 128 and 64.
  EXPECT(0, c->swapped, 3 * THREADS);
  EXPECT(0, c->shared, triangle);
  return verdict();
}
