//===- Properties.h - What a device is like -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_BACKEND_PROPERTIES_H
#define HEDDLE_RUNTIME_BACKEND_PROPERTIES_H

#include <array>
#include <cstdint>
#include <string>

namespace heddle::backend {

struct Properties {
  /// The back end, as HEDDLE_DEVICE names it.
  std::string Backend;
  std::string Name;
  /// The target to compile for: "gfx90a:sramecc+:xnack-", "cpu:x86-64-v3".
  std::string Arch;
  std::array<uint8_t, 16> UUID = {};
  uint32_t PCIDomain = 0, PCIBus = 0, PCIDevice = 0;

  uint32_t Multiprocessors = 0;
  uint32_t MaxThreadsPerMultiprocessor = 0;
  uint32_t MaxBlocksPerMultiprocessor = 0;
  uint32_t RegistersPerMultiprocessor = 0;
  uint32_t RegistersPerBlock = 0;
  uint32_t SharedBytesPerMultiprocessor = 0;
  /// Static plus dynamic; the most that a kernel can ask for.
  uint32_t SharedBytesPerBlock = 0;
  uint32_t ClockKHz = 0;

  uint64_t MemoryBytes = 0;
  uint64_t L2CacheBytes = 0;
  /// 0 if unknown.
  uint32_t MemoryClockKHz = 0, MemoryBusBits = 0;
  uint32_t CopyEngines = 0;

  /// A lower number is more urgent, and 0 is the default.
  int LeastPriority = 0, GreatestPriority = 0;

  /// The device is this machine's CPU, through another vendor's runtime.
  bool IsHostProcessor = false;
  /// The device's memory is the host's.
  bool IsIntegrated = false;
  bool HasECC = false;
  /// Kernels can use any host pointer.
  bool AccessesPageableMemory = false;
  /// The host can use pointers to MemoryKind::Device.
  bool HostAccessesDeviceMemory = false;
  /// A running kernel and the host see each other's writes to pinned memory.
  bool SeesHostWhileRunning = true;
  /// Atomics on host memory are atomic for the host too.
  bool HasHostAtomics = false;
  bool HasCooperativeLaunch = false;
  /// Other processes can import its memory.
  bool CanShareMemory = false;
};

} // namespace heddle::backend

#endif // HEDDLE_RUNTIME_BACKEND_PROPERTIES_H
