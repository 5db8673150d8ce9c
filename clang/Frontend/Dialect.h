//===- Dialect.h - Declarations as nvcc reads them ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_FRONTEND_DIALECT_H
#define HEDDLE_CLANG_FRONTEND_DIALECT_H

#include "clang/Frontend/FrontendAction.h"

namespace heddle {

/// Makes \p Action accept the declarations that nvcc does and Clang does not.
std::unique_ptr<clang::FrontendAction>
withDialect(std::unique_ptr<clang::FrontendAction> Action);

/// What a source must end with, if such an action precompiles it.
std::string endOfPrecompiledSource();

} // namespace heddle

#endif // HEDDLE_CLANG_FRONTEND_DIALECT_H
