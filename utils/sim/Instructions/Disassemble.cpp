//===- Disassemble.cpp - Calls LLVM's disassembler ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Instructions/Decode.h"
#include "Machine/Stop.h"
#include "llvm-c/Disassembler.h"
#include <cstring>
#include <map>

using namespace llvm;
using namespace heddle;
using namespace heddle::sim;

extern "C" {
// NOLINTBEGIN(readability-identifier-naming): llvm-c/Target.h needs them all.
void LLVMInitializeAMDGPUTargetInfo();
void LLVMInitializeAMDGPUTargetMC();
void LLVMInitializeAMDGPUDisassembler();
// NOLINTEND(readability-identifier-naming)
}

static LLVMDisasmContextRef createContext(const Target &GPU,
                                          unsigned WaveSize) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUDisassembler();
  std::string Features = "+wavefrontsize" + std::to_string(WaveSize);
  // Prints which half of a register a 16-bit operand is in.
  if (GPU.Generation >= Family::RDNA3)
    Features += ",+real-true16";
  return LLVMCreateDisasmCPUFeatures("amdgcn-amd-amdhsa",
                                     GPU.Name.str().c_str(), Features.c_str(),
                                     nullptr, 0, nullptr, nullptr);
}

Disassembly sim::disassemble(const Target &GPU, unsigned WaveSize,
                             ArrayRef<uint8_t> Code) {
  static auto &Contexts =
      *new std::map<std::pair<Family, unsigned>, LLVMDisasmContextRef>;
  LLVMDisasmContextRef &Context = Contexts[{GPU.Generation, WaveSize}];
  if (!Context)
    Context = createContext(GPU, WaveSize);

  Disassembly Result;
  std::memcpy(&Result.FirstWord, Code.data(), sizeof(Result.FirstWord));
  char Text[512];
  Result.Size =
      LLVMDisasmInstruction(Context, const_cast<uint8_t *>(Code.data()),
                            Code.size(), /*PC=*/0, Text, sizeof(Text));
  Result.Text = Result.Size ? StringRef(Text).trim().str()
                            : ".long " + hex(Result.FirstWord);
  return Result;
}
