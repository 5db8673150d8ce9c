//===- DPP.h - Data-parallel primitives -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_UTILS_SIM_INSTRUCTIONS_DPP_H
#define HEDDLE_UTILS_SIM_INSTRUCTIONS_DPP_H

#include "Instructions/Syntax.h"
#include "Machine/Wave.h"

namespace heddle::sim {

/// Says which lane each lane takes its first source from.
class LaneRouting {
public:
  /// Takes the DPP8 or DPP16 modifiers of \p S, if it has any.
  static std::optional<LaneRouting> parse(Syntax &S);

  /// Moves the lanes of \p From into the registers `Permuted`, and returns the
  /// lanes that go on to execute.
  uint64_t apply(Wave &W, const Operand &From) const;

  static constexpr int NoLane = -1;

private:
  std::array<int8_t, 64> SourceLane;
  /// From row_mask and bank_mask.
  uint64_t Writable = 0;
  /// Whether a lane without a source reads zero, rather than sitting out.
  bool ZeroIfInvalid;
  bool FetchInactive;
};

} // namespace heddle::sim

#endif // HEDDLE_UTILS_SIM_INSTRUCTIONS_DPP_H
