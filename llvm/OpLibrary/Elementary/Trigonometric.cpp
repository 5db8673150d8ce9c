//===- Trigonometric.cpp - Functions of angles, and their inverses --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpLibrary/Elementary/Polynomials.h"

namespace heddle::ops::elementary {

//===----------------------------------------------------------------------===//
// Reduction
//===----------------------------------------------------------------------===//

/// A number of right angles, of which two bits count, and a little more or
/// less.
template <typename T> struct Angle {
  Exact<T> Rest;
  int Quarters;
};

/// The bits of 2 / pi after the binary point, in words counted from 1.
template <typename T> static i64 wordOfTwoOverPi(i32 Index) {
  auto Pick = [&](i32 First, auto... Words) {
    i64 Found = 0;
    ((Found = Index == First++ ? Words : Found), ...);
    return Found;
  };
  i64 Early = Pick(1, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0,
                   0xdb6295993c439041, 0xfe5163abdebbc561, 0xb7246e3a424dd2e0);
  if (IsSingle<T>)
    return Early;
  return Early |
         Pick(6, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,
              0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b,
              0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7,
              0x4f463f669e5fea2d, 0x7527bac7ebe5f17b, 0x3d0739f78a5292ea,
              0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab);
}

/// Payne and Hanek's method: of 2 / pi, the bits before a window add only whole
/// turns to the product, and those after it add too little.
template <typename T> [[gnu::noinline]] static Angle<T> reduceLarge(T Size) {
  constexpr i64 Leading = i64(1) << FractionBits<T>;
  i64 Bits = bitCast<BitsOf<T>>(Size), Digits = (Bits % Leading) | Leading;
  i32 Start = (Bits >> FractionBits<T>)-Bias<T> - FractionBits<T> + 62;

  // The fraction of a turn, from the window's last word to its first.
  i64 High = 0, Low = 0, Carry = 0, Later = 0;
#pragma nounroll
  for (int Word = 3; Word >= 0; --Word) {
    i64 Earlier = wordOfTwoOverPi<T>(Start / 64 + Word);
    i64 Window = __heddle_fshl_i64(Earlier, Later, Start % 64);
    Low = High;
    High = Digits * Window + Carry;
    Carry = __heddle_umulhi_i64(Digits, Window) + (High < Carry);
    Later = Earlier;
  }

  // Its bits after the first two, in pieces that T holds exactly.
  int Quarters = (High + (i64(1) << 61)) >> 62;
  Exact<T> Sum = {T(int((long long)(High << 2) >> 43))};
  T Unit = 1;
#pragma nounroll
  for (int Piece = 0; Piece != 5; ++Piece) {
    High = __heddle_fshl_i64(High, Low, 21);
    Low <<= 21;
    Unit *= T(0x1p-21);
    Sum = Sum + T(int(High << 2 >> 43)) * Unit;
  }
  return {Sum * HalfPi<T> * T(0x1p-21), Quarters};
}

/// \p Size is not negative. Without \p IsFine, the Rest has no Error.
template <bool IsFine, typename T> static Angle<T> reduce(T Size) {
  if (Size > (IsSingle<T> ? T(0x1p16) : T(0x1p30)) && Size < Infinity<T>)
      [[unlikely]]
    return reduceLarge(Size);
  constexpr T Least = IsSingle<T> ? -0x1.ee59dap-50 : -0x1.f1976b7ed8fbcp-110;
  auto [N, Quarters] = nearestWhole(Size, 1 / HalfPi<T>.Rounded);
  T First = fma(-N, HalfPi<T>.Rounded, Size);
  if (!IsFine)
    return {{fma(-N, Least, fma(-N, HalfPi<T>.Error, First))}, Quarters};
  auto [Second, Error] = exactProduct(-N, HalfPi<T>.Error);
  return {Exact<T>{Second, fma(-N, Least, Error)} + First, Quarters};
}

template <typename T> static Angle<T> reduceHalfTurns(T Size) {
  T InTurn = Size - 2 * floor(Size / 2);
  auto [N, Quarters] = nearestWhole(InTurn, T(2));
  return {Pi<T> * (InTurn - N / 2), Quarters};
}

//===----------------------------------------------------------------------===//
// Sines and tangents
//===----------------------------------------------------------------------===//

/// Of the angle and \p More right angles. Gives no -0.
template <bool IsFine, typename T> static T sine(Angle<T> A, int More) {
  auto [X, Error] = A.Rest;
  T Square = X * X, Sine = oddSeries(X, sinTail);
  T Cosine = fma(Square, cosTail(Square), 1);
  if (IsFine) {
    Sine = X + fma(Square * X, sinTail(Square), Error);
    Cosine = 1 + fma(Square, cosTail(Square), -X * Error);
  }
  int Quarters = A.Quarters + More;
  T Result = Quarters & 1 ? Cosine : Sine;
  return Quarters & 2 ? 0 - Result : Result;
}

template <typename T> static T timesSign(T Result, T X) {
  return Result * copysign(T(1), X);
}

template <typename T> static T sin(T X) {
  return timesSign(sine<false>(reduce<false>(fabs(X)), 0), X);
}

template <typename T> static T cos(T X) {
  return sine<false>(reduce<false>(fabs(X)), 1);
}

template <typename T> static T tan(T X) {
  auto [Rest, Quarters] = reduce<true>(fabs(X));
  auto [R, Error] = Rest;
  T Square = R * R;
  Exact<T> Tangent = orderedSum(
      R, fma(Square * R, tanTail(Square), fma(Error, Square, Error)));
  return timesSign((Quarters & 1 ? Exact<T>{-1} / Tangent : Tangent).Rounded,
                   X);
}

//===----------------------------------------------------------------------===//
// Inverses
//===----------------------------------------------------------------------===//

/// Constant - X, with the constant's own error made up for.
template <typename T> static T takeFrom(Exact<T> Constant, T X) {
  return Constant.Rounded - (X - Constant.Error);
}

/// asin(Size) up to a half, and acos(Size) above.
template <typename T> static Exact<T> smallerArc(T Size) {
  bool IsLarge = Size > T(0.5);
  T Square = IsLarge ? (1 - Size) / 2 : Size * Size;
  T First = IsLarge ? 2 * sqrt(Square) : Size;
  return orderedSum(First, First * Square * asinTail(Square));
}

template <typename T> static T asin(T X) {
  auto [Arc, Error] = smallerArc(fabs(X));
  auto [High, Low] = HalfPi<T>;
  return copysign(fabs(X) > T(0.5) ? (High - Arc) + (Low - Error) : Arc, X);
}

template <typename T> static T acos(T X) {
  T Arc = smallerArc(fabs(X)).Rounded;
  if (fabs(X) > T(0.5))
    return X > 0 ? Arc : takeFrom(Pi<T>, Arc);
  return takeFrom(HalfPi<T>, copysign(Arc, X));
}

template <typename T> static T atan(T X) {
  bool IsSteep = fabs(X) > 1;
  T Arc = oddSeries(IsSteep ? 1 / fabs(X) : fabs(X), atanTail);
  return copysign(IsSteep ? takeFrom(HalfPi<T>, Arc) : Arc, X);
}

template <typename T> static T atan2(T Y, T X) {
  T Rise = fabs(Y), Run = fabs(X);
  bool IsSteep = Rise > Run, IsLeft = __builtin_signbit(X);
  T Slope = (IsSteep ? Run : Rise) / (IsSteep ? Rise : Run);
  // Both may be zero, or infinite.
  T Arc = oddSeries(Rise == Run ? T(Run != 0) : Slope, atanTail);
  if (IsSteep)
    Arc = takeFrom(HalfPi<T>, IsLeft ? -Arc : Arc);
  else if (IsLeft)
    Arc = takeFrom(Pi<T>, Arc);
  return copysign(Arc, Y);
}

HEDDLE_UNARY(acos)
HEDDLE_UNARY(asin)
HEDDLE_UNARY(atan)
HEDDLE_UNARY(cos)
HEDDLE_UNARY(sin)
HEDDLE_UNARY(tan)
HEDDLE_BINARY(atan2)

// In place of the portable ones, which reduce twice or compute in doubles.
#define DEFINE(T)                                                              \
  HEDDLE_OVERRIDE void __heddle_sincos_##T(T X, ptr Sine, ptr Cosine) {        \
    Angle<T> A = reduce<false>(fabs(X));                                       \
    *static_cast<T *>(Sine) = timesSign(sine<false>(A, 0), X);                 \
    *static_cast<T *>(Cosine) = sine<false>(A, 1);                             \
  }                                                                            \
  HEDDLE_OVERRIDE T __heddle_sinpi_##T(T X) {                                  \
    return timesSign(sine<true>(reduceHalfTurns(fabs(X)), 0), X);              \
  }                                                                            \
  HEDDLE_OVERRIDE T __heddle_cospi_##T(T X) {                                  \
    return sine<true>(reduceHalfTurns(fabs(X)), 1);                            \
  }
HEDDLE_FOR_FLOATS(DEFINE)

} // namespace heddle::ops::elementary
