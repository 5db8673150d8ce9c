// Checks PTX's integer, logic and video instructions against the ISA.
// FLAGS: -std=c++17
#include "Inputs/ptx_cases.h"

typedef __int128 s128;
typedef unsigned __int128 u128;

static s128 least(s128 l, s128 r) { return l < r ? l : r; }
static s128 most(s128 l, s128 r) { return l > r ? l : r; }
static s128 distance(s128 l, s128 r) { return most(l, r) - least(l, r); }
static s128 clampS(s128 v, int bits) {
  return least(most(v, -(s128(1) << (bits - 1))), (s128(1) << (bits - 1)) - 1);
}
static s128 clampU(s128 v, int bits) {
  return least(most(v, 0), (s128(1) << bits) - 1);
}
static s64 partU(u32 word, int bits, int i) {
  return word >> bits * i & ((1ull << bits) - 1);
}
static s64 partS(u32 word, int bits, int i) {
  return s64(u64(partU(word, bits, i)) << (64 - bits)) >> (64 - bits);
}

/// The number whose bit i is f(i).
template <typename F> u64 bitwise(int width, F f) {
  u64 result = 0;
  for (int i = 0; i < width; i++)
    result |= u64(f(i) & 1) << i;
  return result;
}

static u64 extract(u64 v, u32 pos, u32 len, u32 width, bool isSigned) {
  pos &= 255, len &= 255;
  u64 sign = isSigned && len ? v >> u32(least(pos + len - 1, width - 1)) : 0;
  return bitwise(width, [&](u32 i) {
    return i < len && pos + i < width ? v >> (pos + i) : sign;
  });
}

static u64 insert(u64 field, u64 base, u32 pos, u32 len, int width) {
  pos &= 255, len &= 255;
  return bitwise(width, [&](u32 i) {
    return i >= pos && i < pos + len ? field >> (i - pos) : base >> i;
  });
}

static int highest(u64 v) { return v ? 63 - __builtin_clzll(v) : -1; }

static u32 nthBit(u32 mask, int base, int offset) {
  if (!offset)
    return mask >> base & 1 ? base : -1;
  for (int left = abs(offset); base >= 0 && base < 32;
       base += offset > 0 ? 1 : -1)
    if (mask >> base & 1 && !--left)
      return base;
  return -1;
}

static u32 lookUp(u32 a, u32 b, u32 c, int table) {
  return bitwise(32, [&](int i) {
    return table >> ((a >> i & 1) * 4 + (b >> i & 1) * 2 + (c >> i & 1));
  });
}

/// The result whose byte i is the byte that pick(i) selects.
template <typename F> u32 permute(u32 a, u32 b, F pick) {
  return bitwise(32, [&](int bit) {
    int selector = pick(bit / 8);
    return (u64(b) << 32 | a) >>
           ((selector & 7) * 8 + (selector & 8 ? 7 : bit % 8));
  });
}

template <typename F> u32 merged(int lanes, F f) {
  return bitwise(32, [&](int bit) {
    return u32(f(bit / (32 / lanes))) >> bit % (32 / lanes);
  });
}

template <typename F> u32 summed(int lanes, F f) {
  u32 sum = 0;
  for (int i = 0; i < lanes; i++)
    sum += f(i);
  return sum;
}

static s64 average(s64 sum) { return sum >= 0 ? (sum + 1) >> 1 : sum >> 1; }

#define EACH(expression) [=, a = a, b = b, c = c](int i) { return expression; }
#define LOP3(table) R32("lop3.b32 d, a, b, c, " #table, lookUp(a, b, c, table))

