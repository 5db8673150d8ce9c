//===- launch_calls.h - Part of cuda_runtime_api.h ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_HEDDLE_API_LAUNCH_CALLS_H
#define HEDDLE_CLANG_HEADERS_HEDDLE_API_LAUNCH_CALLS_H

//--- Streams

cudaError_t cudaStreamCreate(cudaStream_t *stream);
cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags);
cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags,
                                         int priority);
cudaError_t cudaStreamDestroy(cudaStream_t stream);
cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest);
cudaError_t cudaStreamGetDevice(cudaStream_t stream, int *device)
    __HEDDLE_ON_STREAM(cudaStreamGetDevice);
cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags)
    __HEDDLE_ON_STREAM(cudaStreamGetFlags);
cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long *id)
    __HEDDLE_ON_STREAM(cudaStreamGetId);
cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority)
    __HEDDLE_ON_STREAM(cudaStreamGetPriority);
cudaError_t cudaStreamGetAttribute(cudaStream_t stream,
                                   cudaStreamAttrID attribute,
                                   cudaStreamAttrValue *value)
    __HEDDLE_ON_STREAM(cudaStreamGetAttribute);
cudaError_t cudaStreamSetAttribute(cudaStream_t stream,
                                   cudaStreamAttrID attribute,
                                   const cudaStreamAttrValue *value)
    __HEDDLE_ON_STREAM(cudaStreamSetAttribute);
cudaError_t cudaStreamCopyAttributes(cudaStream_t to, cudaStream_t from)
    __HEDDLE_ON_STREAM(cudaStreamCopyAttributes);
cudaError_t cudaStreamQuery(cudaStream_t stream)
    __HEDDLE_ON_STREAM(cudaStreamQuery);
cudaError_t cudaStreamSynchronize(cudaStream_t stream)
    __HEDDLE_ON_STREAM(cudaStreamSynchronize);
cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event,
                                unsigned flags __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaStreamWaitEvent);
cudaError_t cudaStreamAddCallback(cudaStream_t stream,
                                  cudaStreamCallback_t callback, void *userData,
                                  unsigned flags)
    __HEDDLE_ON_STREAM(cudaStreamAddCallback);
cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function,
                               void *userData)
    __HEDDLE_ON_STREAM(cudaLaunchHostFunc);

//--- Events

cudaError_t cudaEventCreate(cudaEvent_t *event);
cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags);
cudaError_t cudaEventDestroy(cudaEvent_t event);
cudaError_t cudaEventRecord(cudaEvent_t event,
                            cudaStream_t stream __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaEventRecord);
cudaError_t cudaEventRecordWithFlags(cudaEvent_t event,
                                     cudaStream_t stream __HEDDLE_DEFAULT(0),
                                     unsigned flags __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaEventRecordWithFlags);
cudaError_t cudaEventQuery(cudaEvent_t event);
cudaError_t cudaEventSynchronize(cudaEvent_t event);
cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start,
                                 cudaEvent_t end);
cudaError_t cudaEventElapsedTime_v2(float *milliseconds, cudaEvent_t start,
                                    cudaEvent_t end);

//--- Launches

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block,
                             void **arguments, size_t sharedBytes,
                             cudaStream_t stream)
    __HEDDLE_ON_STREAM(cudaLaunchKernel);
cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config,
                                const void *kernel, void **arguments)
    __HEDDLE_ON_STREAM(cudaLaunchKernelExC);
cudaError_t cudaLaunchCooperativeKernel(const void *kernel, dim3 grid,
                                        dim3 block, void **arguments,
                                        size_t sharedBytes, cudaStream_t stream)
    __HEDDLE_ON_STREAM(cudaLaunchCooperativeKernel);
cudaError_t
cudaLaunchCooperativeKernelMultiDevice(cudaLaunchParams *launches,
                                       unsigned count,
                                       unsigned flags __HEDDLE_DEFAULT(0));
