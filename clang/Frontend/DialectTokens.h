//===- DialectTokens.h - Syntax as nvcc reads it --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_FRONTEND_DIALECTTOKENS_H
#define HEDDLE_CLANG_FRONTEND_DIALECTTOKENS_H

namespace clang {
class Preprocessor;
} // namespace clang

namespace heddle {

class TemplateSpaces;

/// Mends, on their way from \p PP to the parser, the tokens of syntax that nvcc
/// accepts and Clang does not.
void mendDialectTokens(clang::Preprocessor &PP,
                       const TemplateSpaces &Templates);

} // namespace heddle

#endif // HEDDLE_CLANG_FRONTEND_DIALECTTOKENS_H
