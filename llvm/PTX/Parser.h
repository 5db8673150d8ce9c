//===- Parser.h - Reads PTX -----------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_PTX_PARSER_H
#define HEDDLE_PTX_PARSER_H

#include "PTX/Syntax.h"
#include "llvm/Support/Error.h"

namespace heddle::ptx {

// A failure is a SourceError, with the line and column in Text.

/// Reads part of a function's body, as inline PTX holds it.
llvm::Expected<std::vector<Statement>> parseStatements(llvm::StringRef Text);

/// Reads a whole file, which errors call \p FileName.
llvm::Expected<ModuleSyntax> parseModule(llvm::StringRef Text,
                                         llvm::StringRef FileName);

} // namespace heddle::ptx

#endif // HEDDLE_PTX_PARSER_H
