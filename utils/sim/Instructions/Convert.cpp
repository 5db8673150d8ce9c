//===- Convert.cpp - Conversions between types ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Instructions/Numbers.h"
#include "llvm/ADT/APFloat.h"

using namespace heddle;
using namespace heddle::sim;
using llvm::APFloat;

/// Truncates and saturates; a NaN gives zero.
template <typename To, typename From> static To toInteger(From Value) {
  using Limits = std::numeric_limits<To>;
  if (isNaN(Value))
    return 0;
  return std::clamp<double>(Value, Limits::min(), Limits::max());
}

template <typename To, typename From> static LaneFunction conversion() {
  return dense([](From Value) {
    if constexpr (std::is_integral_v<To> && !std::is_integral_v<From>)
      return toInteger<To>(Value);
    else
      return To(Value);
  });
}

/// Maps [0, 1], or [-1, 1], onto the range of To.
template <typename To> static To normalize(double Value) {
  constexpr double Max = std::numeric_limits<To>::max();
  return toInteger<To>(std::nearbyint(std::clamp(Value, -1.0, 1.0) * Max));
}

template <typename To, typename From> static LaneFunction normalizedPair() {
  return sparse([](From A, From B) {
    return Pair<To>{normalize<To>(A), normalize<To>(B)};
  });
}

static Half halfTowardZero(float Value) {
  Half Nearest = Value;
  return std::abs(float(Nearest)) > std::abs(Value)
             ? fromBits<Half>(toBits(Nearest) - 1)
             : Nearest;
}

static void definePlain(LaneFunctionTable &Table) {
  Table.add("cvt_f16_f32", conversion<Half, float>());
  Table.add("cvt_f16_i16", conversion<Half, int16_t>());
  Table.add("cvt_f16_u16", conversion<Half, uint16_t>());
  Table.add("cvt_f32_f16", conversion<float, Half>());
  Table.add("cvt_f32_f64", conversion<float, double>());
  Table.add("cvt_f32_i32", conversion<float, int32_t>());
  Table.add("cvt_f32_u32", conversion<float, uint32_t>());
  Table.add("cvt_f64_f32", conversion<double, float>());
  Table.add("cvt_f64_i32", conversion<double, int32_t>());
  Table.add("cvt_f64_u32", conversion<double, uint32_t>());
  Table.add("cvt_i16_f16", conversion<int16_t, Half>());
  Table.add("cvt_u16_f16", conversion<uint16_t, Half>());
  Table.add("cvt_i32_f32", conversion<int32_t, float>());
  Table.add("cvt_u32_f32", conversion<uint32_t, float>());
  Table.add("cvt_i32_f64", conversion<int32_t, double>());
  Table.add("cvt_u32_f64", conversion<uint32_t, double>());
  Table.add("cvt_i32_i16", conversion<int32_t, int16_t>());
  Table.add("cvt_u32_u16", conversion<uint32_t, uint16_t>());

  LaneFunction FromByte = dense(
      [](uint32_t A, uint32_t Byte) { return float(A >> 8 * Byte & 0xff); });
  for (unsigned Byte = 0; Byte != 4; ++Byte) {
    FromByte.Selector = Byte;
    Table.add("cvt_f32_ubyte" + std::to_string(Byte), FromByte);
  }
  Table.add("cvt_hi_f32_f16",
            sparse([](uint32_t A) { return float(fromBits<Half>(A >> 16)); }));
  Table.add("cvt_off_f32_i4",
            sparse([](uint32_t A) { return (int32_t(A << 28) >> 28) / 16.f; }));
  Table.add("cvt_flr_i32_f32 cvt_floor_i32_f32",
            sparse([](float A) { return toInteger<int32_t>(std::floor(A)); }));
  Table.add("cvt_rpi_i32_f32 cvt_nearest_i32_f32", sparse([](float A) {
              return toInteger<int32_t>(std::floor(A + 0.5));
            }));
  Table.add("cvt_norm_i16_f16",
            sparse([](Half A) { return normalize<int16_t>(A); }));
  Table.add("cvt_norm_u16_f16",
            sparse([](Half A) { return normalize<uint16_t>(A); }));
}

/// For i16 and u16.
template <typename T, typename Wide>
static void definePairs(LaneFunctionTable &Table, llvm::StringRef Suffix) {
  Table.Suffix = Suffix;
  Table.add("cvt_pk_#_i32 cvt_pk_#_u32", sparse([](Wide A, Wide B) {
              return Pair<T>{saturate<T>(A), saturate<T>(B)};
            }));
  Table.add("cvt_pk_#_f32", sparse([](float A, float B) {
              return Pair<T>{toInteger<T>(A), toInteger<T>(B)};
            }));
  Table.add("cvt_pknorm_#_f32 cvt_pk_norm_#_f32", normalizedPair<T, float>());
  Table.add("cvt_pknorm_#_f16 cvt_pk_norm_#_f16", normalizedPair<T, Half>());
}

