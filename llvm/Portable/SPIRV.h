//===- SPIRV.h - Writes and reads portable SPIR-V -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_PORTABLE_SPIRV_H
#define HEDDLE_PORTABLE_SPIRV_H

#include "Portable/Parts.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace heddle {

/// Starts the name of each function that is not a kernel or an operation.
inline constexpr llvm::StringLiteral LocalPrefix = "local.";

/// Writes \p M, which is legalised, and leaves it in no useful state.
llvm::Expected<std::string> writePortable(llvm::Module &M, bool LineInfo);

/// Reads and verifies the \p Wanted kernels, and gives them the triple, data
/// layout and address spaces of \p TM. Their operations are still all calls.
llvm::Expected<std::unique_ptr<llvm::Module>>
readPortable(const PortableIndex &Index, const Part &Wanted,
             llvm::LLVMContext &Ctx, const llvm::TargetMachine &TM);

/// Makes of \p M, which is legalised, what writing and reading it would, but
/// keeps all its debug information.
llvm::Error skipPortableForm(llvm::Module &M, const llvm::TargetMachine &TM);

} // namespace heddle

#endif // HEDDLE_PORTABLE_SPIRV_H
