// Checks PTX's floating-point arithmetic, comparisons and conversions.
// FLAGS: -std=c++17 --offload-arch=sm_89
#include "Inputs/ptx_cases.h"
#include <fenv.h>
#include <math.h>
#include <string.h>

typedef long double real;

struct Format {
  int exponentBits, fractionBits;

  int bias() const { return (1 << (exponentBits - 1)) - 1; }
  real spacing(real v) const {
    return ldexpl(1, (v && ilogbl(v) > -bias() ? ilogbl(v) : 1 - bias()) -
                         fractionBits);
  }
  // E4M3 has numbers where the others have infinities.
  real largest() const {
    return exponentBits == 4 ? 448
                             : ldexpl(2 - ldexpl(1, -fractionBits), bias());
  }

  real operator()(u64 bits) const {
    int top = (1 << exponentBits) - 1, exponent = bits >> fractionBits & top;
    u64 one = 1ull << fractionBits, fraction = bits % one;
    real v = ldexpl(exponent ? one + fraction : 2 * fraction,
                    exponent - bias() - fractionBits);
    if (v > largest())
      v = fraction ? NAN : INFINITY;
    return bits >> (exponentBits + fractionBits) & 1 ? -v : v;
  }

  real round(real v, real (*toInteger)(real) = nearbyintl) const {
    if (!isfinite(v))
      return v;
    real rounded = toInteger(v / spacing(v)) * spacing(v);
    if (fabsl(rounded) <= largest())
      return rounded;
    return copysignl(toInteger(copysignl(0.75, v)) ? INFINITY : largest(), v);
  }

  real flush(real v) const {
    return fabsl(v) < ldexpl(1, 1 - bias()) ? copysignl(0, v) : v;
  }
  real finite(real v) const {
    return fabsl(v) > largest() ? copysignl(largest(), v) : v;
  }
};

static const Format f16{5, 10}, bf16{8, 7}, tf32{8, 10}, f32{8, 23},
    f64{11, 52}, e4m3{4, 3}, e5m2{5, 2};

static void expectNear(const char *what, int index, const Format &format,
                       u64 bits, real want, real ulps, real absolute = 0) {
  real got = format(bits);
  want = ulps && fabsl(want) <= format.largest() ? want : format.round(want);
  bool same =
      isnan(got) ? isnan(want) : got == want && signbit(got) == signbit(want);
  bool near = ulps && isfinite(want) &&
              fabsl(got - want) <= ulps * format.spacing(want) + absolute;
  if (!same && !near && ++failures < 40)
    printf("%s [%d]: got %La, want %La\n", what, index, got, want);
}

/// Evaluates with the processor's own rounding mode.
template <typename T, typename F>
real directed(int mode, F f, volatile T l, volatile T r = 0,
              volatile T third = 0) {
  fesetround(mode);
  volatile T result = f(l, r, third);
  fesetround(FE_TONEAREST);
  return result;
}

static real unit(real v) { return v > 0 ? fminl(v, 1) : 0; }
static real relu(real v) { return v <= 0 ? 0 : v; }
static real least(real l, real r) {
  return l == r && signbit(r) ? r : l == r ? l : fminl(l, r);
}
static real most(real l, real r) { return -least(-l, -r); }

static u64 toInteger(real v, real lowest, real highest, u64 ifNaN = 0) {
  if (isnan(v))
    return ifNaN;
  v = fminl(fmaxl(v, lowest), highest);
  return v < 0 ? s64(v) : u64(v);
}

#define NEAR(text, copy, format, ...)                                          \
  CASE(text, copy, expectNear(what, index, format, got, __VA_ARGS__))
