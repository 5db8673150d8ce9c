//===- Services.h - What the runtime keeps for a device's kernels ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_CORE_SERVICES_H
#define HEDDLE_RUNTIME_CORE_SERVICES_H

#include "ABI/Services.h"
#include "Core/Output.h"

#include <atomic>
#include <mutex>

namespace heddle::runtime {

class DeviceServices {
public:
  static constexpr size_t DefaultOutputBytes = 8 << 20;
  static constexpr size_t DefaultHeapBytes = 8 << 20;

  explicit DeviceServices(Device &Owner) : Owner(Owner) {}

  /// What launches pass to kernels. The first call sets it up.
  Result<abi::Services *> address() {
    if (abi::Services *Ready = Address)
      return Ready;
    return setUp();
  }

  DeviceOutput &output() { return Output; }

  /// For these the device is idle.
  Error resizeOutput(size_t Bytes);
  Error resizeHeap(size_t Bytes);
  void reset();

private:
  Result<abi::Services *> setUp();
  Error install(size_t NewOutputBytes, size_t NewHeapBytes);

  Device &Owner;
  std::atomic<abi::Services *> Address = nullptr;
  DeviceOutput Output;

  /// Guards what follows, and is held while waiting for the device.
  std::mutex SetUpMutex;
  Buffer::Ref State, Heap;
  size_t OutputBytes = DefaultOutputBytes, HeapBytes = DefaultHeapBytes;
};

} // namespace heddle::runtime

#endif // HEDDLE_RUNTIME_CORE_SERVICES_H
