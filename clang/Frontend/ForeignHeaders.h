//===- ForeignHeaders.h - Keeps NVIDIA's headers out ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_FRONTEND_FOREIGNHEADERS_H
#define HEDDLE_CLANG_FRONTEND_FOREIGNHEADERS_H

namespace clang {
class CompilerInstance;
} // namespace clang

namespace heddle {

/// Takes NVIDIA's toolkit, which many makefiles name, off the include path of
/// \p CI, with a warning. Heddle's headers are then found instead.
void dropForeignIncludeFolders(clang::CompilerInstance &CI);

/// Makes it an error for \p CI to reach NVIDIA's headers in some other way, as
/// through a library's header in /usr/include.
void refuseForeignHeaders(clang::CompilerInstance &CI);

} // namespace heddle

#endif // HEDDLE_CLANG_FRONTEND_FOREIGNHEADERS_H
