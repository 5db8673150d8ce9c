//===- Services.h - The host's half of printf, traps and the heap ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_CORE_SERVICES_H
#define HEDDLE_RUNTIME_CORE_SERVICES_H

#include "ABI/Services.h"
#include "Core/Buffer.h"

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

  /// Prints pending output, and returns how a kernel failed, if one did. This
  /// does not call the back end, and takes no lock if there is no output.
  cudaError_t poll();

  /// For these the device is idle.
  Error resizeOutput(size_t Bytes);
  Error resizeHeap(size_t Bytes);
  void reset();

private:
  Result<abi::Services *> setUp();
  Error install(size_t NewOutputBytes, size_t NewHeapBytes);
  void printOutput(abi::Mailbox &Box);
  void printRecords(abi::Mailbox &Box);

  Device &Owner;
  std::atomic<abi::Services *> Address = nullptr;
  /// Never freed, so that poll() can read it at any time.
  std::atomic<abi::Mailbox *> Mailbox = nullptr;

  /// Guards what follows, and is held while waiting for the device.
  std::mutex SetUpMutex;
  Buffer::Ref MailboxMemory, State, Heap;
  size_t OutputBytes = DefaultOutputBytes, HeapBytes = DefaultHeapBytes;

  /// Guards the ring. Host functions take it, so its holder must never wait.
  std::mutex PrintMutex;
  Buffer::Ref Ring;
  std::atomic<bool> IsPrinting = false;
};

} // namespace heddle::runtime

#endif // HEDDLE_RUNTIME_CORE_SERVICES_H
