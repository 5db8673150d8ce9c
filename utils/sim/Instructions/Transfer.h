//===- Transfer.h - What memory instructions share ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A memory instruction first finds each lane's bytes, in its own way, and then
// loads, stores or updates them, as all kinds of memory do.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_UTILS_SIM_INSTRUCTIONS_TRANSFER_H
#define HEDDLE_UTILS_SIM_INSTRUCTIONS_TRANSFER_H

#include "Instructions/Syntax.h"
#include "Machine/Wave.h"

namespace heddle::sim {

/// The bytes that each enabled lane accesses.
using LaneBytes = std::array<char *, 64>;

/// The size of a load or a store, and its place in the registers.
struct DataFormat {
  /// Parses the end of a mnemonic, such as "dwordx2" or "d16_hi_u8".
  static std::optional<DataFormat> parse(llvm::StringRef Text);

  /// Reads one value of less than a word, and extends it.
  uint32_t loadNarrow(const char *From) const;

  void load(Wave &W, uint64_t Lanes, const LaneBytes &From, unsigned Reg) const;
  void store(Wave &W, uint64_t Lanes, const LaneBytes &To, unsigned Reg) const;

  unsigned Bytes = 0;
  bool Signed = false;
  /// Whether only one half of the register takes part, and which.
  bool Half = false;
  bool High = false;
};

struct Atomic {
  /// Parses the end of a mnemonic, such as "umax_x2" or "add_f32".
  static std::optional<Atomic> parse(llvm::StringRef Text);

  /// Updates each lane's bytes, and returns the old values in \p Result unless
  /// it is off.
  void apply(Wave &W, uint64_t Lanes, const LaneBytes &Places,
             const Operand &Result, unsigned DataReg, unsigned SecondReg) const;

  uint64_t (*Update)(uint64_t Old, uint64_t Data, uint64_t Second);
  unsigned Bytes;
  bool IsFloat;
  bool HasSecond;
  /// PCIe has only add, swap and compare-and-swap of integers.
  bool CrossesPCIe;
};

/// Takes the modifiers that say how caches treat an access. Returns whether
/// they give an atomic the scope of the whole system.
bool parseCachePolicy(Syntax &S);

} // namespace heddle::sim

#endif // HEDDLE_UTILS_SIM_INSTRUCTIONS_TRANSFER_H
