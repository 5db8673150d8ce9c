//===- Queue.h - HIP's streams and events ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_AMD_QUEUE_H
#define HEDDLE_RUNTIME_AMD_QUEUE_H

#include "AMD/Device.h"

namespace heddle::backend::amd {

Result<std::unique_ptr<Queue>> makeQueue(AMDDevice &D, int Priority);
Result<std::unique_ptr<Event>> makeEvent(AMDDevice &D, bool IsTimed);

} // namespace heddle::backend::amd

#endif // HEDDLE_RUNTIME_AMD_QUEUE_H
