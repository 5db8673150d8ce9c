//===- Words.h - The instructions of a SPIR-V file ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_PORTABLE_WORDS_H
#define HEDDLE_PORTABLE_WORDS_H

#include "llvm/Support/Endian.h"
#include "llvm/Support/Error.h"

namespace heddle::spirv {

inline constexpr size_t HeaderBytes = 20;

enum Opcode : uint16_t {
  OpSourceExtension = 4,
  OpName = 5,
  OpLine = 8,
  OpExtension = 10,
  OpExtInstImport = 11,
  OpMemoryModel = 14,
  OpEntryPoint = 15,
  OpExecutionMode = 16,
  OpCapability = 17,
  OpFunction = 54,
  OpFunctionEnd = 56,
  OpFunctionCall = 57,
  OpStore = 62,
  OpDecorate = 71,
  OpLabel = 248,
  OpBranch = 249,
  OpUnreachable = 255,
  OpNoLine = 317,
};

/// One instruction, with its first word.
struct Words {
  llvm::StringRef Bytes;

  uint32_t operator[](size_t I) const {
    return 4 * I < Bytes.size()
               ? llvm::support::endian::read32le(Bytes.data() + 4 * I)
               : 0;
  }
  uint16_t opcode() const { return (*this)[0]; }
  llvm::StringRef stringAt(size_t I) const {
    return Bytes.substr(4 * I).split('\0').first;
  }
};

llvm::Expected<std::vector<Words>> splitInstructions(llvm::StringRef Binary);

} // namespace heddle::spirv

#endif // HEDDLE_PORTABLE_WORDS_H
