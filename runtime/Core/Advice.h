//===- Advice.h - What programs say about managed memory ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Back ends place managed memory themselves. Advice and prefetches are only
// recorded, page by page, so that programs can read them back.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_CORE_ADVICE_H
#define HEDDLE_RUNTIME_CORE_ADVICE_H

#include "Core/Memory.h"

#include <functional>
#include <set>

namespace heddle::runtime {

/// Each place is a device's ordinal, cudaCpuDeviceId or cudaInvalidDeviceId.
struct Advice {
  bool IsReadMostly = false;
  int Preferred = cudaInvalidDeviceId;
  int LastPrefetch = cudaInvalidDeviceId;
  std::set<int> AccessedBy;
};

Error changeAdvice(const void *Start, size_t Size,
                   const std::function<void(Advice &)> &Change);
/// What holds for every page of the range.
Result<Advice> commonAdvice(const void *Start, size_t Size);
void forgetAdvice(const Allocation &A);

} // namespace heddle::runtime

#endif // HEDDLE_RUNTIME_CORE_ADVICE_H
