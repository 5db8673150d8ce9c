// Arithmetic and conversions with a rounding mode, against MPFR.
// FLAGS: -lmpfr
#include "Inputs/reals.h"

#define ROUNDED(expression, mode, function, ...)                               \
  CASE(T, expression, rounded(FormatOf<T>, mode, function, __VA_ARGS__))
#define ARITHMETIC(p, fma, suffix, mode)                                       \
  ROUNDED(__##p##add_##suffix(X, Y), mode, mpfr_add, X, Y)                     \
  ROUNDED(__##p##sub_##suffix(X, Y), mode, mpfr_sub, X, Y)                     \
  ROUNDED(__##p##mul_##suffix(X, Y), mode, mpfr_mul, X, Y)                     \
  ROUNDED(__##p##div_##suffix(X, Y), mode, mpfr_div, X, Y)                     \
  ROUNDED(__##p##rcp_##suffix(X), mode, mpfr_div, 1, X)                        \
  ROUNDED(__##p##sqrt_##suffix(X), mode, mpfr_sqrt, X)                         \
  ROUNDED(fma##_##suffix(X, Y, Z), mode, mpfr_fma, X, Y, Z)
#define INTEGERS(type, suffix, mode, nan32)                                    \
  CASE(int, __##type##2int_##suffix(X), toInteger<int>(X, mode, -nan32))       \
  CASE(unsigned, __##type##2uint_##suffix(X),                                  \
       toInteger<unsigned>(X, mode, nan32))                                    \
  CASE(Long, __##type##2ll_##suffix(X), toInteger<Long>(X, mode, -0x1p63))     \
  CASE(ULong, __##type##2ull_##suffix(X), toInteger<ULong>(X, mode, 0x1p63))   \
  ROUNDED(__ll2##type##_##suffix(N), mode, mpfr_set, N)                        \
  ROUNDED(__ull2##type##_##suffix(N), mode, mpfr_set, ULong(N))

using Long = long long;
using ULong = unsigned long long;

template <typename To, typename From> To bits(From X) {
  return __builtin_bit_cast(To, X);
}

struct Single {
  using T = float;
  static CASES void cases(Results &R, Tuple<T> In) {
    auto [X, Y, Z, W, N] = In;
#define ALL(suffix, mode)                                                      \
  ARITHMETIC(f, __fmaf, suffix, mode)                                          \
  INTEGERS(float, suffix, mode, 0)                                             \
  ROUNDED(__int2float_##suffix(N), mode, mpfr_set, int(N))                     \
  ROUNDED(__uint2float_##suffix(N), mode, mpfr_set, unsigned(N))
    ROUNDINGS(ALL)
#undef ALL
    ROUNDED(__frsqrt_rn(X + 0), MPFR_RNDN, mpfr_rec_sqrt, X + 0)
    // These must not be fused.
    ROUNDED(__fmul_rn(X, Y) + Z, MPFR_RNDN, mpfr_add, X * Y, Z)
    ROUNDED(__fadd_rn(X * Y, Z), MPFR_RNDN, mpfr_add, X * Y, Z)
    CASE(int, int(X), toInteger<int>(X, MPFR_RNDZ, 0))
    CASE(int, __float_as_int(X), bits<int>(X))
    CASE(unsigned, __float_as_uint(X), bits<unsigned>(X))
    CASE(T, __int_as_float(N), bits<T>(int(N)))
    CASE(T, __uint_as_float(N), bits<T>(int(N)))
  }
};

struct Double {
  using T = double;
  static CASES void cases(Results &R, Tuple<T> In) {
    auto [X, Y, Z, W, N] = In;
#define ALL(suffix, mode)                                                      \
  ARITHMETIC(d, __fma, suffix, mode)                                           \
  INTEGERS(double, suffix, mode, 0x1p31)                                       \
  CASE(float, __double2float_##suffix(X),                                      \
       rounded(FormatOf<float>, mode, mpfr_set, X))
    ROUNDINGS(ALL)
    CASE(T, __int2double_rn(N), int(N))
    CASE(T, __uint2double_rn(N), unsigned(N))
    CASE(Long, __double_as_longlong(X), bits<Long>(X))
    CASE(T, __longlong_as_double(N), bits<T>(N))
    CASE(int, __double2hiint(X), bits<int2>(X).y)
    CASE(int, __double2loint(X), bits<int2>(X).x)
    CASE(T, __hiloint2double(N >> 32, N), bits<T>(N))
  }
};

int main(int Count, char **Arguments) {
  run<Single>(tuples<float>(samples(600, Count, Arguments)), 80);
  run<Double>(tuples<double>(samples(600, Count, Arguments)), 80);
  return finish();
}
