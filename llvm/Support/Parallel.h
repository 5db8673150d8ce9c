//===- Parallel.h - One pool of threads for all of a process's work -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_SUPPORT_PARALLEL_H
#define HEDDLE_SUPPORT_PARALLEL_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace heddle {

/// Calls \p Task with each number below \p Count, on all cores, and returns the
/// joined errors in that order. Calls may nest.
llvm::Error runInParallel(size_t Count,
                          llvm::function_ref<llvm::Error(size_t)> Task);

} // namespace heddle

#endif // HEDDLE_SUPPORT_PARALLEL_H
