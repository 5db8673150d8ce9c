//===- Devices.cpp - Devices and peers ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Capture.h"
#include "Core/Device.h"
#include "Core/Properties.h"
#include "cuda_runtime_api.h"

#include <algorithm>
#include <cstdio>
#include <cstring>

using namespace heddle;
using namespace heddle::runtime;

//--- Choosing a device

cudaError_t cudaGetDeviceCount(int *Count) {
  HEDDLE_TRY(store(Count, 0));
  return store(Count, HEDDLE_TRY(allDevices()).size());
}

cudaError_t cudaGetDevice(int *Ordinal) {
  return store(Ordinal, HEDDLE_TRY(currentDevice())->ordinal());
}

cudaError_t cudaSetDevice(int Ordinal) {
  ThisThread.DeviceOrdinal = HEDDLE_TRY(findDevice(Ordinal))->ordinal();
  return cudaSuccess;
}

static Error setFlags(Device &D, unsigned Flags) {
  unsigned Schedule = Flags & cudaDeviceScheduleMask;
  HEDDLE_REQUIRE(!(Flags & ~cudaDeviceMask) && !(Schedule & (Schedule - 1)));
  D.hints().Flags = Flags;
  return {};
}

cudaError_t cudaInitDevice(int Ordinal, unsigned DeviceFlags, unsigned Flags) {
  Device &D = *HEDDLE_TRY(findDevice(Ordinal));
  HEDDLE_REQUIRE(!(Flags & ~cudaInitDeviceFlagsAreValid));
  HEDDLE_TRY(D.legacyStream());
  return Flags ? setFlags(D, DeviceFlags) : Error();
}

cudaError_t cudaSetDeviceFlags(unsigned Flags) {
  return setFlags(*HEDDLE_TRY(currentDevice()), Flags);
}

cudaError_t cudaGetDeviceFlags(unsigned *Flags) {
  return store(Flags,
               HEDDLE_TRY(currentDevice())->hints().Flags | cudaDeviceMapHost);
}

cudaError_t cudaChooseDevice(int *Ordinal, const cudaDeviceProp *Wanted) {
  HEDDLE_REQUIRE(Wanted);
  // Counts the wishes that it meets, of those in which devices differ.
  auto Score = [&](const Device *D) {
    cudaDeviceProp P = describeDevice(*D);
    return !std::strncmp(P.name, Wanted->name, sizeof P.name) +
           (P.totalGlobalMem >= Wanted->totalGlobalMem) +
           (P.multiProcessorCount >= Wanted->multiProcessorCount) +
           (P.clockRate >= Wanted->clockRate) +
           (P.ECCEnabled >= Wanted->ECCEnabled) +
           (P.integrated >= Wanted->integrated);
  };
  return store(
      Ordinal,
      std::ranges::max(HEDDLE_TRY(allDevices()), {}, Score)->ordinal());
}

cudaError_t cudaSetValidDevices(int *Ordinals, int Count) {
  HEDDLE_REQUIRE(Count >= 0 && (Ordinals || !Count));
  for (int Ordinal : std::span(Ordinals, Count))
    HEDDLE_TRY(findDevice(Ordinal));
  setDefaultDevice(Count ? Ordinals[0] : 0);
  return cudaSuccess;
}

//--- Properties

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *Properties, int Ordinal) {
  return store(Properties, describeDevice(*HEDDLE_TRY(findDevice(Ordinal))));
}

cudaError_t cudaDeviceGetAttribute(int *Value, cudaDeviceAttr Attribute,
                                   int Ordinal) {
  Device &D = *HEDDLE_TRY(findDevice(Ordinal));
  return store(Value, HEDDLE_TRY(deviceAttribute(D, Attribute)));
}

cudaError_t cudaDeviceGetPCIBusId(char *Text, int Size, int Ordinal) {
  const backend::Properties &P = HEDDLE_TRY(findDevice(Ordinal))->properties();
  HEDDLE_REQUIRE(Text && Size > 0);
  HEDDLE_REQUIRE(std::snprintf(Text, Size, "%04X:%02X:%02X.0", P.PCIDomain,
                               P.PCIBus, P.PCIDevice) < Size);
  return cudaSuccess;
}

cudaError_t cudaDeviceGetByPCIBusId(int *Ordinal, const char *Text) {
  return store(Ordinal, HEDDLE_TRY(findDeviceOnBus(Text))->ordinal());
}

