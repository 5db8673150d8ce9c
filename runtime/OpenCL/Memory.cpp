//===- Memory.cpp - Memory with one address on host and device ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpenCL/Memory.h"

#include <algorithm>
#include <mutex>
#include <shared_mutex>

using namespace heddle::backend;
using namespace heddle::backend::cl;

namespace {

class UnifiedMemory final : public Memory {
public:
  explicit UnifiedMemory(Extensions Calls) : Calls(Calls) {}

  Result<void *> allocate(cl_context Context, cl_device_id Device,
                          MemoryKind Kind, size_t Bytes) override {
    cl_int Status;
    void *Block =
        Kind == MemoryKind::Pinned
            ? Calls.clHostMemAllocINTEL(Context, nullptr, Bytes, 0, &Status)
            : (Kind == MemoryKind::Device ? Calls.clDeviceMemAllocINTEL
                                          : Calls.clSharedMemAllocINTEL)(
                  Context, Device, nullptr, Bytes, 0, &Status);
    if (Block)
      return Block;
    return Status == CL_INVALID_BUFFER_SIZE || Status == CL_OUT_OF_RESOURCES ||
                   Status == CL_SUCCESS
               ? Error(ErrorCode::OutOfMemory)
               : translate(Status, "allocate memory");
  }

  Error deallocate(cl_context Context, void *Block) override {
    return check(Calls.clMemFreeINTEL(Context, Block), "free memory");
  }

  cl_int prepare(cl_kernel Kernel) override {
    const cl_bool Yes = CL_TRUE;
    for (cl_kernel_exec_info Kind :
         {CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL,
          CL_KERNEL_EXEC_INFO_INDIRECT_DEVICE_ACCESS_INTEL,
          CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL})
      if (cl_int Status =
              cl::clSetKernelExecInfo(Kernel, Kind, sizeof Yes, &Yes))
        return Status;
    return CL_SUCCESS;
  }

  cl_int copy(cl_command_queue Queue, void *To, const void *From,
              size_t Bytes) override {
    return Calls.clEnqueueMemcpyINTEL(Queue, /*Blocking=*/CL_FALSE, To, From,
                                      Bytes, 0, nullptr, nullptr);
  }

  cl_int fill(cl_command_queue Queue, void *To, const void *Pattern,
              size_t PatternBytes, size_t Bytes) override {
    return Calls.clEnqueueMemFillINTEL(Queue, To, Pattern, PatternBytes, Bytes,
                                       0, nullptr, nullptr);
  }

private:
  const Extensions Calls;
};

/// Each launch lists every block, and so counts as a use of it.
class SharedVirtualMemory final : public Memory {
public:
  Result<void *> allocate(cl_context Context, cl_device_id Device,
                          MemoryKind Kind, size_t Bytes) override {
    cl_svm_mem_flags Flags = CL_MEM_READ_WRITE;
    if (Kind != MemoryKind::Device) {
      Flags |= CL_MEM_SVM_FINE_GRAIN_BUFFER;
      if (info<cl_device_svm_capabilities>(cl::clGetDeviceInfo, Device,
                                           CL_DEVICE_SVM_CAPABILITIES) &
          CL_DEVICE_SVM_ATOMICS)
        Flags |= CL_MEM_SVM_ATOMICS;
    }
    void *Block = cl::clSVMAlloc(Context, Flags, Bytes, 0);
    if (!Block)
      return Error(ErrorCode::OutOfMemory);
    std::lock_guard Guard(Mutex);
    Blocks.push_back(Block);
    return Block;
  }

  Error deallocate(cl_context Context, void *Block) override {
    std::unique_lock Lock(Mutex);
    std::erase(Blocks, Block);
    auto Users = Queues;
    Lock.unlock();
    // A queue that fails to finish tells its own users.
    for (const auto &User : Users)
      if (Shared<cl_command_queue> Queue = User.lock())
        cl::clFinish(Queue.get());
    cl::clSVMFree(Context, Block);
    return {};
  }

  void addQueue(const Shared<cl_command_queue> &Queue) override {
    std::lock_guard Guard(Mutex);
    std::erase_if(Queues, [](const auto &Old) { return Old.expired(); });
    Queues.push_back(Queue);
  }

  cl_int copy(cl_command_queue Queue, void *To, const void *From,
              size_t Bytes) override {
    return cl::clEnqueueSVMMemcpy(Queue, /*Blocking=*/CL_FALSE, To, From, Bytes,
                                  0, nullptr, nullptr);
  }

  cl_int fill(cl_command_queue Queue, void *To, const void *Pattern,
              size_t PatternBytes, size_t Bytes) override {
    return cl::clEnqueueSVMMemFill(Queue, To, Pattern, PatternBytes, Bytes, 0,
                                   nullptr, nullptr);
  }

  cl_int launch(cl_command_queue Queue, cl_kernel Kernel, const size_t Grid[3],
                const size_t Block[3]) override {
    std::shared_lock Guard(Mutex);
    if (!Blocks.empty())
      if (cl_int Status = cl::clSetKernelExecInfo(
              Kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS,
              Blocks.size() * sizeof(void *), Blocks.data()))
        return Status;
    return Memory::launch(Queue, Kernel, Grid, Block);
  }

private:
  std::shared_mutex Mutex;
  std::vector<void *> Blocks;
  std::vector<Shared<cl_command_queue>::weak_type> Queues;
};

} // namespace

Result<std::unique_ptr<Memory>> cl::makeUnifiedMemory(cl_platform_id Platform) {
  Result<Extensions> Calls = loadExtensions(Platform);
  if (!Calls)
    return Calls.error();
  return std::make_unique<UnifiedMemory>(*Calls);
}

Result<std::unique_ptr<Memory>> cl::makeSharedVirtualMemory() {
  return std::make_unique<SharedVirtualMemory>();
}
