//===- CUDA.h - NVIDIA's driver, loaded at run time -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What Heddle uses of its binary interface beyond GPU/Driver.h.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_NVIDIA_CUDA_H
#define HEDDLE_RUNTIME_NVIDIA_CUDA_H

#include "GPU/Driver.h"

namespace heddle::backend::cuda {

struct Context;

enum class DeviceAttribute : int {
  MaxRegistersPerBlock = 12,
  ClockRate = 13,
  MultiprocessorCount = 16,
  Integrated = 18,
  ECCEnabled = 32,
  PCIBus = 33,
  PCIDevice = 34,
  MemoryClockRate = 36,
  MemoryBusWidth = 37,
  L2CacheSize = 38,
  MaxThreadsPerMultiprocessor = 39,
  AsyncEngineCount = 40,
  PCIDomain = 50,
  CapabilityMajor = 75,
  CapabilityMinor = 76,
  MaxSharedMemoryPerMultiprocessor = 81,
  MaxRegistersPerMultiprocessor = 82,
  HostNativeAtomics = 86,
  PageableMemoryAccess = 88,
  MaxSharedMemoryPerBlockOptIn = 97,
  MaxBlocksPerMultiprocessor = 106,
};

/// One side of a CUDA_MEMCPY2D.
struct Rows {
  size_t X = 0, Y = 0;
  /// Unified: the driver tells from the address.
  int MemoryType = 4;
  const void *Host = nullptr, *Address = nullptr, *Array = nullptr;
  size_t Pitch = 0;
};

struct RowCopy {
  Rows From, To;
  size_t Width, Height;
};

using StreamCallback = void(gpu::RawStream *, int Status, void *Argument);

// The driver's handle for a device is its ordinal.
inline constinit gpu::Driver Common;
inline constinit gpu::Entry<char *, int, int> GetName;
inline constinit gpu::Entry<void *, int> GetUUID;
inline constinit gpu::Entry<size_t *, int> GetMemoryBytes;
inline constinit gpu::Entry<Context **, int> RetainContext;
inline constinit gpu::Entry<Context *> SetContext, DisablePeerAccess;
inline constinit gpu::Entry<Context *, unsigned> EnablePeerAccess;
inline constinit gpu::Entry<void *, const void *, size_t, gpu::RawStream *>
    CopyBytes;
inline constinit gpu::Entry<const RowCopy *, gpu::RawStream *> CopyRows;
inline constinit gpu::Entry<gpu::RawStream *, StreamCallback *, void *,
                            unsigned>
    AddCallback;
inline constinit gpu::Entry<gpu::RawFunction *, gpu::FunctionAttribute, int>
    SetFunctionAttribute;

/// Finds the library and its functions, which may be called only afterwards.
Error load();

} // namespace heddle::backend::cuda

#endif // HEDDLE_RUNTIME_NVIDIA_CUDA_H
