//===- DebugInfo.h - What Clang omits from device debug information -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_FRONTEND_DEBUGINFO_H
#define HEDDLE_CLANG_FRONTEND_DEBUGINFO_H

#include "clang/AST/ASTConsumer.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {
class Module;
} // namespace llvm

namespace heddle {

/// Wraps \p Generator so that it describes extern __shared__ arrays too, which
/// are never defined.
std::unique_ptr<clang::ASTConsumer>
withDynamicSharedVariables(std::unique_ptr<clang::ASTConsumer> Generator);

/// A __managed__ variable is reached through a pointer, and Clang describes its
/// initial value instead. Moves each description to the pointer.
void describeManagedVariables(llvm::Module &M);

/// Records in \p M the folder that its relative file names start from.
void setCompilationFolder(llvm::Module &M, llvm::StringRef Folder);

} // namespace heddle

#endif // HEDDLE_CLANG_FRONTEND_DEBUGINFO_H
