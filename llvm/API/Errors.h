//===- Errors.h - Between LLVM's errors and the API's diagnostics ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_API_ERRORS_H
#define HEDDLE_API_ERRORS_H

#include "API/Compiler.h"
#include "llvm/Support/Error.h"

namespace heddle::api {

std::vector<Diagnostic> toDiagnostics(llvm::Error E);

/// The inverse of toDiagnostics().
llvm::Error toError(const std::vector<Diagnostic> &Diagnostics);

template <typename T> llvm::Expected<T> toExpected(Result<T> R) {
  if (!R)
    return toError(R.Diagnostics);
  return std::move(*R);
}

/// Prints each error in \p E, and returns the exit status for failure.
int reportError(llvm::StringRef ProgramName, llvm::Error E);

} // namespace heddle::api

#endif // HEDDLE_API_ERRORS_H
