//===- device_calls.h - Part of cuda_runtime_api.h ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_HEDDLE_API_DEVICE_CALLS_H
#define HEDDLE_CLANG_HEADERS_HEDDLE_API_DEVICE_CALLS_H

//--- Versions and errors

cudaError_t cudaDriverGetVersion(int *__version);
cudaError_t cudaRuntimeGetVersion(int *__version);
cudaError_t cudaGetLastError(void);
cudaError_t cudaPeekAtLastError(void);
const char *cudaGetErrorName(cudaError_t __error);
const char *cudaGetErrorString(cudaError_t __error);

//--- Devices

cudaError_t cudaGetDeviceCount(int *__count);
cudaError_t cudaGetDevice(int *__device);
cudaError_t cudaSetDevice(int __device);
cudaError_t cudaInitDevice(int __device, unsigned __deviceFlags,
                           unsigned __flags);
cudaError_t cudaChooseDevice(int *__device, const cudaDeviceProp *__wanted);
cudaError_t cudaSetValidDevices(int *__devices, int __count);
cudaError_t cudaGetDeviceFlags(unsigned *__flags);
cudaError_t cudaSetDeviceFlags(unsigned __flags);
cudaError_t cudaGetDeviceProperties(cudaDeviceProp *__properties, int __device);
cudaError_t cudaDeviceGetAttribute(int *__value, cudaDeviceAttr __which,
                                   int __device);
cudaError_t cudaDeviceGetPCIBusId(char *__text, int __size, int __device);
cudaError_t cudaDeviceGetByPCIBusId(int *__device, const char *__text);
cudaError_t cudaDeviceSynchronize(void);
cudaError_t cudaDeviceReset(void);
cudaError_t cudaDeviceGetLimit(size_t *__value, cudaLimit __limit);
cudaError_t cudaDeviceSetLimit(cudaLimit __limit, size_t __value);
cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache *__config);
cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache __config);
cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig *__config);
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig __config);
cudaError_t cudaCtxResetPersistingL2Cache(void);

// Older names of calls above.
cudaError_t cudaThreadSynchronize(void);
cudaError_t cudaThreadExit(void);
cudaError_t cudaThreadGetLimit(size_t *__value, cudaLimit __limit);
cudaError_t cudaThreadSetLimit(cudaLimit __limit, size_t __value);
cudaError_t cudaThreadGetCacheConfig(cudaFuncCache *__config);
cudaError_t cudaThreadSetCacheConfig(cudaFuncCache __config);

//--- Peers

cudaError_t cudaDeviceCanAccessPeer(int *__can, int __device, int __peer);
cudaError_t cudaDeviceEnablePeerAccess(int __peer, unsigned __flags);
cudaError_t cudaDeviceDisablePeerAccess(int __peer);
cudaError_t cudaDeviceGetP2PAttribute(int *__value, cudaDeviceP2PAttr __which,
                                      int __device, int __peer);

#endif // HEDDLE_CLANG_HEADERS_HEDDLE_API_DEVICE_CALLS_H
