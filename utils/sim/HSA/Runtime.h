//===- Runtime.h - What the parts of the HSA stand-in share ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// This library stands in for libhsa-runtime64.so.1, with the functions that
// AMD's HIP runtime calls. A handle is the address of what it stands for.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_UTILS_SIM_HSA_RUNTIME_H
#define HEDDLE_UTILS_SIM_HSA_RUNTIME_H

#include "Machine/Target.h"
#include "llvm/ADT/ArrayRef.h"
#include <cstring>

#pragma GCC visibility push(default)
#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>
#include <hsa/hsa_ven_amd_loader.h>
#pragma GCC visibility pop

namespace heddle::sim {

template <typename Handle, typename T> Handle toHandle(T *Object) {
  return {reinterpret_cast<uint64_t>(Object)};
}
template <typename T, typename Handle> T &fromHandle(Handle Value) {
  return *reinterpret_cast<T *>(Value.handle);
}

llvm::ArrayRef<Target> gpus();
/// Null stands for the CPU in both.
const Target *gpuOf(hsa_agent_t Agent);
hsa_agent_t agentOf(const Target *GPU);

/// Answers a query for an attribute of type T.
template <typename T> hsa_status_t answer(void *Out, const T &Value) {
  std::memcpy(Out, &Value, sizeof(Value));
  return HSA_STATUS_SUCCESS;
}

/// Calls \p Visit with each of \p Items until it does not succeed.
template <typename Range, typename Callable>
hsa_status_t visitAll(const Range &Items, Callable Visit) {
  for (const auto &Item : Items)
    if (hsa_status_t Status = Visit(Item))
      return Status;
  return HSA_STATUS_SUCCESS;
}

} // namespace heddle::sim

#endif // HEDDLE_UTILS_SIM_HSA_RUNTIME_H