static void definePacking(LaneFunctionTable &Table) {
  definePairs<int16_t, int32_t>(Table, "i16");
  definePairs<uint16_t, uint32_t>(Table, "u16");
  Table.add("pack_b32_f16", dense([](Half A, Half B) {
              return toBits(A) | uint32_t(toBits(B)) << 16;
            }));
  Table.add("cvt_pkrtz_f16_f32 cvt_pk_rtz_f16_f32",
            sparse([](float A, float B) {
              return Pair<Half>{halfTowardZero(A), halfTowardZero(B)};
            }));
  Table.add("sat_pk_u8_i16", sparse([](Pair<int16_t> A) -> uint16_t {
              return saturate<uint8_t>(A.Low) | saturate<uint8_t>(A.High) << 8;
            }));
  Table.add("cvt_pk_u8_f32", sparse([](float A, uint32_t Byte, uint32_t Old) {
              unsigned Shift = Byte % 4 * 8;
              uint32_t New = toInteger<uint8_t>(std::nearbyint(A));
              return (Old & ~(0xffu << Shift)) | New << Shift;
            }));
}

static const llvm::fltSemantics &float8Semantics(bool IsBF8, bool IsOCP) {
  if (IsOCP)
    return IsBF8 ? APFloat::Float8E5M2() : APFloat::Float8E4M3FN();
  return IsBF8 ? APFloat::Float8E5M2FNUZ() : APFloat::Float8E4M3FNUZ();
}

float sim::decodeFloat8(uint8_t Bits, bool IsBF8, bool IsOCP) {
  return APFloat(float8Semantics(IsBF8, IsOCP), llvm::APInt(8, Bits))
      .convertToFloat();
}

// The selector of the 8-bit conversions has IsBF8 in bit 0 and IsOCP in bit 1.
static float fromFloat8(uint8_t Bits, uint32_t Kind) {
  return decodeFloat8(Bits, Kind & 1, Kind & 2);
}

static uint8_t toFloat8(float Value, uint32_t Kind) {
  APFloat Narrow(Value);
  bool Inexact;
  Narrow.convert(float8Semantics(Kind & 1, Kind & 2),
                 APFloat::rmNearestTiesToEven, &Inexact);
  return Narrow.bitcastToAPInt().getZExtValue();
}

static void defineFloat8(LaneFunctionTable &Table) {
  auto Add = [&](std::string Name, LaneFunction Function) {
    for (uint32_t Kind = 0; Kind != 4; ++Kind) {
      Table.Suffix = Kind & 1 ? "bf8" : "fp8";
      Function.Selector = Kind;
      Table.add(Kind & 2 ? Name + ".rdna" : Name, Function);
    }
  };
  Add("cvt_f32_#",
      sparse([](uint8_t A, uint32_t Kind) { return fromFloat8(A, Kind); }));
  Add("cvt_pk_f32_#", sparse([](uint16_t A, uint32_t Kind) {
        return Pair<float>{fromFloat8(A, Kind), fromFloat8(A >> 8, Kind)};
      }));
  Add("cvt_pk_#_f32", sparse([](float A, float B, uint32_t Kind) -> uint16_t {
        return toFloat8(A, Kind) | toFloat8(B, Kind) << 8;
      }));

  // Here the selector has IsBF8 for each source; only RDNA4 has these.
  LaneFunction Dot =
      sparse([](uint32_t A, uint32_t B, float C, uint32_t Kinds) {
        double Total = C;
        for (unsigned Shift = 0; Shift != 32; Shift += 8)
          Total += decodeFloat8(A >> Shift, Kinds & 1, /*IsOCP=*/true) *
                   decodeFloat8(B >> Shift, Kinds & 2, /*IsOCP=*/true);
        return float(Total);
      });
  Dot.Selector = 0;
  for (const char *Kinds : {"fp8_fp8", "bf8_fp8", "fp8_bf8", "bf8_bf8"}) {
    Table.add(std::string("dot4_f32_") + Kinds, Dot);
    ++*Dot.Selector;
  }
}

void sim::defineConversions(LaneFunctionTable &Table) {
  definePlain(Table);
  definePacking(Table);
  defineFloat8(Table);
}
