//===- nvml.h - The part of NVML that describes devices -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// It sees the same devices as the runtime API, in the same order.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_NVML_H
#define HEDDLE_CLANG_HEADERS_NVML_H

#define NVML_API_VERSION 12
#define NVML_DEVICE_NAME_BUFFER_SIZE 64
#define NVML_DEVICE_PCI_BUS_ID_BUFFER_SIZE 32

typedef enum nvmlReturn_enum {
  NVML_SUCCESS,
  NVML_ERROR_UNINITIALIZED,
  NVML_ERROR_INVALID_ARGUMENT,
  NVML_ERROR_NOT_SUPPORTED,
  NVML_ERROR_NOT_FOUND = 6,
  NVML_ERROR_INSUFFICIENT_SIZE,
  NVML_ERROR_DRIVER_NOT_LOADED = 9,
  NVML_ERROR_UNKNOWN = 999
} nvmlReturn_t;

typedef enum nvmlClockType_enum {
  NVML_CLOCK_GRAPHICS,
  NVML_CLOCK_SM,
  NVML_CLOCK_MEM,
  NVML_CLOCK_VIDEO
} nvmlClockType_t;

typedef struct nvmlDevice_st *nvmlDevice_t;

typedef struct nvmlMemory_st {
  unsigned long long total, free, used;
} nvmlMemory_t;

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

nvmlReturn_t nvmlInit(void);
nvmlReturn_t nvmlShutdown(void);
const char *nvmlErrorString(nvmlReturn_t __code);

nvmlReturn_t nvmlDeviceGetCount(unsigned *__count);
nvmlReturn_t nvmlDeviceGetHandleByIndex(unsigned __index,
                                        nvmlDevice_t *__device);
nvmlReturn_t nvmlDeviceGetHandleByPciBusId(const char *__text,
                                           nvmlDevice_t *__device);
nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t __device, char *__name,
                               unsigned __size);
nvmlReturn_t nvmlDeviceGetMemoryInfo(nvmlDevice_t __device,
                                     nvmlMemory_t *__memory);
// The device's rated clock in MHz, or 0 if that is unknown.
nvmlReturn_t nvmlDeviceGetClockInfo(nvmlDevice_t __device,
                                    nvmlClockType_t __type, unsigned *__rate);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#define nvmlInit_v2 nvmlInit
#define nvmlDeviceGetCount_v2 nvmlDeviceGetCount
#define nvmlDeviceGetHandleByIndex_v2 nvmlDeviceGetHandleByIndex
#define nvmlDeviceGetHandleByPciBusId_v2 nvmlDeviceGetHandleByPciBusId
#define nvmlDeviceGetMaxClockInfo nvmlDeviceGetClockInfo

#endif // HEDDLE_CLANG_HEADERS_NVML_H
