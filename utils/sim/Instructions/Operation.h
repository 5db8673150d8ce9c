//===- Operation.h - A lane function with its operands --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_UTILS_SIM_INSTRUCTIONS_OPERATION_H
#define HEDDLE_UTILS_SIM_INSTRUCTIONS_OPERATION_H

#include "Instructions/LaneFunction.h"
#include "llvm/ADT/ArrayRef.h"

namespace heddle::sim {

/// Some of a register's bits.
struct Field {
  uint8_t Shift = 0;
  uint8_t Bits = 32;
  bool SignExtend = false;

  bool isWhole() const { return Bits == 32; }
  static Field half(bool High) { return {uint8_t(High ? 16 : 0), 16}; }
};

/// An operand and its modifiers, in the order in which they apply.
struct Source {
  Operand Op;
  Type Ty = Type::None;
  Field Part;
  /// For a pair of 16-bit values: the halves that its elements come from.
  bool LowFromHigh = false;
  bool HighFromLow = false;
  bool HalfToSingle = false;
  bool Flush = false;
  uint32_t ClearedBits = 0;
  uint32_t FlippedBits = 0;
  /// Whether any modifier applies; set by Operation::finish.
  bool Modified = false;
};

struct Operation {
  RowFunction *Run;
  unsigned NumSources;
  std::array<Source, MaxSources> Sources;
  bool ReadsDenormals;

  Type ResultType;
  Operand Destination;
  /// Where the lane mask goes, if the function yields one.
  Operand FlagDestination;
  bool FlagsToExec = false;

  // Modifiers of the result, in the order in which they apply.
  float Scale = 1;
  bool Clamp = false;
  bool Flush = false;
  Field Part;
  /// Whether the destination's other bits survive.
  bool Preserve = false;
  /// Whether any modifier of the result applies.
  bool Modified = false;

  /// To be called after the modifiers change.
  void finish();
};

/// Executes one or two operations, which all read before any writes, in the
/// lanes of \p Exec.
void executeVector(Wave &W, llvm::ArrayRef<Operation> Operations,
                   uint64_t Exec);

/// Executes an operation once, on scalars. A mask goes to SCC.
void executeScalar(Wave &W, const Operation &Op);

} // namespace heddle::sim

#endif // HEDDLE_UTILS_SIM_INSTRUCTIONS_OPERATION_H
