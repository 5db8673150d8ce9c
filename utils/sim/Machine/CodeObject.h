//===- CodeObject.h - Loaded AMDGPU executables ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_UTILS_SIM_MACHINE_CODEOBJECT_H
#define HEDDLE_UTILS_SIM_MACHINE_CODEOBJECT_H

#include "Machine/Instruction.h"
#include "Machine/Memory.h"
#include "llvm/ADT/StringMap.h"
#include <map>

namespace heddle::sim {

/// A variable, or the descriptor of a kernel.
struct Symbol {
  std::string Name;
  uint64_t Address;
  uint64_t Size;

  bool isKernel() const { return llvm::StringRef(Name).ends_with(".kd"); }
};

class CodeObject {
public:
  /// Loads and relocates \p Image, and returns the region that owns the result.
  /// Stops if \p GPU could not run it.
  static RegionRef load(const Target &GPU, llvm::StringRef Image);

  const llvm::StringMap<Symbol> &symbols() const { return Symbols; }

  /// Names the function at \p Address, or the kernel that it describes.
  llvm::StringRef nameAt(uint64_t Address) const;
  /// As in "kernel+0x1c".
  std::string locate(uint64_t Address) const;

  uint64_t textBegin() const { return TextBegin; }
  /// The machine code from \p Address to its end.
  llvm::ArrayRef<uint8_t> textFrom(uint64_t Address) const;
  /// A place for the decoded instruction at each word of the machine code.
  llvm::MutableArrayRef<InstructionPtr> instructions(unsigned WaveSize);

private:
  llvm::StringMap<Symbol> Symbols;
  std::map<uint64_t, std::string> Names;
  uint64_t TextBegin = 0;
  uint64_t TextSize = 0;
  std::vector<InstructionPtr> Decoded[2];
};

} // namespace heddle::sim

#endif // HEDDLE_UTILS_SIM_MACHINE_CODEOBJECT_H
