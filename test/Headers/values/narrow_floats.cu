// Half, bfloat16, fp8 and fp4 on the device, against MPFR. Results are compared
// as floats. test/Headers/nvidia compares the host's versions with NVIDIA's.
// FLAGS: -lmpfr
#include "Inputs/reals.h"

#include <cuda_fp4.h>

constexpr Format Half = {11, -23, 16}, BFloat16 = {8, -132, 128};
// One binade too large, so that saturation can be applied afterwards.
constexpr Format E4M3 = {4, -8, 10}, E5M2 = {3, -15, 17}, E2M1 = {2, 0, 4};

using Long = long long;
using ULong = unsigned long long;

#ifndef __CUDA_ARCH__
double clampTo(double Limit, double X) {
  return fabs(X) > Limit ? copysign(Limit, X) : X;
}
double saturate(double X) { return X > 1 ? 1 : X > 0 ? X : 0; }

/// Within one place of the exact result, or \p Share of it.
void expectNear(Results &R, const char *What, Format Of, const Real &Exact,
                double Share = 0) {
  double Got = R.take<float>(), Low = rounded(Of, MPFR_RNDD, mpfr_set, Exact),
         High = rounded(Of, MPFR_RNDU, mpfr_set, Exact);
  if (Got != Low && Got != High && !(Got != Got && Low != Low) &&
      !(fabs(Got - Low) <= Share * fabs(Low)))
    fail(R, What, Got, Exact.get());
}
#endif

#define AS(expression, reference) CASE(float, float(expression), reference)
#define NEAREST(function, ...) rounded(Of, MPFR_RNDN, function, __VA_ARGS__)
// A pair's second element is what is checked; the first gets other operands.
#define BOTH(one, pair, reference)                                             \
  AS(one, reference)                                                           \
  AS((pair).y, reference)

