//===- Device.cpp - An OpenCL device --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpenCL/Device.h"
#include "ABI/OpenCL.h"
#include "Backend/Log.h"
#include "Image/Choice.h"
#include "OpenCL/Program.h"
#include "OpenCL/Queue.h"

using namespace heddle;
using namespace heddle::backend;
using namespace heddle::backend::cl;

Result<cl_context> Platform::context() {
  std::call_once(Once, [&] {
    Context.reset(cl::clCreateContext(nullptr, Devices.size(), Devices.data(),
                                      nullptr, nullptr, &Status));
  });
  if (Error Failure = check(Status, "create a context"))
    return Failure;
  return Context.get();
}

Result<void *> CLDevice::allocate(MemoryKind Kind, size_t Bytes) {
  Result<cl_context> Context = Parent->context();
  if (!Context)
    return Context.error();
  if (Bytes > Props.MemoryBytes)
    return Error(ErrorCode::OutOfMemory);
  const Extensions &Calls = Parent->Calls;
  // A driver may refuse an alignment beyond that of its largest type.
  size_t Padded = Bytes + AllocationAlignment;
  cl_int Status;
  void *Block =
      Kind == MemoryKind::Pinned
          ? Calls.clHostMemAllocINTEL(*Context, nullptr, Padded, 0, &Status)
          : (Kind == MemoryKind::Device ? Calls.clDeviceMemAllocINTEL
                                        : Calls.clSharedMemAllocINTEL)(
                *Context, Id, nullptr, Padded, 0, &Status);
  if (!Block)
    return Status == CL_INVALID_BUFFER_SIZE || Status == CL_OUT_OF_RESOURCES ||
                   Status == CL_SUCCESS
               ? Error(ErrorCode::OutOfMemory)
               : translate(Status, "allocate memory");

  void *Aligned = Block;
  std::align(AllocationAlignment, Bytes, Aligned, Padded);
  std::lock_guard Guard(BlocksMutex);
  Blocks[Aligned] = Block;
  UsedBytes += Kind == MemoryKind::Pinned ? 0 : Bytes;
  return Aligned;
}

Error CLDevice::deallocate(MemoryKind Kind, void *Memory, size_t Bytes) {
  std::lock_guard Guard(BlocksMutex);
  UsedBytes -= Kind == MemoryKind::Pinned ? 0 : Bytes;
  return check(Parent->Calls.clMemFreeINTEL(*Parent->context(),
                                            Blocks.extract(Memory).mapped()),
               "free memory");
}

Result<void *> CLDevice::registerHostMemory(void *Memory, size_t) {
  if (!Props.AccessesPageableMemory)
    return Error(
        ErrorCode::NotSupported,
        "this OpenCL device cannot use host memory that it did not allocate");
  return Memory;
}

// OpenCL does not tell what other processes have taken.
Result<MemoryUsage> CLDevice::memoryUsage() {
  std::lock_guard Guard(BlocksMutex);
  return MemoryUsage{Props.MemoryBytes - std::min(UsedBytes, Props.MemoryBytes),
                     Props.MemoryBytes};
}

Result<std::unique_ptr<Queue>> CLDevice::createQueue(int) {
  Result<cl_context> Context = Parent->context();
  if (!Context)
    return Context.error();
  // Any queue may be asked to record a timed event.
  const cl_queue_properties Timed[] = {CL_QUEUE_PROPERTIES,
                                       CL_QUEUE_PROFILING_ENABLE, 0};
  cl_int Status;
  Owned<cl_command_queue> Handle(
      cl::clCreateCommandQueueWithProperties(*Context, Id, Timed, &Status));
  if (Error Failure = check(Status, "create a queue"))
    return Failure;
  return makeQueue(*this, std::move(Handle));
}

Result<std::unique_ptr<Event>> CLDevice::createEvent(bool) {
  return makeEvent();
}

Result<std::unique_ptr<Program>>
CLDevice::loadProgram(const fatbin::Reader &Module) {
  return loadBestImage(Module, Props.Arch, [&](const std::string &Image) {
    return loadImage(*this, Image);
  });
}

Error CLDevice::setStackBytes(size_t Bytes) {
  if (Bytes <= abi::opencl::StackBytes)
    return {};
  return {ErrorCode::OutOfMemory,
          format("a thread's stack on an OpenCL device is at most %u bytes",
                 abi::opencl::StackBytes)};
}