// clang-format off
__host__ __device__ void cases(int index, Operands in, u64 *result) {
  BEGIN_CASES
  R16("add.s16 h, x, y", x + y)
  R32("add.u32 d, a, b", a + b)
  R64("sub.u64 D, A, B", A - B)
  R32("add.sat.s32 d, a, b", clampS(s64(s32(a)) + s32(b), 32))
  R32("sub.sat.s32 d, a, b", clampS(s64(s32(a)) - s32(b), 32))
  R64("mul.lo.u64 D, A, B", A * B)
  R64("mul.hi.u64 D, A, B", u128(A) * B >> 64)
  R64("mul.hi.s64 D, A, B", s128(s64(A)) * s64(B) >> 64)
  R16("mul.hi.s16 h, x, y", s16(x) * s16(y) >> 16)
  R32("mul.wide.u16 d, x, y", u32(x) * y)
  R64("mad.wide.s32 D, a, b, C", s64(s32(a)) * s32(b) + C)
  R32("mad.lo.s32 d, a, b, c", a * b + c)
  R32("mad.hi.sat.s32 d, a, b, c", clampS((s64(s32(a)) * s32(b) >> 32) + s32(c), 32))
  R32("mul24.lo.s32 d, a, b", partS(a, 24, 0) * partS(b, 24, 0))
  R32("mad24.hi.u32 d, a, b, c", (partU(a, 24, 0) * partU(b, 24, 0) >> 16) + c)
  R32("sad.s32 d, a, b, c", distance(s32(a), s32(b)) + c)
  R16("sad.u16 h, x, y, z", distance(x, y) + z)
  R32("or.b32 t, b, 1; div.s32 d, a, t", s64(s32(a)) / s32(b | 1))
  R32("or.b32 t, b, 1; rem.u32 d, a, t", a % (b | 1))
  R16("or.b16 h, y, 1; rem.s16 h, x, h", s16(x) % s16(y | 1))
  R32("div.u32 t, a, b; setp.eq.u32 p, b, 0; selp.b32 d, 0, t, p", b ? a / b : 0)
  R64("abs.s64 D, A", distance(s64(A), 0))
  R16("neg.s16 h, x", -x)
  R32("min.s32 d, a, b", least(s32(a), s32(b)))
  R64("max.u64 D, A, B", most(A, B))
  R32("dp4a.u32.s32 d, a, b, c", c + summed(4, EACH(partU(a, 8, i) * partS(b, 8, i))))
  R32("dp2a.hi.s32.u32 d, a, b, c", c + summed(2, EACH(partS(a, 16, i) * partU(b, 8, i + 2))))

  // Carry chains.
  R64("add.cc.u64 T, A, B; addc.u64 D, C, 0", C + ((u128(A) + B) >> 64))
  R64("add.cc.u64 T, A, B; addc.cc.u64 T, C, B; addc.u64 D, 0, 0", (u128(C) + B + ((u128(A) + B) >> 64)) >> 64)
  R64("sub.cc.u64 T, A, B; subc.u64 D, C, 0", C - (A < B))
  R64("sub.cc.u64 T, C, B; subc.cc.u64 T, A, B; subc.u64 D, 0, 0", (s128(A) - B - (C < B)) >> 64)
  R64("mad.lo.cc.u64 T, A, B, C; madc.hi.u64 D, A, B, 0", (u128(A) * B + C) >> 64)
  R64("mad.lo.cc.u64 T, A, B, C; madc.hi.s64 D, A, B, 0", (u128(s128(s64(A)) * s64(B)) + C) >> 64)
  R64("mad.hi.cc.u64 T, A, B, C; madc.hi.cc.u64 T, A, C, B; addc.u64 D, T, 0",
      (u128(A) * C >> 64) + B + (((u128(A) * B >> 64) + C) >> 64) +
          (((u128(A) * C >> 64) + B + (((u128(A) * B >> 64) + C) >> 64)) >> 64))
  R32("add.cc.u32 t, a, b; madc.lo.u32 d, a, c, b", a * c + b + (a + b < a))
  // ptxas subtracts the complement of an addition's carry.
  R32("add.cc.u32 t, a, b; subc.u32 d, c, 0", c - !(a + b < a))

  // Logic and shifts.
  R64("or.b64 D, A, B", A | B)
  R64("xor.b64 D, A, B", A ^ B)
  R16("not.b16 h, x; and.b16 h, h, y", ~x & y)
  R32("cnot.b32 d, a", !a)
  LOP3(0x00) LOP3(0x1b) LOP3(0x96) LOP3(0xca) LOP3(0xe8) LOP3(0x7f) LOP3((0xf0 & 0xcc) | 0xaa)
  R64("shl.b64 D, A, b", b < 64 ? A << b : 0)
  R64("shr.b64 D, A, b", b < 64 ? A >> b : 0)
  R32("shr.s32 d, a, b", s32(a) >> least(b, 31))
  R16("shr.u16 h, x, b", b < 16 ? x >> b : 0)
  R32("shf.l.wrap.b32 d, a, b, c", (u64(b) << 32 | a) << c % 32 >> 32)
  R32("shf.l.clamp.b32 d, a, b, c", (u64(b) << 32 | a) << least(c, 32) >> 32)
  R32("shf.r.clamp.b32 d, a, b, c", (u64(b) << 32 | a) >> least(c, 32))

  // Bits and fields.
  R32("popc.b64 d, A", __builtin_popcountll(A))
  R32("clz.b64 d, A", 63 - highest(A))
  R32("clz.b32 d, a", 31 - highest(a))
  R64("brev.b64 D, A", bitwise(64, [A = A](int i) { return A >> (63 - i); }))
  R32("bfind.u32 d, a", highest(a))
  R32("bfind.s64 d, A", highest(s64(A) < 0 ? ~A : A))
  R32("bfind.shiftamt.u32 d, a", a ? 31 - highest(a) : -1)
  R32("and.b32 t, b, 31; shr.s32 d, c, 28; fns.b32 d, a, t, d", nthBit(a, b & 31, s32(c) >> 28))
  R32("bfe.u32 d, a, b, c", extract(a, b, c, 32, false))
  R32("bfe.s32 d, a, b, c", extract(a, b, c, 32, true))
  R64("bfe.s64 D, A, b, c", extract(A, b, c, 64, true))
  R32("bfi.b32 d, a, 0x5a5a5a5a, b, c", insert(a, 0x5a5a5a5a, b, c, 32))
  R64("bfi.b64 D, A, B, b, c", insert(A, B, b, c, 64))
  R32("szext.wrap.s32 d, a, b", extract(a, 0, b % 32, 32, true))
  R32("szext.clamp.u32 d, a, b", extract(a, 0, least(b, 32), 32, false))
  R32("bmsk.wrap.b32 d, a, b", insert(~0u, 0, a % 32, b % 32, 32))
  R32("bmsk.clamp.b32 d, a, b", insert(~0u, 0, least(a, 32), least(b, 32), 32))
  R32("prmt.b32 d, a, b, c", permute(a, b, EACH(c >> 4 * i)))
  R32("prmt.b32.f4e d, a, b, c", permute(a, b, EACH(c % 4 + i)))
  R32("prmt.b32.b4e d, a, b, c", permute(a, b, EACH((c % 4 - i) % 8)))
  R32("prmt.b32.rc8 d, a, b, c", permute(a, b, EACH(c % 4)))
  R32("prmt.b32.ecl d, a, b, c", permute(a, b, EACH(most(c % 4, i))))
  R32("prmt.b32.ecr d, a, b, c", permute(a, b, EACH(least(c % 4, i))))
  R32("prmt.b32.rc16 d, a, b, c", permute(a, b, EACH(c % 2 * 2 + i % 2)))

  // Comparison and selection.
  PRED("setp.ne.b32 p, a, b", a != b)
  PRED("setp.le.s16 p, x, y", s16(x) <= s16(y))
  PRED("setp.hi.u64 q|p, A, B", !(A > B))
  PRED("setp.lt.s32 q, a, 0; setp.ge.xor.u32 p, b, c, !q", (b >= c) ^ !(s32(a) < 0))
  PRED("setp.lt.u32 p, a, b; setp.lt.u32 q, b, c; or.pred p, p, q; not.pred p, p", !(a < b || b < c))
  R32("set.lt.u32.s64 d, A, B", s64(A) < s64(B) ? -1 : 0)
  R32("set.eq.f32.b16 d, x, y", x == y ? 0x3f800000 : 0)
  R64("slct.b64.s32 D, A, B, c", s32(c) >= 0 ? A : B)

  // Moves and conversions.
  R64("mov.u64 D, -2 * (3 + 010) << 1 | 0b1", -44 | 1)
  R64("mov.b64 D, {a, b}", u64(b) << 32 | a)
  R16("mov.b64 {_, _, h, _}, A", A >> 32)
  R32("{ .reg .v2 .b16 v; mov.b32 {v.y, v.x}, a; mov.b32 t, v; } mov.b32 d, t", a << 16 | a >> 16)
  R32("cvt.u32.u64 d, A", A)
  R64("cvt.u64.u32 D, a", a)
  R64("cvt.u64.s8 D, a", int8_t(a))
  R32("cvt.s8.u32 d, a", int8_t(a))
  R32("cvt.sat.s8.s32 d, a", clampS(s32(a), 8))
  R16("cvt.sat.u16.s64 h, A", clampU(s64(A), 16))
  R32("cvt.sat.s32.u32 d, a", clampS(a, 32))
  R64("cvt.sat.u64.s32 D, a", clampU(s32(a), 64))
  R32("cvt.pack.sat.s16.s32 d, a, b", u32(clampS(s32(a), 16)) << 16 | u16(clampS(s32(b), 16)))
  R32("cvt.pack.sat.u4.s32.b32 d, a, b, c", c << 8 | clampU(s32(a), 4) << 4 | clampU(s32(b), 4))

  // Video.
  R32("vadd.u32.u32.u32.add d, a, b, c", a + b + c)
  R32("vadd.s32.u32.s32.sat d, a, b.h1", clampS(a + partS(b, 16, 1), 32))
  R32("vsub.u32.s32.s32.sat d.b2, a.b0, b.b3, c", insert(clampU(partS(a, 8, 0) - partS(b, 8, 3), 8), c, 16, 8, 32))
  R32("vabsdiff.s32.s32.s32.max d, a.h0, b.h0, c", most(distance(partS(a, 16, 0), partS(b, 16, 0)), s32(c)))
  R32("vmin.s32.s32.s32.min d, a, b, c", least(least(s32(a), s32(b)), s32(c)))
  R32("vshr.u32.u32.u32.clamp.add d, a, b, c", (u64(a) >> least(b, 32)) + c)
  R32("vshl.u32.u32.u32.clamp.add d, a, b, c", (u64(a) << least(b, 32)) + c)
  R32("vshr.s32.s32.u32.wrap d, a, b", s32(a) >> b % 32)
  R32("vset.s32.u32.lt.add d, a, b, c", (s64(s32(a)) < s64(b)) + c)
  R32("vmad.s32.s32.u32.sat.shr15 d, -a, b.h0, c", clampS((s32(c) - s32(a) * partU(b, 16, 0)) >> 15, 32))
  R32("vmad.u32.u32.u32.po.shr7 d, a, b, c", (u64(a) * b + c + 1) >> 7)
  R32("vabsdiff4.u32.u32.u32.add d, a, b, c", c + summed(4, EACH(distance(partU(a, 8, i), partU(b, 8, i)))))
  R32("vadd4.s32.s32.u32.sat d, a, b, c", merged(4, EACH(clampS(partS(a, 8, i) + partU(b, 8, i), 8))))
  R32("vmax4.u32.u32.u32 d.b20, a.b0123, b.b4444, c",
      merged(4, EACH(i % 2 ? partU(c, 8, i) : most(partU(a, 8, 3 - i), partU(b, 8, 0)))))
  R32("vavrg2.s32.s32.s32 d, a, b, c", merged(2, EACH(average(partS(a, 16, i) + partS(b, 16, i)))))
  R32("vsub2.s32.s32.s32.add d.h1, a.h32, b.h10, c", c + partS(b, 16, 1) - partS(a, 16, 1))
  R32("vset2.u32.u32.ge d, a, b, c", merged(2, EACH(partU(a, 16, i) >= partU(b, 16, i))))
  END_CASES
}
// clang-format on

/// Mostly small counts, and numbers near where results wrap around.
static u64 makeOperand(int bits) {
  switch (random64() % 6) {
  case 0:
  case 1:
    return random64() % 40;
  case 2:
    return random64() % 3 - 1;
  case 3:
    return (1ull << (bits - 1)) + random64() % 3 - 1;
  default:
    return random64();
  }
}

int main() { return testCases(makeOperand); }
