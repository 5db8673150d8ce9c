//===- Memory.h - Memory with one address on host and device --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// OpenCL has two ways to it: Intel's unified shared memory, and the standard's
// shared virtual memory. Either way the driver sees none of a kernel's
// pointers, which lie in its argument buffer or in memory, so each kernel must
// be allowed to reach every block.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_OPENCL_MEMORY_H
#define HEDDLE_RUNTIME_OPENCL_MEMORY_H

#include "Backend/Backend.h"
#include "OpenCL/API.h"

namespace heddle::backend::cl {

class Memory {
public:
  virtual ~Memory() = default;

  virtual Result<void *> allocate(cl_context Context, cl_device_id Device,
                                  MemoryKind Kind, size_t Bytes) = 0;
  /// May wait for all queues.
  virtual Error deallocate(cl_context Context, void *Block) = 0;

  // Called once for each, before it is used.
  virtual void addQueue(const Shared<cl_command_queue> &Queue) {}
  virtual cl_int prepare(cl_kernel Kernel) { return CL_SUCCESS; }

  // These add a command to the queue.
  virtual cl_int copy(cl_command_queue Queue, void *To, const void *From,
                      size_t Bytes) = 0;
  virtual cl_int fill(cl_command_queue Queue, void *To, const void *Pattern,
                      size_t PatternBytes, size_t Bytes) = 0;
  /// The caller keeps other threads from \p Kernel.
  virtual cl_int launch(cl_command_queue Queue, cl_kernel Kernel,
                        const size_t Grid[3], const size_t Block[3]) {
    return cl::clEnqueueNDRangeKernel(Queue, Kernel, 3, nullptr, Grid, Block, 0,
                                      nullptr, nullptr);
  }
};

Result<std::unique_ptr<Memory>> makeUnifiedMemory(cl_platform_id Platform);
Result<std::unique_ptr<Memory>> makeSharedVirtualMemory();

} // namespace heddle::backend::cl

#endif // HEDDLE_RUNTIME_OPENCL_MEMORY_H
