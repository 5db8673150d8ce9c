//===- Syntax.h - An instruction's text, taken apart ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_UTILS_SIM_INSTRUCTIONS_SYNTAX_H
#define HEDDLE_UTILS_SIM_INSTRUCTIONS_SYNTAX_H

#include "Machine/Operand.h"
#include "Machine/Target.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/Twine.h"
#include <optional>

namespace heddle::sim {

/// Hands out operands and modifiers, and notes which were asked for: any that
/// is left over is one whose meaning the simulator would have ignored.
class Syntax {
public:
  Syntax(const Target &GPU, unsigned WaveSize, llvm::StringRef Text,
         uint32_t FirstWord);

  const Target &GPU;
  const unsigned WaveSize;
  /// The mnemonic without _e32, _e64, _dpp or _sdwa.
  llvm::StringRef Name;
  bool HasEncodingSuffix = false;
  bool IsSDWA = false;
  /// How many vector registers the operands taken so far need.
  unsigned VGPRs = 0;
  unsigned AGPRs = 0;

  /// The constant in the encodings SOPP, SOPK and DS.
  uint16_t immediate16() const { return FirstWord; }

  unsigned operandsLeft() const { return Operands.size() - NextOperand; }
  // Each takes the next operand.
  /// Any register or constant, or `off`.
  Operand source(Type Ty = Type::U32);
  Operand scalarSource(Type Ty = Type::U32);
  /// Registers of either file.
  Operand destination();
  Operand scalarDestination();
  Operand vector();
  llvm::StringRef text();

  /// The text after "Key:", which is empty for a modifier such as `clamp`.
  std::optional<llvm::StringRef> modifier(llvm::StringRef Key);
  bool flag(llvm::StringRef Key) { return modifier(Key).has_value(); }
  int64_t number(llvm::StringRef Key, int64_t Default = 0);
  /// The elements of a modifier such as op_sel:[0,1]; none if it is absent.
  llvm::SmallVector<unsigned> list(llvm::StringRef Key);
  /// The same as a mask, with the first element in bit 0.
  unsigned bits(llvm::StringRef Key, unsigned Default = 0);
  /// For an instruction whose operands change nothing that is simulated.
  void ignoreRest();

  void reject(const llvm::Twine &Reason);
  /// Says what was rejected or left over; empty if nothing was.
  std::string problem() const;

private:
  Operand parseOperand(llvm::StringRef Text, Type Ty);
  Operand require(Operand Op, bool Acceptable);

  uint32_t FirstWord;
  llvm::SmallVector<llvm::StringRef, 6> Operands;
  unsigned NextOperand = 0;
  llvm::SmallVector<llvm::StringRef, 6> Modifiers;
  std::string Problem;
};

} // namespace heddle::sim

#endif // HEDDLE_UTILS_SIM_INSTRUCTIONS_SYNTAX_H