//--- State

cudaError_t cudaDeviceSynchronize() {
  Device &D = *HEDDLE_TRY(currentDevice());
  HEDDLE_TRY(checkNoCapture(D));
  return D.synchronize();
}

cudaError_t cudaDeviceReset() {
  if (!isShuttingDown())
    HEDDLE_TRY(currentDevice())->reset();
  ThisThread.LastError = cudaSuccess;
  return cudaSuccess;
}

cudaError_t cudaDeviceGetLimit(size_t *Value, cudaLimit Limit) {
  Device &D = *HEDDLE_TRY(healthyDevice());
  return store(Value, HEDDLE_TRY(D.limit(Limit)));
}

cudaError_t cudaDeviceSetLimit(cudaLimit Limit, size_t Value) {
  return HEDDLE_TRY(healthyDevice())->setLimit(Limit, Value);
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache *Config) {
  return store(Config, HEDDLE_TRY(healthyDevice())->hints().Cache);
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache Config) {
  HEDDLE_REQUIRE(unsigned(Config) <= cudaFuncCachePreferEqual);
  HEDDLE_TRY(healthyDevice())->hints().Cache = Config;
  return cudaSuccess;
}

cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig *Config) {
  HEDDLE_TRY(healthyDevice());
  return store(Config, cudaSharedMemBankSizeFourByte);
}

cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig Config) {
  HEDDLE_REQUIRE(unsigned(Config) <= cudaSharedMemBankSizeEightByte);
  HEDDLE_TRY(healthyDevice());
  return cudaSuccess;
}

cudaError_t cudaCtxResetPersistingL2Cache() {
  HEDDLE_TRY(healthyDevice());
  return cudaSuccess;
}

cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
cudaError_t cudaThreadExit() { return cudaDeviceReset(); }
cudaError_t cudaThreadGetLimit(size_t *Value, cudaLimit Limit) {
  return cudaDeviceGetLimit(Value, Limit);
}
cudaError_t cudaThreadSetLimit(cudaLimit Limit, size_t Value) {
  return cudaDeviceSetLimit(Limit, Value);
}
cudaError_t cudaThreadGetCacheConfig(cudaFuncCache *Config) {
  return cudaDeviceGetCacheConfig(Config);
}
cudaError_t cudaThreadSetCacheConfig(cudaFuncCache Config) {
  return cudaDeviceSetCacheConfig(Config);
}

//--- Peers

cudaError_t cudaDeviceCanAccessPeer(int *Can, int Ordinal, int PeerOrdinal) {
  Device &D = *HEDDLE_TRY(findDevice(Ordinal));
  Device &Peer = *HEDDLE_TRY(findDevice(PeerOrdinal));
  return store(Can, &D != &Peer && D.hardware().canAccessPeer(Peer.hardware()));
}

static Error setPeerAccess(int PeerOrdinal, bool Enable) {
  Device &Peer = *HEDDLE_TRY(findDevice(PeerOrdinal));
  return HEDDLE_TRY(healthyDevice())
      ->setPeerAccess(Peer, Device::ForProgram, Enable);
}

cudaError_t cudaDeviceEnablePeerAccess(int PeerOrdinal, unsigned Flags) {
  HEDDLE_REQUIRE(!Flags);
  return setPeerAccess(PeerOrdinal, true);
}

cudaError_t cudaDeviceDisablePeerAccess(int PeerOrdinal) {
  return setPeerAccess(PeerOrdinal, false);
}

cudaError_t cudaDeviceGetP2PAttribute(int *Value, cudaDeviceP2PAttr Attribute,
                                      int Ordinal, int PeerOrdinal) {
  HEDDLE_REQUIRE(Ordinal != PeerOrdinal, cudaErrorInvalidDevice);
  int CanAccess;
  HEDDLE_TRY(Error(cudaDeviceCanAccessPeer(&CanAccess, Ordinal, PeerOrdinal)));
  switch (Attribute) {
  case cudaDevP2PAttrAccessSupported:
  case cudaDevP2PAttrCudaArrayAccessSupported:
    return store(Value, CanAccess);
  case cudaDevP2PAttrPerformanceRank:
  case cudaDevP2PAttrNativeAtomicSupported:
    return store(Value, 0);
  }
  return refuse();
}
