//===- Kernels.cpp - Launches, kernel attributes and occupancy ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Capture.h"
#include "Core/Device.h"
#include "heddle/runtime_templates.h"

#include <bit>

using namespace heddle;
using namespace heddle::runtime;

//--- Launches

static Error submitLaunch(const void *Host, const LaunchShape &Shape,
                          void **Arguments, cudaStream_t Handle) {
  Stream::Ref S = HEDDLE_TRY(Stream::resolve(Handle));
  HEDDLE_REQUIRE(&S->device() == HEDDLE_TRY(currentDevice()),
                 cudaErrorInvalidResourceHandle);
  if (S->IsCapturing)
    return capture(*S,
                   HEDDLE_TRY(planLaunch(S->device(), Host, Shape, Arguments)));
  HEDDLE_TRY(launch(*S, Host, Shape, Arguments));
  static const bool MustWait = backend::isEnabled("CUDA_LAUNCH_BLOCKING");
  return MustWait ? S->drain() : Error();
}

cudaError_t cudaLaunchKernel(const void *Host, dim3 Grid, dim3 Block,
                             void **Arguments, size_t SharedBytes,
                             cudaStream_t Handle) {
  return submitLaunch(Host, {Grid, Block, SharedBytes}, Arguments, Handle);
}

cudaError_t cudaLaunchCooperativeKernel(const void *Host, dim3 Grid, dim3 Block,
                                        void **Arguments, size_t SharedBytes,
                                        cudaStream_t Handle) {
  return submitLaunch(Host, {Grid, Block, SharedBytes, /*IsCooperative=*/true},
                      Arguments, Handle);
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *Config,
                                const void *Host, void **Arguments) {
  HEDDLE_REQUIRE(Config && (Config->attrs || !Config->numAttrs));
  LaunchShape Shape = {Config->gridDim, Config->blockDim,
                       Config->dynamicSmemBytes};
  std::vector<cudaEvent_t> Events;
  for (const cudaLaunchAttribute &Attribute :
       std::span(Config->attrs, Config->numAttrs)) {
    HEDDLE_TRY(applyAttribute(Shape, Attribute.id, Attribute.val));
    // These may fire early, so after the kernel is in time too.
    if (Attribute.id == cudaLaunchAttributeProgrammaticEvent)
      Events.push_back(Attribute.val.programmaticEvent.event);
    if (Attribute.id == cudaLaunchAttributeLaunchCompletionEvent)
      Events.push_back(Attribute.val.launchCompletionEvent.event);
  }
  HEDDLE_TRY(submitLaunch(Host, Shape, Arguments, Config->stream));
  for (cudaEvent_t E : Events)
    HEDDLE_TRY(Error(cudaEventRecord(E, Config->stream)));
  return cudaSuccess;
}

// All devices have the host's doubles.
cudaError_t cudaSetDoubleForDevice(double *Value) {
  return Value ? Error() : refuse();
}
cudaError_t cudaSetDoubleForHost(double *Value) {
  return cudaSetDoubleForDevice(Value);
}

//--- Attributes

static Result<Kernel *> currentKernel(const void *Host) {
  return findKernel(*HEDDLE_TRY(healthyDevice()), Host);
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *Attributes,
                                  const void *Host) {
  const Kernel &K = *HEDDLE_TRY(currentKernel(Host));
  const backend::KernelResources &Used = K.Code->resources();
  return store(Attributes,
               cudaFuncAttributes{
                   .sharedSizeBytes = Used.StaticSharedBytes,
                   .constSizeBytes = K.ConstantBytes,
                   .localSizeBytes = Used.LocalBytes,
                   .maxThreadsPerBlock = int(Used.MaxThreadsPerBlock),
                   .numRegs = int(Used.Registers),
                   .ptxVersion = int(K.CudaArch / 10),
                   .binaryVersion = int(K.CudaArch / 10),
                   .maxDynamicSharedSizeBytes = int(K.MaxDynamicSharedBytes),
                   .preferredShmemCarveout = K.SharedCarveout});
}

static Error setAttribute(Device &D, const void *Host,
                          cudaFuncAttribute Attribute, int Value) {
  Kernel &K = *HEDDLE_TRY(findKernel(D, Host));
  if (Attribute == cudaFuncAttributeMaxDynamicSharedMemorySize) {
    HEDDLE_REQUIRE(Value >= 0);
    HEDDLE_TRY(
        checkLimit(K, "bytes of shared memory",
                   uint64_t(Value) + K.Code->resources().StaticSharedBytes,
                   D.properties().SharedBytesPerBlock, cudaErrorInvalidValue));
    K.MaxDynamicSharedBytes = Value;
    return {};
  }
  if (Attribute == cudaFuncAttributePreferredSharedMemoryCarveout) {
    HEDDLE_REQUIRE(Value >= cudaSharedmemCarveoutDefault &&
                   Value <= cudaSharedmemCarveoutMaxShared);
    K.SharedCarveout = Value;
    return {};
  }
  HEDDLE_REQUIRE(Attribute >= cudaFuncAttributeClusterDimMustBeSet &&
                 Attribute < cudaFuncAttributeMax);
  return unsupported("a cluster of blocks");
}

