//===- Operand.h - Registers and constants --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_UTILS_SIM_MACHINE_OPERAND_H
#define HEDDLE_UTILS_SIM_MACHINE_OPERAND_H

#include <cstdint>

namespace heddle::sim {

/// Places in a wave's scalar file, after s0 to s105.
enum ScalarRegister : uint16_t {
  VCC = 106,
  TTMP0 = 108,
  M0 = 124,
  EXEC = 126,
  FlatScratch = 128,
  /// Takes what is written to `null`.
  Discard = 130,
  SCC = 146,
  NumScalarRegisters = 148,
};

/// Places in a wave's vector file, after v0 to v255.
enum VectorRegister : uint16_t {
  AGPR0 = 256,
  /// Two registers for a source whose lanes DPP has moved.
  Permuted = 512,
  NumVectorRegisters = 514,
};

/// Where flat addresses reach the block's LDS and the lane's scratch.
inline constexpr uint64_t SharedAperture = uint64_t(1) << 48;
inline constexpr uint64_t PrivateAperture = uint64_t(2) << 48;

/// How an instruction understands an operand.
enum class Type : uint8_t {
  None,
  /// One bit for each lane, in scalar registers.
  Mask,
  U8,
  U16,
  I16,
  F16,
  BF16,
  PairF16,
  PairBF16,
  PairI16,
  U32,
  I32,
  F32,
  U64,
  I64,
  F64,
};

constexpr bool is64Bit(Type T) { return T >= Type::U64; }
constexpr bool is16Bit(Type T) { return T >= Type::U16 && T <= Type::BF16; }
constexpr bool isPair(Type T) {
  return T >= Type::PairF16 && T <= Type::PairI16;
}
constexpr bool isFloat(Type T) {
  return T == Type::F16 || T == Type::F32 || T == Type::F64;
}

struct Operand {
  enum KindType : uint8_t { Off, Scalar, Vector, Constant };

  KindType Kind = Off;
  /// How many consecutive registers it names.
  uint8_t Count = 0;
  uint16_t Reg = 0;
  bool Negate = false;
  bool Absolute = false;
  bool SignExtend = false;
  /// Names the upper half of its register, as in v0.h.
  bool High = false;
  /// Is one of the constants that need no literal.
  bool Inline = false;
  uint64_t Value = 0;

  static Operand scalar(unsigned Reg, unsigned Count = 1) {
    return {Scalar, uint8_t(Count), uint16_t(Reg)};
  }
  static Operand constant(uint64_t Value) {
    return {.Kind = Constant, .Value = Value};
  }
  bool isVector() const { return Kind == Vector; }
  bool isOff() const { return Kind == Off; }
};

} // namespace heddle::sim

#endif // HEDDLE_UTILS_SIM_MACHINE_OPERAND_H
