//===- Management.cpp - The part of NVML that describes devices -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Device.h"
#include "Core/Properties.h"
#include "nvml.h"

#include <cstdio>

using namespace heddle;
using namespace heddle::runtime;

static std::atomic<unsigned> Users;

/// Calls \p Use with the devices, if NVML has been started.
template <typename Function>
static nvmlReturn_t withDevices(bool AreOperandsValid, Function Use) {
  if (!Users)
    return NVML_ERROR_UNINITIALIZED;
  auto Devices = allDevices();
  return !Devices           ? NVML_ERROR_UNKNOWN
         : AreOperandsValid ? Use(*Devices)
                            : NVML_ERROR_INVALID_ARGUMENT;
}

static nvmlDevice_t handleOf(Device *D) {
  return reinterpret_cast<nvmlDevice_t>(D);
}

/// Calls \p Use with the device, to fill \p Out.
template <typename Function>
static nvmlReturn_t withDevice(nvmlDevice_t Handle, void *Out, Function Use) {
  return withDevices(Out, [&](std::span<Device *const> Devices) {
    auto Found = std::ranges::find(Devices, Handle, handleOf);
    return Found == Devices.end() ? NVML_ERROR_INVALID_ARGUMENT : Use(**Found);
  });
}

nvmlReturn_t nvmlInit() {
  if (!allDevices())
    return NVML_ERROR_DRIVER_NOT_LOADED;
  ++Users;
  return NVML_SUCCESS;
}

nvmlReturn_t nvmlShutdown() {
  for (unsigned Before = Users; Before;)
    if (Users.compare_exchange_weak(Before, Before - 1))
      return NVML_SUCCESS;
  return NVML_ERROR_UNINITIALIZED;
}

const char *nvmlErrorString(nvmlReturn_t Code) {
  switch (Code) {
  case NVML_SUCCESS:
    return "no error";
  case NVML_ERROR_UNINITIALIZED:
    return "nvmlInit has not been called";
  case NVML_ERROR_INVALID_ARGUMENT:
    return "invalid argument";
  case NVML_ERROR_NOT_SUPPORTED:
    return "not supported";
  case NVML_ERROR_NOT_FOUND:
    return "no such device";
  case NVML_ERROR_INSUFFICIENT_SIZE:
    return "the buffer is too small";
  case NVML_ERROR_DRIVER_NOT_LOADED:
    return "no usable device was found";
  default:
    return "unknown error";
  }
}

nvmlReturn_t nvmlDeviceGetCount(unsigned *Count) {
  return withDevices(Count, [&](auto Devices) {
    *Count = Devices.size();
    return NVML_SUCCESS;
  });
}

nvmlReturn_t nvmlDeviceGetHandleByIndex(unsigned Index, nvmlDevice_t *Handle) {
  return withDevices(Handle, [&](auto Devices) {
    if (Index >= Devices.size())
      return NVML_ERROR_INVALID_ARGUMENT;
    *Handle = handleOf(Devices[Index]);
    return NVML_SUCCESS;
  });
}

nvmlReturn_t nvmlDeviceGetHandleByPciBusId(const char *Text,
                                           nvmlDevice_t *Handle) {
  return withDevices(Text, [&](auto) {
    Result<Device *> Found = findDeviceOnBus(Text);
    return Found ? nvmlDeviceGetHandleByIndex((*Found)->ordinal(), Handle)
                 : NVML_ERROR_NOT_FOUND;
  });
}

nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t Handle, char *Name, unsigned Size) {
  return withDevice(Handle, Name, [&](Device &D) {
    unsigned Length =
        std::snprintf(Name, Size, "%s", D.properties().Name.c_str());
    return Length < Size ? NVML_SUCCESS : NVML_ERROR_INSUFFICIENT_SIZE;
  });
}

nvmlReturn_t nvmlDeviceGetMemoryInfo(nvmlDevice_t Handle,
                                     nvmlMemory_t *Memory) {
  return withDevice(Handle, Memory, [&](Device &D) {
    auto Usage = D.hardware().memoryUsage();
    if (!Usage)
      return NVML_ERROR_UNKNOWN;
    *Memory = {Usage->TotalBytes, Usage->FreeBytes,
               Usage->TotalBytes - Usage->FreeBytes};
    return NVML_SUCCESS;
  });
}

nvmlReturn_t nvmlDeviceGetClockInfo(nvmlDevice_t Handle, nvmlClockType_t Type,
                                    unsigned *Rate) {
  return withDevice(Handle, Rate, [&](Device &D) {
    if (unsigned(Type) > NVML_CLOCK_MEM)
      return NVML_ERROR_NOT_SUPPORTED;
    const backend::Properties &P = D.properties();
    *Rate = (Type == NVML_CLOCK_MEM ? P.MemoryClockKHz : P.ClockKHz) / 1000;
    return NVML_SUCCESS;
  });
}
