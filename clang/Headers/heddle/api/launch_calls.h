//===- launch_calls.h - Part of cuda_runtime_api.h ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_HEDDLE_API_LAUNCH_CALLS_H
#define HEDDLE_CLANG_HEADERS_HEDDLE_API_LAUNCH_CALLS_H

//--- Streams

cudaError_t cudaStreamCreate(cudaStream_t *__stream);
cudaError_t cudaStreamCreateWithFlags(cudaStream_t *__stream, unsigned __flags);
cudaError_t cudaStreamCreateWithPriority(cudaStream_t *__stream,
                                         unsigned __flags, int __priority);
cudaError_t cudaStreamDestroy(cudaStream_t __stream);
cudaError_t cudaDeviceGetStreamPriorityRange(int *__least, int *__greatest);
cudaError_t cudaStreamGetDevice(cudaStream_t __stream, int *__device)
    __HEDDLE_ON_STREAM(cudaStreamGetDevice);
cudaError_t cudaStreamGetFlags(cudaStream_t __stream, unsigned *__flags)
    __HEDDLE_ON_STREAM(cudaStreamGetFlags);
cudaError_t cudaStreamGetId(cudaStream_t __stream, unsigned long long *__id)
    __HEDDLE_ON_STREAM(cudaStreamGetId);
cudaError_t cudaStreamGetPriority(cudaStream_t __stream, int *__priority)
    __HEDDLE_ON_STREAM(cudaStreamGetPriority);
cudaError_t cudaStreamGetAttribute(cudaStream_t __stream,
                                   cudaStreamAttrID __which,
                                   cudaStreamAttrValue *__value)
    __HEDDLE_ON_STREAM(cudaStreamGetAttribute);
cudaError_t cudaStreamSetAttribute(cudaStream_t __stream,
                                   cudaStreamAttrID __which,
                                   const cudaStreamAttrValue *__value)
    __HEDDLE_ON_STREAM(cudaStreamSetAttribute);
cudaError_t cudaStreamCopyAttributes(cudaStream_t __to, cudaStream_t __from)
    __HEDDLE_ON_STREAM(cudaStreamCopyAttributes);
cudaError_t cudaStreamQuery(cudaStream_t __stream)
    __HEDDLE_ON_STREAM(cudaStreamQuery);
cudaError_t cudaStreamSynchronize(cudaStream_t __stream)
    __HEDDLE_ON_STREAM(cudaStreamSynchronize);
cudaError_t cudaStreamWaitEvent(cudaStream_t __stream, cudaEvent_t __event,
                                unsigned __flags __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaStreamWaitEvent);
cudaError_t cudaStreamAddCallback(cudaStream_t __stream,
                                  cudaStreamCallback_t __callback,
                                  void *__userData, unsigned __flags)
    __HEDDLE_ON_STREAM(cudaStreamAddCallback);
cudaError_t cudaLaunchHostFunc(cudaStream_t __stream, cudaHostFn_t __function,
                               void *__userData)
    __HEDDLE_ON_STREAM(cudaLaunchHostFunc);

//--- Events

cudaError_t cudaEventCreate(cudaEvent_t *__event);
cudaError_t cudaEventCreateWithFlags(cudaEvent_t *__event, unsigned __flags);
cudaError_t cudaEventDestroy(cudaEvent_t __event);
cudaError_t cudaEventRecord(cudaEvent_t __event,
                            cudaStream_t __stream __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaEventRecord);
cudaError_t cudaEventRecordWithFlags(cudaEvent_t __event,
                                     cudaStream_t __stream __HEDDLE_DEFAULT(0),
                                     unsigned __flags __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaEventRecordWithFlags);
cudaError_t cudaEventQuery(cudaEvent_t __event);
cudaError_t cudaEventSynchronize(cudaEvent_t __event);
cudaError_t cudaEventElapsedTime(float *__milliseconds, cudaEvent_t __start,
                                 cudaEvent_t __end);
cudaError_t cudaEventElapsedTime_v2(float *__milliseconds, cudaEvent_t __start,
                                    cudaEvent_t __end);

//--- Launches

cudaError_t cudaLaunchKernel(const void *__func, dim3 __gridDim,
                             dim3 __blockDim, void **__arguments,
                             size_t __sharedBytes, cudaStream_t __stream)
    __HEDDLE_ON_STREAM(cudaLaunchKernel);
cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *__config,
                                const void *__func, void **__arguments)
    __HEDDLE_ON_STREAM(cudaLaunchKernelExC);