#define F32(text, ...) NEAR(text, FROM_D, f32, __VA_ARGS__, 0)
#define F64(text, ...) NEAR(text, FROM_WIDE, f64, __VA_ARGS__, 0)
#define HALF(format, text, ...) NEAR(text, FROM_H, format, __VA_ARGS__, 0)
/// Checks both elements of d, where the expression has i for the element's
/// shift.
#define PAIR(format, ulps, text, ...)                                          \
  CASE(text, FROM_D,                                                           \
       for (int i = 0; i < 32; i += 16)                                        \
           expectNear(what, index, format, got >> i, __VA_ARGS__, ulps))
#define BYTES(format, text, ...)                                               \
  CASE(text, FROM_H,                                                           \
       for (int i = 0; i < 16; i += 8)                                         \
           expectNear(what, index, format, got >> i, __VA_ARGS__, 0))
#define IN32(mode, expression)                                                 \
  directed<float>(                                                             \
      mode, [](float l, float r, float s) { return expression; }, fa, fb, fc)
#define IN64(mode, expression)                                                 \
  directed<double>(                                                            \
      mode, [](double l, double r, double s) { return expression; }, fA, fB,   \
      fC)

// clang-format off
__host__ __device__ void cases(int index, Operands in, u64 *result) {
  BEGIN_CASES
#ifndef __CUDA_ARCH__
  real fa = f32(a), fb = f32(b), fc = f32(c), fA = f64(A), fB = f64(B), fC = f64(C);
  // An operand at which it makes no difference whether subnormals are flushed.
  real tame = f32(a & 0x81ffffff | 0x40000000);
#endif
#define TAME "lop3.b32 t, a, 0x81ffffff, 0x40000000, 0xea;"
  F32("add.f32 d, a, b", float(fa) + float(fb))
  F32("add.rm.f32 d, a, b", IN32(FE_DOWNWARD, l + r))
  F32("sub.rp.f32 d, a, b", IN32(FE_UPWARD, l - r))
  F32("mul.rz.f32 d, a, b", IN32(FE_TOWARDZERO, l * r))
  F32("mul.rn.f32 t, a, b; add.rn.f32 d, t, c", f32.round(fa * fb) + fc)
  F32("add.ftz.f32 d, a, b", f32.flush(float(f32.flush(fa)) + float(f32.flush(fb))))
  F32("mul.sat.f32 d, a, b", unit(fa * fb))
  F32("fma.rn.f32 d, a, b, c", fmaf(fa, fb, fc))
  F32("mad.rz.f32 d, a, b, c", IN32(FE_TOWARDZERO, fmaf(l, r, s)))
  F32("div.rn.f32 d, a, b", float(fa) / float(fb))
  F32("rcp.rp.f32 d, a", IN32(FE_UPWARD, 1 / l))
  F32("sqrt.rn.f32 d, a", sqrtf(fa))
  F32("sqrt.rm.f32 d, a", IN32(FE_DOWNWARD, sqrtf(l)))
  F32("add.f32 d, a, -1.5e0 * 2.0", float(fa) - 3)
  F32("mul.f32 d, a, 0f3F000000", fa / 2)
  F64("sub.f64 D, A, B", double(fA) - double(fB))
  F64("add.rp.f64 D, A, B", IN64(FE_UPWARD, l + r))
  F64("fma.rn.f64 D, A, B, C", fma(double(fA), double(fB), double(fC)))
  F64("rcp.rn.f64 D, A", 1 / double(fA))
  F64("copysign.f64 D, A, B", copysignl(fB, fA))
  F32("neg.f32 d, a", -fa)
  F32("abs.ftz.f32 d, a", fabsl(f32.flush(fa)))
  F32("min.f32 d, a, b", least(fa, fb))
  F64("max.f64 D, A, B", most(fA, fB))
  F32("max.NaN.f32 d, a, b", isunordered(fa, fb) ? NAN : most(fa, fb))
  F32("min.xorsign.abs.f32 d, a, b", copysignl(least(fabsl(fa), fabsl(fb)), s32(a ^ b)))

  NEAR("div.full.f32 d, a, b", FROM_D, f32, fa / fb, 2)
  NEAR(TAME "div.approx.ftz.f32 d, 3.0, t", FROM_D, f32, 3 / tame, 2)
  NEAR(TAME "rcp.approx.ftz.f32 d, t", FROM_D, f32, 1 / tame, 1)
  NEAR(TAME "rsqrt.approx.ftz.f32 d, t", FROM_D, f32, 1 / sqrtl(tame), 2)
  NEAR(TAME "sqrt.approx.ftz.f32 d, t", FROM_D, f32, sqrtl(tame), 2)
  NEAR(TAME "ex2.approx.ftz.f32 d, t", FROM_D, f32, exp2l(tame), 2)
  NEAR(TAME "lg2.approx.ftz.f32 d, t", FROM_D, f32, log2l(tame), 4)
  NEAR(TAME "mul.f32 t, t, 0.0625; sin.approx.f32 d, t", FROM_D, f32, sinl(tame / 16), 1, 0x1p-20)
  NEAR(TAME "mul.f32 t, t, 0.0625; cos.approx.f32 d, t", FROM_D, f32, cosl(tame / 16), 1, 0x1p-20)
  NEAR(TAME "mul.f32 t, t, 0.0625; tanh.approx.f32 d, t", FROM_D, f32, tanhl(tame / 16), 1 << 13)
  NEAR("ex2.approx.f32 d, a", FROM_D, f32, exp2l(fa), 2)
  NEAR("lg2.approx.f32 d, a", FROM_D, f32, log2l(fa), 4, 0x1p-22)
  NEAR("rsqrt.approx.f64 D, A", FROM_WIDE, f64, 1 / sqrtl(fA), 2)

  HALF(f16, "add.f16 h, x, y", f16(x) + f16(y))
  HALF(f16, "mul.ftz.sat.f16 h, x, y", unit(f16.flush(f16.round(f16.flush(f16(x)) * f16.flush(f16(y))))))
  HALF(f16, "fma.rn.relu.f16 h, x, y, z", relu(f16(x) * f16(y) + f16(z)))
  HALF(bf16, "fma.rn.bf16 h, x, y, z", bf16(x) * bf16(y) + bf16(z))
  HALF(bf16, "neg.bf16 h, x", -bf16(x))
  NEAR("ex2.approx.f16 h, x", FROM_H, f16, exp2l(f16(x)), 2)
  NEAR("tanh.approx.f16 h, x", FROM_H, f16, tanhl(f16(x)), 1, 0x1p-11)
  PAIR(f16, 0, "sub.rn.f16x2 d, a, b", f16(a >> i) - f16(b >> i))
  PAIR(f16, 0, "fma.rn.f16x2 d, a, b, c", f16(a >> i) * f16(b >> i) + f16(c >> i))
  PAIR(bf16, 0, "max.bf16x2 d, a, b", most(bf16(a >> i), bf16(b >> i)))
  PAIR(f16, 2, "ex2.approx.f16x2 d, a", exp2l(f16(a >> i)))
  CASE("tanh.approx.f16x2 d, a", FROM_D,
       for (int i = 0; i < 32; i += 16) expectNear(what, index, f16, got >> i, tanhl(f16(a >> i)), 1, 0x1p-11))

  PRED("setp.lt.f32 p, a, b", fa < fb)
  PRED("setp.ne.f64 p, A, B", fA < fB || fA > fB)
  PRED("setp.geu.f16 p, x, y", !(f16(x) < f16(y)))
  PRED("setp.nan.f32 p, a, b", isunordered(fa, fb))
  PRED("setp.eq.ftz.f32 p, a, 0.0", f32.flush(fa) == 0)
  PRED("setp.gt.f16x2 q|p, a, b", f16(a >> 16) > f16(b >> 16))
  PRED("testp.normal.f32 p, a", isfinite(fa) && f32.flush(fa) == fa)
  PRED("testp.infinite.f64 p, A", isinf(fA))
  PAIR(f16, 0, "set.le.f16x2.f16x2 d, a, b", f16(a >> i) <= f16(b >> i))
  R32("set.equ.u32.f16x2 d, a, b",
      (islessgreater(f16(a), f16(b)) ? 0 : 0xffff) | (islessgreater(f16(a >> 16), f16(b >> 16)) ? 0 : 0xffff0000))
  R32("slct.b32.f32 d, a, b, c", fc >= 0 ? a : b)

  R32("cvt.rni.s32.f32 d, a", toInteger(nearbyintl(fa), INT32_MIN, INT32_MAX))
  R32("cvt.rpi.u32.f64 d, A", toInteger(ceill(fA), 0, UINT32_MAX, 1u << 31))
  R64("cvt.rmi.s64.f32 D, a", toInteger(floorl(fa), INT64_MIN, INT64_MAX, 1ull << 63))
  R32("cvt.rzi.s8.f32 d, a", toInteger(truncl(fa), -128, 127))
  R16("cvt.rni.u16.f16 h, x", toInteger(nearbyintl(f16(x)), 0, 65535))
  F32("cvt.rn.f32.s32 d, a", s32(a))
  F32("cvt.rm.f32.s64 d, A", f32.round(s64(A), floorl))
  F64("cvt.rz.f64.u64 D, A", f64.round(A, truncl))
  HALF(f16, "cvt.rp.f16.u16 h, x", f16.round(x, ceill))
  F32("cvt.rn.f32.f64 d, A", fA)
  F32("cvt.rp.f32.f64 d, A", f32.round(fA, ceill))
  F64("cvt.f64.f16 D, x", f16(x))
  F32("cvt.f32.bf16 d, x", bf16(x))
  F32("cvt.rmi.f32.f32 d, a", floorl(fa))
  F32("cvt.sat.f32.f32 d, a", unit(fa))
  HALF(f16, "cvt.rn.f16.f64 h, A", fA)
  HALF(f16, "cvt.rz.f16.f32 h, a", f16.round(fa, truncl))
  HALF(f16, "cvt.rn.relu.satfinite.f16.f32 h, a", f16.finite(relu(fa)))
  HALF(bf16, "cvt.rn.bf16.f32 h, a", fa)
  PAIR(f16, 0, "cvt.rn.f16x2.f32 d, a, b", i ? fa : fb)
  PAIR(bf16, 0, "cvt.rz.relu.bf16x2.f32 d, a, b", bf16.round(relu(i ? fa : fb), truncl))
  F32("cvt.rna.tf32.f32 d, a", tf32.round(fa, roundl))
  BYTES(e4m3, "cvt.rn.satfinite.e4m3x2.f32 h, a, b", e4m3.finite(i ? fa : fb))
  BYTES(e5m2, "cvt.rn.satfinite.e5m2x2.f16x2 h, a", e5m2.finite(f16(a >> 2 * i)))
  PAIR(f16, 0, "cvt.rn.f16x2.e4m3x2 d, x", e4m3(x >> i / 2))
  END_CASES
}
// clang-format on

/// Special values, subnormals, halves, and numbers near 1 or anywhere.
static u64 makeOperand(int bits) {
  const Format &format = bits == 16 ? f16 : bits == 32 ? f32 : f64;
  u64 top = (1 << format.exponentBits) - 1,
      fraction = random64() % (1ull << format.fractionBits);
  u64 exponent = format.bias() + random64() % 12 - 4;
  switch (random64() % 8) {
  case 0:
    exponent = random64() % 2 * top;
    fraction *= random64() % 2;
    break;
  case 1:
    exponent = random64() % top;
    break;
  case 2:
    fraction &= 15ull << (format.fractionBits - 4);
  }
  return (random64() % 2 * (top + 1) | exponent) << format.fractionBits |
         fraction;
}

int main() { return testCases(makeOperand); }
