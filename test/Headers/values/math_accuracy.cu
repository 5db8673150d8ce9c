// The Math API against MPFR, within the bounds of CUDA's programming guide: the
// distance in ulps from the correctly rounded result. Prints the largest seen.
// FLAGS: -lmpfr -ffp-contract=off
#include "Inputs/reals.h"

#ifndef __CUDA_ARCH__
const Real Pi = real(mpfr_acos, -1), Half = 0.5, One = 1, Two = 2;

template <typename T> long double ulpsApart(T A, T B) {
  auto Place = [](T X) {
    long long Bits = 0;
    T Size = fabs(X);
    memcpy(&Bits, &Size, sizeof(T));
    return X < 0 ? -(long double)Bits : Bits;
  };
  return fabsl(Place(A) - Place(B));
}

std::map<std::string, int> Worst[2];

/// An error within \p Absolute passes too.
template <typename T>
void expectNear(Results &R, const char *What, const Real &Exact, double Ulps,
                double Absolute = 0) {
  T Got = R.take<T>(), Want = rounded(FormatOf<T>, MPFR_RNDN, mpfr_set, Exact);
  if (Ulps == INFINITY || (Got != Got && Want != Want) ||
      (Absolute && fabs(Got - Want) <= Absolute))
    return;
  bool IsSpecial =
      Got != Got || Want != Want || mpfr_zero_p(Exact) || mpfr_inf_p(Exact);
  if (IsSpecial ? memcmp(&Got, &Want, sizeof(T)) : ulpsApart(Got, Want) > Ulps)
    fail(R, What, Got, Want);
  int &Largest = Worst[sizeof(T) == 8][What];
  Largest =
      IsSpecial ? Largest : fminl(fmaxl(Largest, ulpsApart(Got, Want)), 999);
}

/// Solves erfc(x) = Y, or else erf(x) = Y, by Newton's method.
Real inverse(bool OfErfc, const Real &Y) {
  Real Rest = OfErfc ? Y : One - Y, Erf = OfErfc ? One - Y : Y;
  if (!(Rest.get() >= 0 && (Two - Rest).get() >= 0))
    return NAN;
  if (Erf.get() < 0)
    return real(mpfr_neg, OfErfc ? inverse(true, Two - Y)
                                 : inverse(false, real(mpfr_neg, Y)));
  if (mpfr_zero_p(Rest) || mpfr_zero_p(Erf))
    return mpfr_zero_p(Rest) ? Real(INFINITY) : Erf;
  bool IsTail = Rest.get() < 0.5;
  long double Low = 0, High = 28;
  for (int I = 0; IsTail && I < 50; ++I)
    (erfcl((Low + High) / 2) > Rest.get() ? Low : High) = (Low + High) / 2;
  Real X = Low;
  for (int I = 0; I < (IsTail ? 1 : 6); ++I)
    X = X + (IsTail ? real(mpfr_erfc, X) - Rest : Erf - real(mpfr_erf, X)) *
                real(mpfr_exp, X * X) * real(mpfr_sqrt, Pi) * Half;
  return X;
}

Real scaledErfc(double X) {
  if (X > 1e4)
    return Real(1 - 0.5L / X / X + 0.75L / X / X / X / X) /
           (Real(X) * real(mpfr_sqrt, Pi));
  return real(mpfr_exp, Real(X) * Real(X)) * real(mpfr_erfc, X);
}

Real besselI(int Order, double X) {
  if (!(fabs(X) < 800))
    return (Order ? X : fabs(X)) * INFINITY;
  Real Term = Order ? X / 2.0L : 1, Sum = Term,
       Square = Real(X) * Real(X / 4.0L);
  for (int K = 1; K < 40 + fabs(X); ++K) {
    Term = Term * Square / Real(K * (K + Order));
    Sum = Sum + Term;
  }
  return Sum;
}

