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

Expected<std::vector<std::string>>
heddle::makeInParallel(size_t Count,
                       function_ref<Expected<std::string>(size_t)> Task) {
  std::vector<std::optional<Expected<std::string>>> Results(Count);
  if (Count == 1) {
    Results.front().emplace(Task(0));
  } else {
    // Not LLVM's parallelFor, whose pool LLD confines to one thread.
    static DefaultThreadPool Pool;
    ThreadPoolTaskGroup Group(Pool);
    for (size_t I : seq(Count))
      Group.async([&, I] { Results[I].emplace(Task(I)); });
  }
  std::vector<std::string> Made(Count);
  Error Errors = Error::success();
  for (auto [Result, Bytes] : zip_equal(Results, Made))
    addError(Errors, std::move(*Result).moveInto(Bytes));
  if (Errors)
    return Errors;
  return Made;
}