cudaError_t cudaFuncSetAttribute(const void *Host, cudaFuncAttribute Attribute,
                                 int Value) {
  return setAttribute(*HEDDLE_TRY(healthyDevice()), Host, Attribute, Value);
}

cudaError_t cudaKernelSetAttributeForDevice(cudaKernel_t Handle,
                                            cudaFuncAttribute Attribute,
                                            int Value, int Ordinal) {
  return setAttribute(*HEDDLE_TRY(findDevice(Ordinal)), Handle, Attribute,
                      Value);
}

cudaError_t cudaFuncSetCacheConfig(const void *Host, cudaFuncCache Config) {
  HEDDLE_TRY(currentKernel(Host));
  return unsigned(Config) <= cudaFuncCachePreferEqual ? Error() : refuse();
}

cudaError_t cudaFuncSetSharedMemConfig(const void *Host,
                                       cudaSharedMemConfig Config) {
  HEDDLE_TRY(currentKernel(Host));
  return cudaDeviceSetSharedMemConfig(Config);
}

cudaError_t cudaFuncGetName(const char **Name, const void *Host) {
  return store(Name, HEDDLE_TRY(currentKernel(Host))->Entry->Name.c_str());
}

cudaError_t cudaFuncGetParamInfo(const void *Host, size_t Index, size_t *Offset,
                                 size_t *Size) {
  const auto &Parameters = HEDDLE_TRY(currentKernel(Host))->Entry->Parameters;
  HEDDLE_REQUIRE(Index < Parameters.size());
  storeIfWanted(Size, Parameters[Index].Size);
  return store(Offset, Parameters[Index].Offset);
}

// A kernel's handle is its address on the host.

cudaError_t cudaGetKernel(cudaKernel_t *Handle, const void *Host) {
  HEDDLE_TRY(currentKernel(Host));
  return store(Handle, static_cast<cudaKernel_t>(const_cast<void *>(Host)));
}

cudaError_t cudaGetFuncBySymbol(cudaFunction_t *Handle, const void *Host) {
  HEDDLE_TRY(currentKernel(Host));
  return store(Handle, static_cast<cudaFunction_t>(const_cast<void *>(Host)));
}

//--- Occupancy

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *Blocks, const void *Host, int Threads, size_t SharedBytes,
    unsigned Flags) {
  HEDDLE_REQUIRE(Threads > 0 &&
                 !(Flags & ~cudaOccupancyDisableCachingOverride));
  return store(Blocks, residentBlocks(*HEDDLE_TRY(currentKernel(Host)), Threads,
                                      SharedBytes));
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *Blocks,
                                                          const void *Host,
                                                          int Threads,
                                                          size_t SharedBytes) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
      Blocks, Host, Threads, SharedBytes, cudaOccupancyDefault);
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *SharedBytes,
                                                      const void *Host,
                                                      int Blocks, int Threads) {
  const Kernel &K = *HEDDLE_TRY(currentKernel(Host));
  auto Fits = [&](size_t Bytes) {
    return residentBlocks(K, Threads, Bytes) >= unsigned(Blocks);
  };
  HEDDLE_REQUIRE(Blocks > 0 && Threads > 0 && Fits(0));
  size_t Most = 0;
  for (size_t Step = std::bit_floor(K.MaxDynamicSharedBytes.load()); Step;
       Step /= 2)
    if (Fits(Most + Step))
      Most += Step;
  return store(SharedBytes, Most);
}

cudaError_t __heddleBestBlockSize(int *GridSize, int *BlockSize,
                                  const void *Host,
                                  size_t (*SharedBytes)(void *, int),
                                  void *Context, int Limit, unsigned Flags) {
  HEDDLE_REQUIRE(GridSize && BlockSize && Limit >= 0 &&
                 !(Flags & ~cudaOccupancyDisableCachingOverride));
  Device &D = *HEDDLE_TRY(healthyDevice());
  const Kernel &K = *HEDDLE_TRY(findKernel(D, Host));
  uint32_t Largest = std::min<uint32_t>(Limit ? Limit : INT_MAX,
                                        K.Code->resources().MaxThreadsPerBlock);
  uint32_t BestThreads = 0, BestBlocks = 0;
  // Tries the limit, and then each multiple of the warp size below it.
  for (uint32_t Threads = Largest; Threads;
       Threads = (Threads - 1) / abi::WarpSize * abi::WarpSize) {
    uint32_t Blocks = residentBlocks(K, Threads, SharedBytes(Context, Threads));
    if (Blocks * Threads > BestBlocks * BestThreads) {
      BestThreads = Threads;
      BestBlocks = Blocks;
    }
  }
  *GridSize = BestBlocks * D.properties().Multiprocessors;
  *BlockSize = BestThreads;
  return cudaSuccess;
}
