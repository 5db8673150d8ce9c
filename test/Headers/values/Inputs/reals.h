// Real numbers from MPFR, and floating-point samples.
#pragma once

#include "cases.h"

#include <limits>
#define MPFR_USE_NO_MACRO
#include <mpfr.h>

/// A binary format: significant bits, and the exponents that frexp would give
/// for its least and greatest numbers.
struct Format {
  int Digits, Least, Greatest;
};
template <typename T>
constexpr Format FormatOf = {std::numeric_limits<T>::digits,
                             std::numeric_limits<T>::min_exponent -
                                 std::numeric_limits<T>::digits + 1,
                             std::numeric_limits<T>::max_exponent};

/// A number with many more digits than a double.
class Real {
  mpfr_t Value;

public:
  Real(long double X = 0, int Digits = 128) {
    mpfr_init2(Value, Digits);
    mpfr_set_ld(Value, X, MPFR_RNDN);
  }
  Real(const Real &Other) : Real() { *this = Other; }
  void operator=(const Real &Other) { mpfr_set(Value, Other, MPFR_RNDN); }
  ~Real() { mpfr_clear(Value); }
  operator mpfr_ptr() const { return const_cast<mpfr_ptr>(Value); }
  long double get() const { return mpfr_get_ld(Value, MPFR_RNDN); }
};

/// Calls a function of MPFR.
template <typename Function, typename... Operands>
Real real(Function F, const Operands &...Xs) {
  Real Result;
  F(Result, Real(Xs)..., MPFR_RNDN);
  return Result;
}

#define OPERATOR(op, function)                                                 \
  inline Real operator op(const Real &X, const Real &Y) {                      \
    return real(function, X, Y);                                               \
  }
OPERATOR(+, mpfr_add)
OPERATOR(-, mpfr_sub)
OPERATOR(*, mpfr_mul)
OPERATOR(/, mpfr_div)
#undef OPERATOR

/// The result of a function of MPFR, rounded once to a format.
template <typename Function, typename... Operands>
double rounded(Format To, mpfr_rnd_t Mode, Function F, const Operands &...Xs) {
  Real Result(0, To.Digits);
  int Inexact = F(Result, Real(Xs)..., Mode);
  mpfr_exp_t Least = mpfr_get_emin(), Greatest = mpfr_get_emax();
  mpfr_set_emin(To.Least);
  mpfr_set_emax(To.Greatest);
  mpfr_subnormalize(Result, mpfr_check_range(Result, Inexact, Mode), Mode);
  mpfr_set_emin(Least);
  mpfr_set_emax(Greatest);
  return Result.get();
}

/// Calls X with the suffix and MPFR's name of each rounding mode.
#define ROUNDINGS(X)                                                           \
  X(rn, MPFR_RNDN) X(rz, MPFR_RNDZ) X(ru, MPFR_RNDU) X(rd, MPFR_RNDD)

/// What CUDA's conversions to an integer give.
template <typename Int>
Int toInteger(double X, mpfr_rnd_t Mode, long double ForNaN) {
  using Limits = std::numeric_limits<Int>;
  Real Whole;
  mpfr_rint(Whole, Real(X), Mode);
  return X != X ? ForNaN
                : fminl(fmaxl(Whole.get(), Limits::min()), Limits::max());
}

template <typename T> struct Tuple {
  T X, Y, Z, W;
  long long N;
};

template <typename T> std::string describe(Tuple<T> In) {
  char Text[200];
  snprintf(Text, sizeof(Text), "(%.17g, %.17g, %.17g, %.17g, %lld)", In.X, In.Y,
           In.Z, In.W, In.N);
  return Text;
}

/// All pairs of special values, and then random numbers of several kinds.
template <typename T> std::vector<Tuple<T>> tuples(int Count) {
  using Limits = std::numeric_limits<T>;
  const T Special[] = {0,
                       -0.0,
                       1,
                       -1,
                       2,
                       0.5,
                       -2.5,
                       INFINITY,
                       -INFINITY,
                       NAN,
                       Limits::max(),
                       Limits::denorm_min(),
                       -Limits::min()};
  auto Uniform = [](double Low, double High) {
    return std::uniform_real_distribution<>(Low, High)(Random);
  };
  auto Draw = [&](int Kind) -> T {
    double Sign = Random() % 2 ? 1 : -1;
    switch (Kind % 8) {
    case 0:
      return Uniform(-1, 2);
    case 1:
      return Uniform(-10, 10);
    case 2:
      return Uniform(-40, 40);
    case 3:
      return Uniform(-1.05, 1.05) * log(Limits::max());
    case 4:
      return Sign * exp2(Uniform(FormatOf<T>.Least, FormatOf<T>.Greatest));
    case 5:
      return Sign * exp2(Uniform(-30, 66));
    case 6:
      return Sign + Uniform(-1, 1) * exp2(Uniform(-Limits::digits, 0));
    default:
      return int(Uniform(-4096, 4096)) / 4.0;
    }
  };
  // Few bits, so that conversions often meet ties.
  auto Integer = [] {
    long long N = (Random() & Random() & Random()) >> Random() % 64;
    return Random() % 2 ? N : ~N;
  };

  std::vector<Tuple<T>> All;
  for (T X : Special)
    for (T Y : Special)
      All.push_back(
          {X, Y, Special[Random() % std::size(Special)], 1, Integer()});
  for (int I = 0; I < Count; ++I) {
    int Other = Random() % 2 ? I : Random() % 8;
    T X = Draw(I), Y = Draw(Other);
    All.push_back(
        {X, Y, Random() % 4 ? Draw(Other) : -X * Y, Draw(I), Integer()});
  }
  return All;
}
