//===- Common.h - What several families of calls share --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_API_COMMON_H
#define HEDDLE_RUNTIME_API_COMMON_H

#include "Core/Capture.h"
#include "cuda_runtime_api.h"

namespace heddle::runtime {

/// The current device, for a call that the capture modes forbid.
inline Result<Device *> deviceForAllocation() {
  HEDDLE_TRY(checkCaptureModes());
  return healthyDevice();
}

inline Result<Device *> deviceAt(const cudaMemLocation &Location) {
  HEDDLE_REQUIRE(Location.type == cudaMemLocationTypeDevice);
  return findDevice(Location.id);
}

/// Makes the memory of an allocation node, unless it is given.
Result<Allocate> planAllocation(const cudaMemAllocNodeParams &Description,
                                GraphAllocation::Ref Memory = nullptr);

} // namespace heddle::runtime

#endif // HEDDLE_RUNTIME_API_COMMON_H
