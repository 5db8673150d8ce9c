//===- Float.cpp - Floating-point lane functions --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The host's arithmetic is IEEE 754, as the GPU's is, and rounds in the wave's
// mode. Functions that the GPU approximates are as exact as the host's library.
//
//===----------------------------------------------------------------------===//

#include "Instructions/Numbers.h"
#include <numbers>

using namespace heddle;
using namespace heddle::sim;

template <typename T> static T fusedMultiplyAdd(T A, T B, T C) {
  // A double has room for the exact result, or enough of it to round once.
  if constexpr (std::is_same_v<T, Half>)
    return double(A) * double(B) + double(C);
  else
    return std::fma(A, B, C);
}

/// What v_min and v_max do about NaNs.
enum class NaNs {
  /// Up to RDNA3: only a signalling one wins.
  Signal,
  /// The "num" forms: none wins.
  Lose,
  /// v_minimum and v_maximum: each wins.
  Win,
};

template <bool Max, typename T> static T extreme(T A, T B, uint32_t Selector) {
  auto Wins = [Rule = NaNs(Selector)](T X) {
    return Rule == NaNs::Win ? isNaN(X)
                             : Rule == NaNs::Signal && isSignaling(X);
  };
  if (Wins(A))
    return quiet(A);
  return Wins(B) ? quiet(B) : extremeNumber<Max>(A, B);
}

template <typename T, bool FirstMax, bool SecondMax>
static LaneFunction extremeOfThree() {
  return sparse([](T A, T B, T C, uint32_t Rule) {
    return extreme<SecondMax>(extreme<FirstMax>(A, B, Rule), C, Rule);
  });
}

template <typename T> static void defineExtremes(LaneFunctionTable &Table) {
  auto Add = [&](std::string Name, std::string IEEEName,
                 LaneFunction Function) {
    Function.Selector = uint32_t(NaNs::Signal);
    Table.add(Name + "_#", Function);
    Function.Selector = uint32_t(NaNs::Lose);
    Table.add(Name + "_num_#", Function);
    Function.Selector = uint32_t(NaNs::Win);
    Table.add(IEEEName + "_#", Function);
  };
  Add("min", "minimum", dense([](T A, T B, uint32_t Rule) {
        return extreme<false>(A, B, Rule);
      }));
  Add("max", "maximum",
      dense([](T A, T B, uint32_t Rule) { return extreme<true>(A, B, Rule); }));
  if constexpr (sizeof(T) != 8) {
    Add("min3", "minimum3", extremeOfThree<T, false, false>());
    Add("max3", "maximum3", extremeOfThree<T, true, true>());
    Add("minmax", "minimummaximum", extremeOfThree<T, false, true>());
    Add("maxmin", "maximumminimum", extremeOfThree<T, true, false>());
    Add("med3", "median3", sparse([](T A, T B, T C, uint32_t Rule) {
          T Low = extreme<false>(A, B, Rule), High = extreme<true>(A, B, Rule);
          if (isNaN(A) || isNaN(B) || isNaN(C))
            return extreme<false>(Low, C, Rule);
          return extremeNumber<true>(Low, extremeNumber<false>(High, C));
        }));
  }
}

template <typename T> static void defineArithmetic(LaneFunctionTable &Table) {
  Table.add("add_#", dense([](T A, T B) -> T { return A + B; }));
  Table.add("mul_#", dense([](T A, T B) -> T { return A * B; }));
  Table.add("fma_# fmac_# fmamk_# fmaak_# fma_legacy_f16 fma_mix_#",
            dense([](T A, T B, T C) { return fusedMultiplyAdd(A, B, C); }));
  if constexpr (sizeof(T) != 8) {
    Table.add("sub_#", dense([](T A, T B) -> T { return A - B; }));
    Table.add("subrev_#", dense([](T A, T B) -> T { return B - A; }));
    // Rounds twice, and has no denormals.
    Table.add(
        "mad_# mac_# madmk_# madak_# mad_legacy_f16", dense([](T A, T B, T C) {
          T Product = flushDenormal(A) * flushDenormal(B);
          return flushDenormal<T>(flushDenormal(Product) + flushDenormal(C));
        }));
  }
}

