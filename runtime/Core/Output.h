//===- Output.h - Receives what kernels print, and their failures ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Output is printed when the program next uses the device, as in CUDA. Only a
// full ring is printed sooner, by a thread that watches for that.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_CORE_OUTPUT_H
#define HEDDLE_RUNTIME_CORE_OUTPUT_H

#include "ABI/Services.h"
#include "Core/Buffer.h"

#include <atomic>
#include <mutex>
#include <unordered_map>

namespace heddle::runtime {

class DeviceOutput {
public:
  /// Prints pending output, and returns how a kernel failed, if one did. This
  /// does not call the back end, and takes no lock if there is no output.
  cudaError_t poll();
  /// Leaves the device's memory alone from now on, since the process is ending.
  void close();

  /// For these the device is idle, and they are called one at a time.
  Result<abi::Mailbox *> mailbox(Device &Owner);
  void useRing(Buffer::Ref NewRing, uint64_t Position, bool CanKernelsWait);
  void reset();

private:
  void watch();
  /// These need the mutex.
  void print(abi::Mailbox &Box);
  void printRecords(abi::Mailbox &Box);

  /// Never freed, so that poll() can read it at any time.
  std::atomic<abi::Mailbox *> Mailbox = nullptr;
  Buffer::Ref MailboxMemory;
  std::atomic<bool> IsPrinting = false;

  /// Guards what follows. Host functions take it, so its holder must never wait
  /// for the device.
  std::mutex Mutex;
  Buffer::Ref Ring;
  /// The parts so far of each long message, by its first position.
  std::unordered_map<uint32_t, std::string> Unfinished;
  bool IsWatched = false, IsClosed = false;
};

} // namespace heddle::runtime

#endif // HEDDLE_RUNTIME_CORE_OUTPUT_H