cudaError_t cudaLaunchCooperativeKernel(const void *__func, dim3 __gridDim,
                                        dim3 __blockDim, void **__arguments,
                                        size_t __sharedBytes,
                                        cudaStream_t __stream)
    __HEDDLE_ON_STREAM(cudaLaunchCooperativeKernel);
cudaError_t
cudaLaunchCooperativeKernelMultiDevice(cudaLaunchParams *__launches,
                                       unsigned __count,
                                       unsigned __flags __HEDDLE_DEFAULT(0));
cudaError_t cudaSetDoubleForDevice(double *__value);
cudaError_t cudaSetDoubleForHost(double *__value);

// What the compiler turns <<<...>>> into.
unsigned __cudaPushCallConfiguration(dim3 __gridDim, dim3 __blockDim,
                                     size_t __sharedBytes __HEDDLE_DEFAULT(0),
                                     cudaStream_t __stream __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(__cudaPushCallConfiguration);
extern __typeof__(cudaLaunchKernel) cudaLaunchKernel_ptsz;

//--- Kernels

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *__attributes,
                                  const void *__func);
cudaError_t cudaFuncSetAttribute(const void *__func, cudaFuncAttribute __which,
                                 int __value);
cudaError_t cudaFuncSetCacheConfig(const void *__func, cudaFuncCache __config);
cudaError_t cudaFuncSetSharedMemConfig(const void *__func,
                                       cudaSharedMemConfig __config);
cudaError_t cudaFuncGetName(const char **__name, const void *__func);
cudaError_t cudaFuncGetParamInfo(const void *__func, size_t __index,
                                 size_t *__offset, size_t *__size);
cudaError_t cudaGetFuncBySymbol(cudaFunction_t *__handle, const void *__func);
cudaError_t cudaGetKernel(cudaKernel_t *__handle, const void *__func);
cudaError_t cudaKernelSetAttributeForDevice(cudaKernel_t __func,
                                            cudaFuncAttribute __which,
                                            int __value, int __device);

//--- Occupancy

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *__blocks,
                                                          const void *__func,
                                                          int __blockSize,
                                                          size_t __sharedBytes);
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *__blocks, const void *__func, int __blockSize, size_t __sharedBytes,
    unsigned __flags);
cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *__sharedBytes,
                                                      const void *__func,
                                                      int __blocks,
                                                      int __blockSize);
cudaError_t cudaOccupancyMaxActiveClusters(int *__clusters, const void *__func,
                                           const cudaLaunchConfig_t *__config);
cudaError_t
cudaOccupancyMaxPotentialClusterSize(int *__size, const void *__func,
                                     const cudaLaunchConfig_t *__config);

//--- Loading code at run time

cudaError_t cudaLibraryLoadData(cudaLibrary_t *__library, const void *__code,
                                cudaJitOption *__jitOptions, void **__jitValues,
                                unsigned __jitCount,
                                cudaLibraryOption *__options, void **__values,
                                unsigned __count);
cudaError_t cudaLibraryLoadFromFile(cudaLibrary_t *__library,
                                    const char *__path,
                                    cudaJitOption *__jitOptions,
                                    void **__jitValues, unsigned __jitCount,
                                    cudaLibraryOption *__options,
                                    void **__values, unsigned __count);
cudaError_t cudaLibraryUnload(cudaLibrary_t __library);
cudaError_t cudaLibraryGetKernel(cudaKernel_t *__func, cudaLibrary_t __library,
                                 const char *__name);
cudaError_t cudaLibraryGetKernelCount(unsigned *__count,
                                      cudaLibrary_t __library);
cudaError_t cudaLibraryEnumerateKernels(cudaKernel_t *__funcs, unsigned __count,
                                        cudaLibrary_t __library);
cudaError_t cudaLibraryGetGlobal(void **__address, size_t *__size,
                                 cudaLibrary_t __library, const char *__name);
cudaError_t cudaLibraryGetManaged(void **__address, size_t *__size,
                                  cudaLibrary_t __library, const char *__name);
cudaError_t cudaLibraryGetUnifiedFunction(void **__address,
                                          cudaLibrary_t __library,
                                          const char *__name);
cudaError_t cudaGetDriverEntryPoint(
    const char *__name, void **__address, unsigned long long __flags,
    cudaDriverEntryPointQueryResult *__result __HEDDLE_DEFAULT(0));
cudaError_t cudaGetDriverEntryPointByVersion(
    const char *__name, void **__address, unsigned __version,
    unsigned long long __flags,
    cudaDriverEntryPointQueryResult *__result __HEDDLE_DEFAULT(0));
cudaError_t cudaGetExportTable(const void **__table, const cudaUUID_t *__id);

#endif // HEDDLE_CLANG_HEADERS_HEDDLE_API_LAUNCH_CALLS_H
