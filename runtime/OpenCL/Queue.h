//===- Queue.h - Queues and events on an OpenCL device --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_OPENCL_QUEUE_H
#define HEDDLE_RUNTIME_OPENCL_QUEUE_H

#include "OpenCL/Device.h"

namespace heddle::backend::cl {

std::unique_ptr<Queue> makeQueue(CLDevice &D, Shared<cl_command_queue> Handle);
std::unique_ptr<Event> makeEvent();

} // namespace heddle::backend::cl

#endif // HEDDLE_RUNTIME_OPENCL_QUEUE_H
