//===- Division.cpp - Steps of division and of sin and cos ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A quotient is refined by Newton's method. v_div_scale first scales the
// operands so that no step meets a denormal, and sets a flag if that scales the
// quotient; v_div_fmas, the last step, undoes it; v_div_fixup handles zeros,
// infinities and NaNs.
//
// AMD's pseudocode has v_div_fmas scale in one direction only, and by less than
// v_div_scale did, which cannot give the IEEE quotients that the sequence is
// documented to give. Here it undoes exactly what was done.
//
//===----------------------------------------------------------------------===//

#include "Instructions/Numbers.h"

using namespace heddle;
using namespace heddle::sim;

template <typename T> static constexpr T ScaleFactor = 0x1p64;
template <> constexpr double ScaleFactor<double> = 0x1p128;

template <typename T>
static Flagged<T> divideScale(T Value, T Denominator, T Numerator) {
  constexpr int NearOverflow = sizeof(T) == 4 ? 96 : 768;
  constexpr T Up = ScaleFactor<T>, Down = 1 / Up;
  if (Denominator == 0 || Numerator == 0)
    return {std::numeric_limits<T>::quiet_NaN(), false};

  int Top = biasedExponent(Numerator), Bottom = biasedExponent(Denominator);
  bool TinyReciprocal = Bottom >= Format<T>::MaxExponent - 2;
  bool TinyQuotient = Top - Bottom <= 1 - Format<T>::Bias;
  auto ScaleOnly = [&](T Chosen, T Factor) {
    return Flagged<T>{Value == Chosen ? Value * Factor : Value, true};
  };
  if (Top - Bottom >= NearOverflow)
    return ScaleOnly(Denominator, Up);
  if (Bottom == 0)
    return {Value * Up, false};
  if (TinyQuotient)
    return TinyReciprocal ? ScaleOnly(Denominator, Down)
                          : ScaleOnly(Numerator, Up);
  if (TinyReciprocal)
    return {Value * Down, false};
  return {Top <= int(Format<T>::FractionBits) + 1 ? Value * Up : Value, false};
}

template <typename T> static T divideLastStep(T A, T B, T C, bool Scaled) {
  if (!Scaled)
    return std::fma(A, B, C);
  // A denormal quotient must be rounded only once.
  __float128 Quotient = __float128(A) * B + C;
  return biasedExponent(C) >= Format<T>::Bias ? Quotient * ScaleFactor<T>
                                              : Quotient / ScaleFactor<T>;
}

template <typename T>
static T divideFixUp(T Quotient, T Denominator, T Numerator) {
  if (isNaN(Numerator))
    return quiet(Numerator);
  if (Denominator == 0 || Numerator == 0 || !isFinite(Denominator) ||
      !isFinite(Numerator))
    return Numerator / Denominator;

  Widened<T> Magnitude = std::abs(Widened<T>(Quotient));
  int Difference = biasedExponent(Numerator) - biasedExponent(Denominator);
  if (Difference < -int(Format<T>::Bias + Format<T>::FractionBits))
    Magnitude = 0;
  else if (!isFinite(Quotient))
    Magnitude = INFINITY;
  return isNegative(Numerator) != isNegative(Denominator) ? -Magnitude
                                                          : Magnitude;
}

/// The binary fraction of 2/pi, from its first bit.
static constexpr uint64_t TwoOverPi[] = {
    0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041,
    0xfe5163abdebbc561, 0xb7246e3a424dd2e0, 0x06492eea09d1921c,
    0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41,
    0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f,
    0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
    0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08,
    0x56033046fc7b6bab};

/// Returns 53 bits of 2/pi, past those that only add whole turns to \p Angle.
static double segmentOfTwoOverPi(double Angle, uint32_t Segment) {
  constexpr int KnownBits = 1201;
  int Exponent = biasedExponent(Angle);
  int Skipped = Segment % 32 * 53 + std::max(Exponent - 1077, 0);
  uint64_t Bits = 0;
  for (int I = Skipped; I != Skipped + 53; ++I)
    Bits =
        Bits << 1 | (I < KnownBits && (TwoOverPi[I / 64] >> (63 - I % 64) & 1));
  return std::ldexp(double(Bits), -53 - Skipped + (Exponent >= 1968 ? 128 : 0));
}

template <typename T>
static void defineSteps(LaneFunctionTable &Table, llvm::StringRef Suffix) {
  Table.Suffix = Suffix;
  Table.add("div_fixup_# div_fixup_legacy_#",
            sparse([](T Q, T D, T N) { return divideFixUp(Q, D, N); }));
  if constexpr (sizeof(T) != 2) {
    Table.add("div_scale_#",
              sparse([](T V, T D, T N) { return divideScale(V, D, N); }));
    LaneFunction LastStep = sparse([](T A, T B, T C, bool Scaled) {
      return divideLastStep(A, B, C, Scaled);
    });
    LastStep.ReadsDenormals = true;
    Table.add("div_fmas_#", LastStep);
  }
}

void sim::defineDivisionFunctions(LaneFunctionTable &Table) {
  defineSteps<Half>(Table, "f16");
  defineSteps<float>(Table, "f32");
  defineSteps<double>(Table, "f64");
  Table.add("trig_preop_f64", sparse([](double Angle, uint32_t Segment) {
              return segmentOfTwoOverPi(Angle, Segment);
            }));
}
