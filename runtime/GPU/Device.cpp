//===- Device.cpp - A GPU behind HIP or CUDA's driver ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "GPU/Device.h"
#include "Backend/Log.h"
#include "GPU/Program.h"
#include "GPU/Queue.h"

using namespace heddle;
using namespace heddle::backend;
using namespace heddle::backend::gpu;

uint32_t GPUDevice::attribute(int Key) const {
  int Value = 0;
  return Calls.GetAttribute(&Value, Key, Ordinal) ? 0 : Value;
}

Result<void *> GPUDevice::allocate(MemoryKind Kind, size_t Bytes) {
  void *Memory = nullptr;
  Error Failure =
      Kind == MemoryKind::Device ? call(&Driver::Allocate, &Memory, Bytes)
      : Kind == MemoryKind::Managed
          ? call(&Driver::AllocateManaged, &Memory, Bytes, MemAttachGlobal)
          : call(&Driver::AllocateHost, &Memory, Bytes,
                 HostPortable | HostMapped | Own.PinnedFlags);
  if (Failure)
    return Failure;
  return Memory;
}

Error GPUDevice::deallocate(MemoryKind Kind, void *Memory, size_t) {
  return call(Kind == MemoryKind::Pinned ? &Driver::FreeHost : &Driver::Free,
              Memory);
}

Result<void *> GPUDevice::registerHostMemory(void *Memory, size_t Bytes) {
  if (Error Failure =
          call(&Driver::RegisterHost, Memory, Bytes, HostPortable | HostMapped))
    return Failure;
  void *Address;
  if (Error Failure = call(&Driver::GetDevicePointer, &Address, Memory, 0)) {
    (void)unregisterHostMemory(Memory);
    return Failure;
  }
  return Address;
}

Error GPUDevice::unregisterHostMemory(void *Memory) {
  return call(&Driver::UnregisterHost, Memory);
}

Result<MemoryUsage> GPUDevice::memoryUsage() {
  MemoryUsage Usage;
  if (Error Failure =
          call(&Driver::GetMemoryUsage, &Usage.FreeBytes, &Usage.TotalBytes))
    return Failure;
  return Usage;
}

Result<SharedName> GPUDevice::exportMemory(void *Memory, size_t) {
  SharedName Name = {};
  if (Error Failure = call(&Driver::ExportMemory, &Name, Memory))
    return Failure;
  return Name;
}

Result<std::pair<void *, size_t>>
GPUDevice::importMemory(const SharedName &Name) {
  void *Memory, *Base;
  size_t Bytes;
  if (Error Failure =
          call(&Driver::ImportMemory, &Memory, Name, IPCLazyPeerAccess))
    return Failure;
  if (Error Failure = call(&Driver::GetAddressRange, &Base, &Bytes, Memory)) {
    (void)closeImport(Memory, 0);
    return Failure;
  }
  return std::pair(Memory, Bytes - (uintptr_t(Memory) - uintptr_t(Base)));
}

Error GPUDevice::closeImport(void *Memory, size_t) {
  return call(&Driver::CloseImport, Memory);
}

Result<std::unique_ptr<Queue>> GPUDevice::createQueue(int Priority) {
  return makeQueue(*this, Priority);
}

Result<std::unique_ptr<Event>> GPUDevice::createEvent(bool IsTimed) {
  return makeEvent(*this, IsTimed);
}

Result<std::unique_ptr<Program>>
GPUDevice::loadProgram(const fatbin::Reader &Module) {
  return gpu::loadProgram(*this, Module);
}

bool GPUDevice::canAccessPeer(const Device &Peer) {
  int Can = 0;
  return !Calls.CanAccessPeer(&Can, Ordinal,
                              static_cast<const GPUDevice &>(Peer).Ordinal) &&
         Can;
}

Survey gpu::openAll(
    const char *Vendor, int Count,
    const std::function<Result<std::unique_ptr<Device>>(int Ordinal)> &Open) {
  Survey Found;
  for (int Ordinal = 0; Ordinal != Count; ++Ordinal) {
    if (auto D = Open(Ordinal))
      Found.Devices.push_back(std::move(*D));
    else
      Found.Problems.push_back(format("%s GPU %d is unusable: %s", Vendor,
                                      Ordinal, D.error().Message.c_str()));
  }
  return Found;
}