cudaError_t cudaSetDoubleForDevice(double *value);
cudaError_t cudaSetDoubleForHost(double *value);

// What the compiler turns <<<...>>> into.
unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block,
                                     size_t sharedBytes __HEDDLE_DEFAULT(0),
                                     cudaStream_t stream __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(__cudaPushCallConfiguration);
extern __typeof__(cudaLaunchKernel) cudaLaunchKernel_ptsz;

//--- Kernels

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes,
                                  const void *kernel);
cudaError_t cudaFuncSetAttribute(const void *kernel,
                                 cudaFuncAttribute attribute, int value);
cudaError_t cudaFuncSetCacheConfig(const void *kernel, cudaFuncCache config);
cudaError_t cudaFuncSetSharedMemConfig(const void *kernel,
                                       cudaSharedMemConfig config);
cudaError_t cudaFuncGetName(const char **name, const void *kernel);
cudaError_t cudaFuncGetParamInfo(const void *kernel, size_t index,
                                 size_t *offset, size_t *size);
cudaError_t cudaGetFuncBySymbol(cudaFunction_t *handle, const void *kernel);
cudaError_t cudaGetKernel(cudaKernel_t *handle, const void *kernel);
cudaError_t cudaKernelSetAttributeForDevice(cudaKernel_t kernel,
                                            cudaFuncAttribute attribute,
                                            int value, int device);

//--- Occupancy

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks,
                                                          const void *kernel,
                                                          int blockSize,
                                                          size_t sharedBytes);
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *blocks, const void *kernel, int blockSize, size_t sharedBytes,
    unsigned flags);
cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *sharedBytes,
                                                      const void *kernel,
                                                      int blocks,
                                                      int blockSize);
cudaError_t cudaOccupancyMaxActiveClusters(int *clusters, const void *kernel,
                                           const cudaLaunchConfig_t *config);
cudaError_t
cudaOccupancyMaxPotentialClusterSize(int *size, const void *kernel,
                                     const cudaLaunchConfig_t *config);

//--- Loading code at run time

cudaError_t cudaLibraryLoadData(cudaLibrary_t *library, const void *code,
                                cudaJitOption *jitOptions, void **jitValues,
                                unsigned jitCount, cudaLibraryOption *options,
                                void **values, unsigned count);
cudaError_t cudaLibraryLoadFromFile(cudaLibrary_t *library, const char *path,
                                    cudaJitOption *jitOptions, void **jitValues,
                                    unsigned jitCount,
                                    cudaLibraryOption *options, void **values,
                                    unsigned count);
cudaError_t cudaLibraryUnload(cudaLibrary_t library);
cudaError_t cudaLibraryGetKernel(cudaKernel_t *kernel, cudaLibrary_t library,
                                 const char *name);
cudaError_t cudaLibraryGetKernelCount(unsigned *count, cudaLibrary_t library);
cudaError_t cudaLibraryEnumerateKernels(cudaKernel_t *kernels, unsigned count,
                                        cudaLibrary_t library);
cudaError_t cudaLibraryGetGlobal(void **address, size_t *size,
                                 cudaLibrary_t library, const char *name);
cudaError_t cudaLibraryGetManaged(void **address, size_t *size,
                                  cudaLibrary_t library, const char *name);
cudaError_t cudaLibraryGetUnifiedFunction(void **address, cudaLibrary_t library,
                                          const char *name);
cudaError_t cudaGetDriverEntryPoint(
    const char *name, void **address, unsigned long long flags,
    cudaDriverEntryPointQueryResult *result __HEDDLE_DEFAULT(0));
cudaError_t cudaGetDriverEntryPointByVersion(
    const char *name, void **address, unsigned version,
    unsigned long long flags,
    cudaDriverEntryPointQueryResult *result __HEDDLE_DEFAULT(0));
cudaError_t cudaGetExportTable(const void **table, const cudaUUID_t *id);

#endif // HEDDLE_CLANG_HEADERS_HEDDLE_API_LAUNCH_CALLS_H
