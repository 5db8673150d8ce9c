//===- HIP.h - AMD's HIP runtime, loaded on demand ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Declares the little of HIP's binary interface that Heddle uses, so that it
// builds without ROCm.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_AMD_HIP_H
#define HEDDLE_RUNTIME_AMD_HIP_H

#include "Backend/Error.h"

#include <array>
#include <cstddef>

namespace heddle::backend::hip {

struct Stream;
struct Event;
struct Module;
struct Function;

using IPCHandle = std::array<char, 64>;

enum class DeviceAttribute : int {
  ECCEnabled = 0,
  AsyncEngineCount = 2,
  ClockRate = 5,
  HostNativeAtomics = 15,
  Integrated = 16,
  L2CacheSize = 19,
  MaxThreadsPerMultiprocessor = 57,
  MemoryBusWidth = 59,
  MemoryClockRate = 60,
  MultiprocessorCount = 63,
  PageableMemoryAccess = 65,
  PCIBus = 67,
  PCIDevice = 68,
  PCIDomain = 69,
  MaxRegistersPerBlock = 71,
  MaxSharedMemoryPerBlock = 74,
};

enum class FunctionAttribute : int {
  MaxThreads = 0,
  SharedBytes = 1,
  LocalBytes = 3,
  Registers = 4
};
enum class Limit : int { StackSize = 0 };
enum class CopyKind : int { FromPointers = 4 };

inline constexpr unsigned StreamNonBlocking = 1;
inline constexpr unsigned EventDisableTiming = 2;
inline constexpr unsigned MemAttachGlobal = 1;
inline constexpr unsigned IPCLazyPeerAccess = 1;
inline constexpr unsigned HostPortable = 1, HostMapped = 2,
                          HostCoherent = 0x40000000;

/// The keys of a launch's list of extras.
inline constexpr uintptr_t LaunchBuffer = 1, LaunchBufferSize = 2,
                           LaunchEnd = 3;

/// hipDeviceProp_tR0600, for the fields that no attribute gives.
struct DeviceProperties {
  char Name[256];
  std::array<uint8_t, 16> UUID;
  char Unused0[16];
  size_t MemoryBytes;
  char Unused1[864];
  char ArchName[256];
  char Unused2[56];
};
static_assert(offsetof(DeviceProperties, MemoryBytes) == 288 &&
              offsetof(DeviceProperties, ArchName) == 1160 &&
              sizeof(DeviceProperties) == 1472);

Error translate(int Status, const char *FunctionName);

/// A function of the library, which returns an Error.
template <typename... Parameters> struct Entry {
  Error operator()(Parameters... Arguments) const {
    int Status = Address(Arguments...);
    return Status ? translate(Status, Name) : Error();
  }

  const char *Name;
  int (*Address)(Parameters...) = nullptr;
};

// NOLINTBEGIN(readability-identifier-naming)
#define HEDDLE_HIP(Name, ...)                                                  \
  inline constinit Entry<__VA_ARGS__> Name = {#Name};
#include "AMD/HIP.def"
// NOLINTEND(readability-identifier-naming)

/// Finds the library and its functions, which may be called only afterwards.
Error load();

} // namespace heddle::backend::hip

#endif // HEDDLE_RUNTIME_AMD_HIP_H
