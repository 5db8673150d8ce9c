//===- Device.cpp - A GPU that HIP drives ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMD/Device.h"
#include "AMD/Program.h"
#include "AMD/Queue.h"
#include "Backend/Discovery.h"
#include "Backend/Log.h"
#include "Image/Choice.h"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <unistd.h>

using namespace heddle;
using namespace heddle::backend;
using namespace heddle::backend::amd;

/// The most that every release of HIP accepts.
constexpr size_t MaxStackBytes = 128 * 1024 - 16;

Result<std::unique_ptr<AMDDevice>> AMDDevice::open(int Ordinal, int Count) {
  std::unique_ptr<AMDDevice> D(new AMDDevice(Ordinal, Count > 1));
  if (Error Failure = D->describe())
    return Failure;
  const std::string &Arch = D->Props.Arch;
  if (Arch.starts_with("gfx7") || Arch.starts_with("gfx8"))
    return Error(ErrorCode::NotSupported, Arch + " is older than gfx900");
  return D;
}

Error AMDDevice::describe() {
  hip::DeviceProperties Raw = {};
  if (Error Failure = hip::hipGetDevicePropertiesR0600(&Raw, Ordinal))
    return Failure;
  Props.Backend = "amd";
  Props.Arch = Raw.ArchName;
  Props.Name = Raw.Name[0]
                   ? Raw.Name
                   : "AMD " + Props.Arch.substr(0, Props.Arch.find(':'));
  Props.UUID = Raw.UUID;
  Props.MemoryBytes = Raw.MemoryBytes;

  // An older HIP lacks a few of these, which then read as 0.
  auto Get = [&](hip::DeviceAttribute Attribute) -> uint32_t {
    int Value = 0;
    return hip::hipDeviceGetAttribute(&Value, Attribute, Ordinal) ? 0 : Value;
  };
  using enum hip::DeviceAttribute;
  Props.PCIDomain = Get(PCIDomain);
  Props.PCIBus = Get(PCIBus);
  Props.PCIDevice = Get(PCIDevice);
  Props.Multiprocessors = Get(MultiprocessorCount);
  Props.MaxThreadsPerMultiprocessor = Get(MaxThreadsPerMultiprocessor);
  // HIP's own figure counts only the largest blocks.
  Props.MaxBlocksPerMultiprocessor = 32;
  Props.RegistersPerMultiprocessor = Props.RegistersPerBlock =
      Get(MaxRegistersPerBlock);
  Props.SharedBytesPerMultiprocessor = Props.SharedBytesPerBlock =
      Get(MaxSharedMemoryPerBlock);
  Props.ClockKHz = Get(ClockRate);
  Props.L2CacheBytes = Get(L2CacheSize);
  Props.MemoryClockKHz = Get(MemoryClockRate);
  Props.MemoryBusBits = Get(MemoryBusWidth);
  Props.CopyEngines = Get(AsyncEngineCount);
  Props.IsIntegrated = Get(Integrated);
  Props.HasECC = Get(ECCEnabled);
  Props.AccessesPageableMemory = Get(PageableMemoryAccess);
  Props.HasHostAtomics = Get(HostNativeAtomics);
  Props.HasCooperativeLaunch = Props.CanShareMemory = true;

  // HIP has a priority below the default, but CUDA programs expect none.
  int Least;
  return call(hip::hipDeviceGetStreamPriorityRange, &Least,
              &Props.GreatestPriority);
}

Result<void *> AMDDevice::allocate(MemoryKind Kind, size_t Bytes) {
  void *Memory = nullptr;
  Error Failure =
      Kind == MemoryKind::Device ? call(hip::hipMalloc, &Memory, Bytes)
      : Kind == MemoryKind::Managed
          ? call(hip::hipMallocManaged, &Memory, Bytes, hip::MemAttachGlobal)
          : call(hip::hipHostMalloc, &Memory, Bytes,
                 hip::HostPortable | hip::HostMapped | hip::HostCoherent);
  if (Failure)
    return Failure;
  return Memory;
}

Error AMDDevice::deallocate(MemoryKind Kind, void *Memory, size_t) {
  return call(Kind == MemoryKind::Pinned ? hip::hipHostFree : hip::hipFree,
              Memory);
}

Result<void *> AMDDevice::registerHostMemory(void *Memory, size_t Bytes) {
  if (Error Failure = call(hip::hipHostRegister, Memory, Bytes,
                           hip::HostPortable | hip::HostMapped))
    return Failure;
  void *Address;
  if (Error Failure = call(hip::hipHostGetDevicePointer, &Address, Memory, 0)) {
    (void)unregisterHostMemory(Memory);
    return Failure;
  }
  return Address;
}

