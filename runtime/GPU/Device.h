//===- Device.h - A GPU that HIP drives -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_AMD_DEVICE_H
#define HEDDLE_RUNTIME_AMD_DEVICE_H

#include "AMD/HIP.h"
#include "Backend/Backend.h"

#include <mutex>

namespace heddle::backend::amd {

class AMDDevice final : public Device {
public:
  /// \p Ordinal is HIP's number for it, out of \p Count.
  static Result<std::unique_ptr<AMDDevice>> open(int Ordinal, int Count);

  /// Calls a function of HIP with this as the thread's current device.
  template <typename Entry, typename... Types>
  Error call(const Entry &Function, Types... Arguments) const {
    if (HasSiblings)
      if (Error Failure = hip::hipSetDevice(Ordinal))
        return Failure;
    return Function(Arguments...);
  }

  /// Leaves room on dynamic stacks for a kernel's fixed frames.
  Error reserveFrames(size_t Bytes);

  /// Keeps cooperative launches from running together: each might get only a
  /// part of the device, and wait for ever for the rest.
  struct CooperativeTurn {
    std::mutex Mutex;
    std::unique_ptr<Event> LastLaunch;
  };
  CooperativeTurn &cooperativeTurn() { return Turn; }

  Result<void *> allocate(MemoryKind Kind, size_t Bytes) override;
  Error deallocate(MemoryKind Kind, void *Memory, size_t Bytes) override;
  Result<void *> registerHostMemory(void *Memory, size_t Bytes) override;
  Error unregisterHostMemory(void *Memory) override;
  Result<MemoryUsage> memoryUsage() override;
  Result<SharedName> exportMemory(void *Memory, size_t Bytes) override;
  Result<std::pair<void *, size_t>>
  importMemory(const SharedName &Name) override;
  Error closeImport(void *Memory, size_t Bytes) override;
  Result<std::unique_ptr<Queue>> createQueue(int Priority) override;
  Result<std::unique_ptr<Event>> createEvent(bool IsTimed) override;
  Result<std::unique_ptr<Program>>
  loadProgram(const fatbin::Reader &Module) override;
  Error setStackBytes(size_t Bytes) override;
  bool canAccessPeer(const Device &Peer) override;
  Error setPeerAccess(Device &Peer, bool Enable) override;

private:
  AMDDevice(int Ordinal, bool HasSiblings)
      : Ordinal(Ordinal), HasSiblings(HasSiblings) {}

  Error describe();
  Error updateStack();

  const int Ordinal;
  const bool HasSiblings;
  CooperativeTurn Turn;

  std::mutex StackMutex;
  size_t RequestedStackBytes = 1024, LargestFrameBytes = 0;
};

} // namespace heddle::backend::amd

#endif // HEDDLE_RUNTIME_AMD_DEVICE_H
