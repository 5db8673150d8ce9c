//===- Device.h - An OpenCL device ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_OPENCL_DEVICE_H
#define HEDDLE_RUNTIME_OPENCL_DEVICE_H

#include "Backend/CooperativeTurn.h"
#include "OpenCL/Memory.h"

#include <mutex>
#include <unordered_map>

namespace heddle::backend::cl {

/// The one context that a program's devices share, so that they share their
/// memory and events too. Merely listing the devices does not create it.
class Platform {
public:
  Platform(std::unique_ptr<Memory> Model, std::vector<cl_device_id> Devices)
      : Model(std::move(Model)), Devices(std::move(Devices)) {}

  Result<cl_context> context();
  Memory &memory() const { return *Model; }

private:
  const std::unique_ptr<Memory> Model;
  std::vector<cl_device_id> Devices;
  std::once_flag Once;
  cl_int Status = CL_SUCCESS;
  Owned<cl_context> Context;
};

class CLDevice final : public Device {
public:
  CLDevice(std::shared_ptr<Platform> Parent, cl_device_id Id, Properties Facts)
      : Parent(std::move(Parent)), Id(Id) {
    Props = std::move(Facts);
  }

  cl_device_id id() const { return Id; }
  Platform &platform() const { return *Parent; }
  CooperativeTurn &cooperativeTurn() { return Turn; }

  Result<void *> allocate(MemoryKind Kind, size_t Bytes) override;
  Error deallocate(MemoryKind Kind, void *Memory, size_t Bytes) override;
  Result<void *> registerHostMemory(void *Memory, size_t Bytes) override;
  Error unregisterHostMemory(void *Memory) override { return {}; }
  Result<MemoryUsage> memoryUsage() override;
  Result<std::unique_ptr<Queue>> createQueue(int Priority) override;
  Result<std::unique_ptr<Event>> createEvent(bool IsTimed) override;
  Result<std::unique_ptr<Program>>
  loadProgram(const fatbin::Reader &Module) override;
  Error setStackBytes(size_t Bytes) override;

private:
  const std::shared_ptr<Platform> Parent;
  const cl_device_id Id;
  CooperativeTurn Turn;

  std::mutex BlocksMutex;
  /// The driver's address for each that allocate() has returned.
  std::unordered_map<void *, void *> Blocks;
  uint64_t UsedBytes = 0;
};

} // namespace heddle::backend::cl

#endif // HEDDLE_RUNTIME_OPENCL_DEVICE_H