Error AMDDevice::unregisterHostMemory(void *Memory) {
  return call(hip::hipHostUnregister, Memory);
}

Result<MemoryUsage> AMDDevice::memoryUsage() {
  MemoryUsage Usage;
  if (Error Failure =
          call(hip::hipMemGetInfo, &Usage.FreeBytes, &Usage.TotalBytes))
    return Failure;
  return Usage;
}

Result<SharedName> AMDDevice::exportMemory(void *Memory, size_t) {
  SharedName Name = {};
  if (Error Failure = call(hip::hipIpcGetMemHandle, &Name, Memory))
    return Failure;
  return Name;
}

Result<std::pair<void *, size_t>>
AMDDevice::importMemory(const SharedName &Name) {
  void *Memory, *Base;
  size_t Bytes;
  if (Error Failure =
          call(hip::hipIpcOpenMemHandle, &Memory, Name, hip::IPCLazyPeerAccess))
    return Failure;
  if (Error Failure = call(hip::hipMemGetAddressRange, &Base, &Bytes, Memory)) {
    (void)closeImport(Memory, 0);
    return Failure;
  }
  return std::pair(Memory, Bytes - (uintptr_t(Memory) - uintptr_t(Base)));
}

Error AMDDevice::closeImport(void *Memory, size_t) {
  return call(hip::hipIpcCloseMemHandle, Memory);
}

Result<std::unique_ptr<Queue>> AMDDevice::createQueue(int Priority) {
  return makeQueue(*this, Priority);
}

Result<std::unique_ptr<Event>> AMDDevice::createEvent(bool IsTimed) {
  return makeEvent(*this, IsTimed);
}

Result<std::unique_ptr<Program>>
AMDDevice::loadProgram(const fatbin::Reader &Module) {
  return loadBestImage(Module, Props.Arch, [&](std::string Image) {
    return loadImage(*this, std::move(Image));
  });
}

Error AMDDevice::setStackBytes(size_t Bytes) {
  if (Bytes > MaxStackBytes)
    return {ErrorCode::OutOfMemory,
            format("a thread's stack on an AMD GPU is at most %zu bytes",
                   MaxStackBytes)};
  std::lock_guard Guard(StackMutex);
  RequestedStackBytes = Bytes;
  return updateStack();
}

Error AMDDevice::reserveFrames(size_t Bytes) {
  std::lock_guard Guard(StackMutex);
  LargestFrameBytes = std::max(LargestFrameBytes, Bytes);
  return updateStack();
}

/// HIP's limit applies only to kernels with a dynamic stack, and includes their
/// fixed frames. Programs ask for what suits NVIDIA's frames, which are
/// smaller.
Error AMDDevice::updateStack() {
  return call(
      hip::hipDeviceSetLimit, hip::Limit::StackSize,
      std::min(LargestFrameBytes + 4 * RequestedStackBytes, MaxStackBytes));
}

bool AMDDevice::canAccessPeer(const Device &Peer) {
  int Can = 0;
  return !hip::hipDeviceCanAccessPeer(
             &Can, Ordinal, static_cast<const AMDDevice &>(Peer).Ordinal) &&
         Can;
}

Error AMDDevice::setPeerAccess(Device &Peer, bool Enable) {
  int Other = static_cast<AMDDevice &>(Peer).Ordinal;
  return Enable ? call(hip::hipDeviceEnablePeerAccess, Other, 0)
                : call(hip::hipDeviceDisablePeerAccess, Other);
}

/// Empty if the user has hidden the GPUs.
static std::string whyHIPFindsNone() {
  for (const char *Variable :
       {"HIP_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES"})
    if (getenv(Variable))
      return {};
  if (access("/dev/kfd", R_OK | W_OK) == 0)
    return "this release of ROCm does not support it";
  if (errno == EACCES)
    return "this user may not open /dev/kfd; join the group that owns it";
  return "/dev/kfd is missing: the amdgpu driver is not loaded, or the "
         "container lacks the device";
}

Survey backend::surveyAMD() {
  static const Error &Loaded = *new Error(hip::load());
  if (Loaded.Code == ErrorCode::InsufficientDriver)
    return {.WhyNone = Loaded.Message};
  // HIP itself applies CUDA_VISIBLE_DEVICES.
  int Count = 0;
  if (Loaded || hip::hipGetDeviceCount(&Count) || Count == 0)
    return {.WhyNone = whyHIPFindsNone()};

  Survey Found;
  for (int Ordinal = 0; Ordinal != Count; ++Ordinal) {
    if (auto D = AMDDevice::open(Ordinal, Count))
      Found.Devices.push_back(std::move(*D));
    else
      Found.Problems.push_back(format("AMD GPU %d is unusable: %s", Ordinal,
                                      D.error().Message.c_str()));
  }
  return Found;
}
