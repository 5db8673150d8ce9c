//===- Parallel.cpp - One pool of threads for all of a process's work -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Parallel.h"
#include "Support/SourceError.h"
#include "llvm/Support/ThreadPool.h"

using namespace llvm;
using namespace heddle;

Error heddle::runInParallel(size_t Count, function_ref<Error(size_t)> Task) {
  if (Count == 1)
    return Task(0);
  // Not LLVM's parallelFor, whose pool LLD confines to one thread.
  static DefaultThreadPool Pool;
  ThreadPoolTaskGroup Group(Pool);
  std::vector<std::optional<Error>> Results(Count);
  for (size_t I : seq(Count))
    Group.async([&, I] { Results[I].emplace(Task(I)); });
  Group.wait();
  Error Errors = Error::success();
  for (std::optional<Error> &Result : Results)
    addError(Errors, std::move(*Result));
  return Errors;
}
