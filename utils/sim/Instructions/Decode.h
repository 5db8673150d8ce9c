//===- Decode.h - From machine code to Instruction ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM installs no header that names an AMDGPU instruction's operands, so the
// decoder reads the disassembler's text, whose syntax is documented. The text
// also hides the encodings, which differ from family to family. Each
// instruction is decoded once, when a wave first reaches it.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_UTILS_SIM_INSTRUCTIONS_DECODE_H
#define HEDDLE_UTILS_SIM_INSTRUCTIONS_DECODE_H

#include "Machine/Instruction.h"
#include "Machine/Target.h"
#include "llvm/ADT/ArrayRef.h"

namespace heddle::sim {

struct Disassembly {
  std::string Text;
  /// Zero if the bytes are no instruction.
  unsigned Size = 0;
  uint32_t FirstWord = 0;
};

/// Disassembles the first instruction in \p Code.
Disassembly disassemble(const Target &GPU, unsigned WaveSize,
                        llvm::ArrayRef<uint8_t> Code);

/// Returns null, and says why in \p Problem, unless the instruction and each
/// of its operands and modifiers are understood.
InstructionPtr decode(const Target &GPU, unsigned WaveSize,
                      const Disassembly &Code, std::string &Problem);

} // namespace heddle::sim

#endif // HEDDLE_UTILS_SIM_INSTRUCTIONS_DECODE_H
