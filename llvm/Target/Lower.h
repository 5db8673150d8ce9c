//===- Lower.h - From portable SPIR-V to machine code ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_TARGET_LOWER_H
#define HEDDLE_TARGET_LOWER_H

#include "Target/Arch.h"

namespace heddle {

enum class OutputKind { Image, Assembly, IR };

/// A target cannot generate code for the program.
class CodeGenError : public llvm::ErrorInfo<CodeGenError> {
public:
  static char ID;

  CodeGenError(std::string Function, std::string Message)
      : Function(std::move(Function)), Message(std::move(Message)) {}

  void log(llvm::raw_ostream &OS) const override { OS << Message; }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }

  /// The symbol, as in the program, of the function at fault, if that is known.
  std::string Function;
  std::string Message;
};

/// Compiles portable SPIR-V for \p Target. The ahead-of-time compiler and the
/// JIT both call this, and get the same bytes. Safe from several threads.
/// If \p Kernel names one, the result holds just that kernel.
llvm::Expected<std::string> lower(llvm::StringRef SPIRV, const Arch &Target,
                                  OutputKind Kind = OutputKind::Image,
                                  llvm::StringRef Kernel = "");

/// What a kernel of a native image takes from the device.
struct KernelResources {
  std::string Name;
  unsigned VectorRegisters = 0;
  unsigned ScalarRegisters = 0;
  unsigned SharedBytes = 0;
  unsigned ScratchBytes = 0;
  unsigned Spills = 0;
};

/// Reads the resources that \p Image records; a CPU image records none.
llvm::Expected<std::vector<KernelResources>>
readKernelResources(llvm::StringRef Image, const Arch &Target);

} // namespace heddle

#endif // HEDDLE_TARGET_LOWER_H