#define CONVERSIONS(name, suffix, mode)                                        \
  AS(__float2##name##_##suffix(X), rounded(Of, mode, mpfr_set, float(X)))      \
  INTEGER(name, short, short, suffix, mode, 0)                                 \
  INTEGER(name, int, int, suffix, mode, 0)                                     \
  INTEGER(name, ll, Long, suffix, mode, 0x1p63)
#define INTEGER(name, word, I, suffix, mode, nan)                              \
  AS(__##word##2##name##_##suffix(N), rounded(Of, mode, mpfr_set, I(N)))       \
  AS(__u##word##2##name##_##suffix(N),                                         \
     rounded(Of, mode, mpfr_set, std::make_unsigned_t<I>(N)))                  \
  CASE(I, __##name##2##word##_##suffix(A), toInteger<I>(a, mode, -nan))        \
  CASE(std::make_unsigned_t<I>, __##name##2u##word##_##suffix(A),              \
       toInteger<std::make_unsigned_t<I>>(a, mode, nan))

// The functions whose names hold the type's.
#define NAMED(name, Two)                                                       \
  CONVERSIONS(name, rn, MPFR_RNDN)                                             \
  CONVERSIONS(name, rz, MPFR_RNDZ)                                             \
  CONVERSIONS(name, ru, MPFR_RNDU)                                             \
  CONVERSIONS(name, rd, MPFR_RNDD)                                             \
  AS(__double2##name(X), NEAREST(mpfr_set, X))                                 \
  AS(__float2##name(X), NEAREST(mpfr_set, float(X)))                           \
  CASE(float, __##name##2float(A), a)                                          \
  AS(__ushort_as_##name(__##name##_as_short(A) ^ 0x8000), -a)                  \
  AS(__float2##name##2_rn(X).y, NEAREST(mpfr_set, float(X)))                   \
  AS(__floats2##name##2_rn(0, X).y, NEAREST(mpfr_set, float(X)))               \
  AS(__float22##name##2_rn(make_float2(X, 0)).x, NEAREST(mpfr_set, float(X)))  \
  AS(__##name##22float2(make_##name##2(A, B)).y, b)                            \
  AS(__low2float(__halves2##name##2(A, B)), a)                                 \
  AS(__high2float(__##name##2##name##2(A)), a)                                 \
  AS(__low2##name(Two(A, B)), a)                                               \
  AS(__high2##name(Two(A, B)), b)                                              \
  AS(__low2##name##2({A, B}).y, a)                                             \
  AS(__high2##name##2({A, B}).x, b)                                            \
  AS(__lows2##name##2({A, A}, {B, A}).y, b)                                    \
  AS(__highs2##name##2({B, A}, {B, B}).x, a)                                   \
  AS(__lowhigh2highlow(Two(A, B)).x, b)

struct Conversions {
  static CASES void cases(Results &R, Tuple<double> In) {
    auto [X, Y, Z, W, N] = In;
#define FOR_TYPE(name, One, Two, format)                                       \
  {                                                                            \
    [[maybe_unused]] Format Of = format;                                       \
    One A = X, B = Y;                                                          \
    [[maybe_unused]] float a = A, b = B;                                       \
    NAMED(name, Two)                                                           \
  }
    FOR_TYPE(half, __half, __half2, Half)
    FOR_TYPE(bfloat16, __nv_bfloat16, __nv_bfloat162, BFloat16)

#define TINY(type, format, limit)                                              \
  AS(type(X), clampTo(limit, rounded(format, MPFR_RNDN, mpfr_set, X)))         \
  AS(type(float(X)),                                                           \
     clampTo(limit, rounded(format, MPFR_RNDN, mpfr_set, float(X))))
    TINY(__nv_fp8_e4m3, E4M3, 448)
    TINY(__nv_fp8_e5m2, E5M2, 57344)
    AS(__nv_fp4_e2m1(X),
       X != X ? 6 : clampTo(6, rounded(E2M1, MPFR_RNDN, mpfr_set, X)))
    // The rest must agree with the host.
#define SAME(...) CASE(int, int(__VA_ARGS__), __VA_ARGS__)
    SAME(__nv_cvt_float_to_fp8(X, __NV_NOSAT, __NV_E4M3))
    SAME(__nv_cvt_float_to_fp8(X, __NV_NOSAT, __NV_E5M2))
    SAME(__nv_cvt_fp8_to_halfraw(N, __NV_E4M3).x)
    SAME(__nv_cvt_fp8_to_halfraw(N, __NV_E5M2).x)
    SAME(__nv_fp8x4_e4m3(make_float4(X, Y, Z, W)).__x)
    SAME(__nv_cvt_e8m0_to_bf16raw(__nv_fp8_e8m0(X).__x).x)
  }
};

template <typename One, typename Two> struct Arithmetic {
  static CASES void cases(Results &R, Tuple<float> In) {
    [[maybe_unused]] Format Of = std::is_same_v<One, __half> ? Half : BFloat16;
    One A = In.X, B = In.Y, C = In.Z;
    Two A2(C, A), B2(A, B), C2(B, C);
    [[maybe_unused]] float a = A, b = B, c = C;

#define OPERATION(name, op)                                                    \
  BOTH(__h##name(A, B), __h##name##2(A2, B2), NEAREST(mpfr_##name, a, b))      \
  BOTH(A op B, A2 op B2, NEAREST(mpfr_##name, a, b))                           \
  BOTH(__h##name##_sat(A, B), __h##name##2_sat(A2, B2),                        \
       saturate(NEAREST(mpfr_##name, a, b)))
    OPERATION(add, +)
    OPERATION(sub, -)
    OPERATION(mul, *)
    BOTH(__hdiv(A, B), __h2div(A2, B2), NEAREST(mpfr_div, a, b))
    BOTH(__hadd_rn(__hmul_rn(A, B), C), __hadd2_rn(__hmul2_rn(A2, B2), C2),
         NEAREST(mpfr_add, NEAREST(mpfr_mul, a, b), c))
    BOTH(__hfma(A, B, C), __hfma2(A2, B2, C2), NEAREST(mpfr_fma, a, b, c))
    BOTH(__hfma_sat(A, B, C), __hfma2_sat(A2, B2, C2),
         saturate(NEAREST(mpfr_fma, a, b, c)))
    BOTH(__hfma_relu(A, B, C), __hfma2_relu(A2, B2, C2),
         NEAREST(mpfr_fma, a, b, c) <= 0 ? 0 : NEAREST(mpfr_fma, a, b, c))
    AS(__hcmadd(A2, B2, C2).x,
       NEAREST(mpfr_fma, -a, b, NEAREST(mpfr_fma, c, a, b)))
    BOTH(__hneg(A), __hneg2(A2), -a)
    BOTH(__habs(A), __habs2(A2), fabs(a))
    BOTH(__hmax(A, B), __hmax2(A2, B2), NEAREST(mpfr_max, a, b))
    BOTH(__hmin(A, B), __hmin2(A2, B2), NEAREST(mpfr_min, a, b))
    BOTH(__hmax_nan(A, B), __hmax2_nan(A2, B2),
         isunordered(a, b) ? NAN : NEAREST(mpfr_max, a, b))
    BOTH(__hisnan(A), __hisnan2(A2), isnan(a))
    CASE(int, __hisinf(A), isinf(a) ? copysign(1, a) : 0)

#define COMPARISON(name, holds)                                                \
  BOTH(__h##name(A, B), __h##name##2(A2, B2), holds(a, b))                     \
  CASE(bool, __hb##name##2(A2, B2), holds(a, b) && holds(c, a))                \
  CASE(unsigned, __h##name##2_mask(A2, B2),                                    \
       holds(a, b) * 0xffff0000u + holds(c, a) * 0xffff)
#define COMPARISONS(name, holds)                                               \
  COMPARISON(name, holds)                                                      \
  COMPARISON(name##u, [](float x, float y) {                                   \
    return holds(x, y) || isunordered(x, y);                                   \
  })
    COMPARISONS(eq, std::equal_to<>())
    COMPARISONS(ne, islessgreater)
    COMPARISONS(lt, isless)
    COMPARISONS(le, islessequal)
    COMPARISONS(gt, isgreater)
    COMPARISONS(ge, isgreaterequal)

#define FUNCTION(name, ...)                                                    \
  ON_DEVICE(float, float(h##name(A)),                                          \
            expectNear(R, "h" #name, Of, __VA_ARGS__))                         \
  ON_DEVICE(float, float(h2##name({A, A}).y),                                  \
            expectNear(R, "h2" #name, Of, __VA_ARGS__))
#define UNARY(name) FUNCTION(name, real(mpfr_##name, a))
    UNARY(exp)
    UNARY(exp2)
    UNARY(exp10)
    UNARY(log)
    UNARY(log2)
    UNARY(log10)
    UNARY(sin)
    UNARY(cos)
    UNARY(tanh)
    UNARY(sqrt)
    FUNCTION(tanh_approx, real(mpfr_tanh, a), 0x1p-8)
    FUNCTION(rcp, Real(1) / Real(a))
    FUNCTION(rsqrt, Real(1) / real(mpfr_sqrt, a))
    FUNCTION(ceil, ceil(a))
    FUNCTION(floor, floor(a))
    FUNCTION(rint, rint(a))
    FUNCTION(trunc, trunc(a))
  }
};

int main(int Count, char **Arguments) {
  int Samples = samples(400, Count, Arguments);
  run<Conversions>(tuples<double>(Samples), 160);
  std::vector<Tuple<float>> Inputs = tuples<float>(Samples);
  // A product on a tie, which an addend far below a float's digits decides.
  Inputs.push_back({1.0625, 1.0625, 0x1p-100});
  run<Arithmetic<__half, __half2>>(Inputs, 160);
  run<Arithmetic<__nv_bfloat16, __nv_bfloat162>>(Inputs, 160);
  return finish();
}