Real length(std::initializer_list<double> Values) {
  Real Result;
  for (double X : Values)
    Result = real(mpfr_hypot, Result, X);
  return Result;
}

Real withOrder(decltype(mpfr_jn) *F, int Order, double X) {
  Real Result;
  F(Result, Order, Real(X), MPFR_RNDN);
  return Result;
}
#endif

// NEAR gives the bounds for float and for double, and perhaps an absolute one.
#define NEAR(expression, exact, single, double, ...)                           \
  ON_DEVICE(T, expression,                                                     \
            expectNear<T>(R, #expression, exact,                               \
                          sizeof(T) == 4 ? single : double, ##__VA_ARGS__))
/// The function of that name for T: sinf or sin.
#define F(name, ...) BY_TYPE(name##f(__VA_ARGS__), name(__VA_ARGS__))
#define BY_TYPE(single, double)                                                \
  [&] {                                                                        \
    if constexpr (sizeof(T) == 4)                                              \
      return single;                                                           \
    else                                                                       \
      return double;                                                           \
  }()
#define UNARY(name, single, double)                                            \
  NEAR(F(name, X), real(mpfr_##name, X), single, double)
#define BINARY(name, single, double)                                           \
  NEAR(F(name, X, Y), real(mpfr_##name, X, Y), single, double)

template <typename T> struct Accurate {
  static CASES void cases(Results &R, Tuple<T> In) {
    T X = In.X, Y = In.Y, Z = In.Z, W = In.W, S, C, All[] = {X, Y, Z, W, 1};
    UNARY(acos, 2, 2)
    UNARY(asin, 2, 2)
    UNARY(atan, 2, 2)
    BINARY(atan2, 3, 2)
    UNARY(acosh, 4, 3)
    UNARY(asinh, 3, 3)
    UNARY(atanh, 3, 2)
    UNARY(cos, 2, 2)
    UNARY(sin, 2, 2)
    UNARY(tan, 4, 2)
    UNARY(cosh, 2, 1)
    UNARY(sinh, 3, 2)
    UNARY(tanh, 2, 1)
    UNARY(cospi, 1, 2)
    UNARY(sinpi, 1, 2)
    UNARY(exp, 2, 1)
    UNARY(exp2, 2, 1)
    UNARY(exp10, 2, 1)
    UNARY(expm1, 1, 1)
    UNARY(log, 1, 1)
    UNARY(log2, 1, 1)
    UNARY(log10, 2, 1)
    UNARY(log1p, 1, 1)
    UNARY(sqrt, 0, 0)
    UNARY(cbrt, 1, 1)
    BINARY(pow, 4, 2)
    BINARY(hypot, 3, 2)
    UNARY(erf, 2, 2)
    UNARY(erfc, 4, 5)
    BINARY(fmod, 0, 0)
    BINARY(remainder, 0, 0)
    NEAR(F(pow, X, 3), real(mpfr_pow, X, 3), 4, 2)
    NEAR((F(sincos, X, &S, &C), S), real(mpfr_sin, X), 2, 2)
    NEAR(C, real(mpfr_cos, X), 2, 2)
    NEAR((F(sincospi, X, &S, &C), S), real(mpfr_sinpi, X), 1, 2)
    NEAR(+C, real(mpfr_cospi, X), 1, 2)
    NEAR(F(rsqrt, X), One / real(mpfr_sqrt, X), 2, 1)
    NEAR(F(rcbrt, X), One / real(mpfr_cbrt, X), 1, 1)
    NEAR(F(rhypot, X, Y), One / length({X, Y}), 2, 1)
    NEAR(F(norm3d, X, Y, Z), length({X, Y, Z}), 3, 2)
    NEAR(F(rnorm3d, X, Y, Z), One / length({X, Y, Z}), 2, 1)
    NEAR(F(norm4d, X, Y, Z, W), length({X, Y, Z, W}), 3, 2)
    NEAR(F(rnorm4d, X, Y, Z, W), One / length({X, Y, Z, W}), 2, 1)
    NEAR(F(norm, 5, All), length({X, Y, Z, W, 1}), 3, 2)
    NEAR(F(rnorm, 5, All), One / length({X, Y, Z, W, 1}), 2, 1)
    NEAR(F(erfinv, X), inverse(false, X), 2, 5)
    NEAR(F(erfcinv, X), inverse(true, X), 4, 6)
    NEAR(F(erfcx, X), X == -INFINITY ? Real(-X) : scaledErfc(X), 4, 4)
    NEAR(F(normcdf, X), Half * real(mpfr_erfc, Real(-X) / real(mpfr_sqrt, 2)),
         5, 5)
    NEAR(F(normcdfinv, X),
         Real() - real(mpfr_sqrt, 2) * inverse(true, 2.0L * X), 5, 8)
    NEAR(F(tgamma, X), real(mpfr_gamma, X), 5, 10)
    NEAR(F(lgamma, X),
         real(
             [](auto &Out, const Real &In, auto Mode) {
               int Sign;
               mpfr_lgamma(Out, &Sign, In, Mode);
             },
             X),
         6, 4,
         X > (sizeof(T) == 4 ? -10.001 : -23.0001) && X < -2.2637
             ? 100 * std::numeric_limits<T>::epsilon()
             : 0)
    NEAR(F(cyl_bessel_i0, X), besselI(0, X), 6, 6)
    NEAR(F(cyl_bessel_i1, X), besselI(1, X), 6, 6)

    [[maybe_unused]] double Far = sizeof(T) == 4 ? 2.2e-6 : 5e-12;
#define BESSEL(name)                                                           \
  NEAR(F(name, X), real(mpfr_##name, X), 9, 7, fabs(X) < 8 ? 0 : Far)
    BESSEL(j0)
    BESSEL(j1)
    BESSEL(y0)
    BESSEL(y1)
    int Order = In.N & 15;
    NEAR(F(jn, Order, X), withOrder(mpfr_jn, Order, X), 9, 7, Far)
    NEAR(F(yn, Order, X), withOrder(mpfr_yn, Order, X), 9 + 2.5 * Order,
         7 + 2.5 * Order, X < Order ? 0 : Far)
  }
};

/// The functions without rounding error, against the host's C library.
template <typename T> struct Exact {
  static CASES void cases(Results &R, Tuple<T> In) {
    T X = In.X, Y = In.Y, Z = In.Z, Whole;
    int N = In.N % 2200, Part;
#define SAME(type, ...) CASE(type, (__VA_ARGS__), (__VA_ARGS__))
    SAME(T, F(ceil, X))
    SAME(T, F(floor, X))
    SAME(T, F(trunc, X))
    SAME(T, F(round, X))
    SAME(T, F(rint, X))
    SAME(T, F(nearbyint, X))
    SAME(T, F(fabs, X))
    SAME(T, F(copysign, X, Y))
    SAME(T, F(fdim, X, Y))
    SAME(T, F(fmin, X, Y) + 0)
    SAME(T, F(fmax, X, Y) + 0)
    SAME(T, F(fma, X, Y, Z))
    SAME(T, F(logb, X))
    SAME(int, F(ilogb, X))
    SAME(T, F(nextafter, X, Y))
    SAME(T, F(ldexp, X, N))
    SAME(T, F(scalbn, X, N))
    SAME(T, F(scalbln, X, In.N))
    SAME(T, F(frexp, X, &Part))
    SAME(int, Part)
    SAME(T, F(modf, X, &Whole))
    SAME(T, Whole)
    SAME(T, Z = F(remquo, X, Y, &Part))
    SAME(int, Z == Z ? Part % 8 : 0)
    SAME(T, F(nan, ""))
    SAME(T, min(X, Y) + 0)
    SAME(T, max(X, Y) + 0)
    SAME(bool, isnan(X))
    SAME(bool, isinf(X))
    SAME(bool, isfinite(X))
    SAME(bool, signbit(X))
    SAME(T, abs(X))
    SAME(T, std::abs(X))
    SAME(T, std::frexp(X, &Part))
    SAME(T, std::modf(X, &Whole))
    SAME(T, std::round(X))
    SAME(T, std::fmod(X, Y))
    SAME(T, std::ldexp(X, N))
    SAME(T, std::nextafter(X, Y))
    SAME(T, std::logb(X))
    SAME(int, std::fpclassify(X))
    CASE(T, F(fdivide, X, Y), X / Y)
    CASE(int, F(__isnan, X), isnan(X))
    CASE(int, F(__isinf, X), isinf(X))
    CASE(int, F(__finite, X), isfinite(X))
    CASE(int, F(__signbit, X), signbit(X))
    X = fabs(X) < 0x1p62 ? X : 0;
    SAME(long, F(lrint, X))
    SAME(long long, F(llrint, X))
    SAME(long, F(lround, X))
    SAME(long long, F(llround, X))
    SAME(long, std::lround(X))
  }
};

struct Fast {
  using T = float;
  static CASES void cases(Results &R, Tuple<T> In) {
    T X = In.X, Y = In.Y, S, C;
    [[maybe_unused]] double Angle = fabs(X) <= M_PI ? 0 : INFINITY,
                            NearOne = X >= 0.5 && X <= 2;
    NEAR(__expf(X), real(mpfr_exp, X), 2 + fmin(floor(fabs(1.173 * X)), 200), 0)
    NEAR(__exp10f(X), real(mpfr_exp10, X), 2 + fmin(floor(fabs(2.97 * X)), 200),
         0)
    NEAR(__logf(X), real(mpfr_log, X), 3, 0, NearOne * exp2(-21.41))
    NEAR(__log2f(X), real(mpfr_log2, X), 2, 0, NearOne * exp2(-22))
    NEAR(__log10f(X), real(mpfr_log10, X), 3, 0, NearOne * exp2(-24))
    NEAR(__sinf(X), real(mpfr_sin, X), Angle, 0, exp2(-21.41))
    NEAR(__cosf(X), real(mpfr_cos, X), Angle, 0, exp2(-21.19))
    NEAR((__sincosf(X, &S, &C), S - C), real(mpfr_sin, X) - real(mpfr_cos, X),
         Angle, 0, 1e-6)
    NEAR(__tanf(X), real(mpfr_tan, X), fabs(X) < 1 ? 0 : INFINITY, 0, 2e-6)
    NEAR(__tanhf(X), real(mpfr_tanh, X), 1 << 12, 0)
    NEAR(__powf(X, Y), real(mpfr_pow, X, Y),
         X > 0.1 && X < 10 && fabs(Y) < 10 ? 100 : INFINITY, 0)
    NEAR(__fdividef(X, Y), Real(X) / Real(Y),
         fabs(Y) >= 0x1p-126 && fabs(Y) <= 0x1p126 ? 2 : INFINITY, 0)
    CASE(T, __saturatef(X) + 0, X > 1 ? 1 : X > 0 ? X : 0)
  }
};

template <typename T> void runAll(int Count) {
  std::vector<Tuple<T>> Inputs = tuples<T>(Count);
  run<Accurate<T>>(Inputs, 80);
  run<Exact<T>>(Inputs, 80);
  if constexpr (sizeof(T) == 4)
    run<Fast>(Inputs, 80);
}

int main(int Count, char **Arguments) {
  runAll<float>(samples(200, Count, Arguments));
  runAll<double>(samples(200, Count, Arguments));
#ifndef __CUDA_ARCH__
  for (auto &[What, Ulps] : Worst[0])
    printf("%-40s %d %d\n", What.c_str(), Ulps, Worst[1][What]);
#endif
  return finish();
}
