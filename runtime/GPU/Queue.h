//===- Queue.h - Streams and events on a GPU ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_GPU_QUEUE_H
#define HEDDLE_RUNTIME_GPU_QUEUE_H

#include "GPU/Device.h"

namespace heddle::backend::gpu {

Result<std::unique_ptr<Queue>> makeQueue(GPUDevice &D, int Priority);
Result<std::unique_ptr<Event>> makeEvent(GPUDevice &D, bool IsTimed);

} // namespace heddle::backend::gpu

#endif // HEDDLE_RUNTIME_GPU_QUEUE_H