template <typename T> static void defineRounding(LaneFunctionTable &Table) {
  using Wide = Widened<T>;
  using Exponent = std::conditional_t<sizeof(T) == 2, int16_t, int32_t>;
  Table.add("floor_#", dense([](T A) -> T { return std::floor(Wide(A)); }));
  Table.add("ceil_#", dense([](T A) -> T { return std::ceil(Wide(A)); }));
  Table.add("trunc_#", dense([](T A) -> T { return std::trunc(Wide(A)); }));
  Table.add("rndne_#", dense([](T A) -> T {
              return __builtin_elementwise_roundeven(Wide(A));
            }));
  Table.add("fract_#", sparse([](T A) {
              T Fraction = Wide(A) - std::floor(Wide(A));
              return Fraction >= 1 ? fromBits<T>(toBits(T(1)) - 1) : Fraction;
            }));
  Table.add("ldexp_#", sparse([](T A, Exponent N) -> T {
              return std::ldexp(Wide(A), N);
            }));
  Table.add("frexp_mant_#", sparse([](T A) -> T {
              int Unused;
              return std::frexp(Wide(A), &Unused);
            }));
  Table.add("frexp_exp_i16_# frexp_exp_i32_#", sparse([](T A) -> Exponent {
              int Power = 0;
              if (isFinite(A))
                std::frexp(Wide(A), &Power);
              return Power;
            }));
}

/// Applies \p Function with the limits of the transcendental unit, which has no
/// f32 denormals, and gives about half of an f64's bits.
template <typename T, typename Callable>
static T approximate(T A, Callable Function) {
  if constexpr (sizeof(T) == 2) {
    return Function(float(A));
  } else if constexpr (sizeof(T) == 4) {
    return flushDenormal(Function(flushDenormal(A)));
  } else {
    T Result = Function(A);
    // Newton's method cannot round the reciprocal of 1.11...1 from an estimate,
    // yet division is documented to be exact.
    bool IsAllOnes = (toBits(A) + 1) << 12 == 0;
    if (IsAllOnes || !biasedExponent(Result))
      return Result;
    return fromBits<T>(toBits(Result) >> 26 << 26);
  }
}

/// The sine of an angle in turns, exact at each quarter turn.
static double sineOfTurns(double Turns) {
  double Reduced = std::remainder(Turns, 1);
  if (std::abs(Reduced) > 0.25)
    Reduced = std::copysign(0.5, Reduced) - Reduced;
  return std::sin(2 * std::numbers::pi * Reduced);
}

template <typename T>
static void defineTranscendentals(LaneFunctionTable &Table) {
  Table.add("rcp_# rcp_iflag_#", dense([](T A) {
              return approximate(A, [](auto X) { return 1 / X; });
            }));
  Table.add("sqrt_#", dense([](T A) {
              return approximate(A, [](auto X) { return std::sqrt(X); });
            }));
  Table.add("rsq_#", dense([](T A) {
              return approximate(A, []<typename Wide>(Wide X) {
                return Wide(1 / std::sqrt(double(X)));
              });
            }));
  if constexpr (sizeof(T) != 8) {
    Table.add("exp_# exp_legacy_#", sparse([](T A) {
                return approximate(A, [](float X) { return std::exp2(X); });
              }));
    Table.add("log_# log_legacy_#", sparse([](T A) {
                return approximate(A, [](float X) { return std::log2(X); });
              }));
    Table.add("sin_#", sparse([](T A) -> T { return sineOfTurns(A); }));
    Table.add("cos_#", sparse([](T A) -> T {
                return sineOfTurns(0.25 -
                                   std::abs(std::remainder(double(A), 1)));
              }));
  }
}

template <typename T>
static void defineFormat(LaneFunctionTable &Table, llvm::StringRef Suffix) {
  Table.Suffix = Suffix;
  defineArithmetic<T>(Table);
  defineExtremes<T>(Table);
  defineRounding<T>(Table);
  defineTranscendentals<T>(Table);
}

void sim::defineFloatFunctions(LaneFunctionTable &Table) {
  // The first definition of a name holds, so f16's legacy names go to f16.
  defineFormat<Half>(Table, "f16");
  defineFormat<float>(Table, "f32");
  defineFormat<double>(Table, "f64");

  Table.add("fma_mixlo_f16 fma_mixhi_f16", dense([](float A, float B, float C) {
              return Half(std::fma(A, B, C));
            }));
  // In these, zero times anything is zero.
  Table.add("mul_legacy_f32 mul_dx9_zero_f32", sparse([](float A, float B) {
              return A == 0 || B == 0 ? 0 : A * B;
            }));
  Table.add("fma_legacy_f32 fmac_legacy_f32 fma_dx9_zero_f32 fmac_dx9_zero_f32",
            sparse([](float A, float B, float C) {
              return A == 0 || B == 0 ? C : std::fma(A, B, C);
            }));
  Table.add("mad_legacy_f32", sparse([](float A, float B, float C) {
              return flushDenormal(A == 0 || B == 0 ? C : A * B + C);
            }));
}
