//===- interop_calls.h - Part of cuda_runtime_api.h -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_HEDDLE_API_INTEROP_CALLS_H
#define HEDDLE_CLANG_HEADERS_HEDDLE_API_INTEROP_CALLS_H

//--- Other processes

cudaError_t cudaIpcGetMemHandle(cudaIpcMemHandle_t *__handle, void *__pointer);
cudaError_t cudaIpcOpenMemHandle(void **__pointer, cudaIpcMemHandle_t __handle,
                                 unsigned __flags);
cudaError_t cudaIpcCloseMemHandle(void *__pointer);
cudaError_t cudaIpcGetEventHandle(cudaIpcEventHandle_t *__handle,
                                  cudaEvent_t __event);
cudaError_t cudaIpcOpenEventHandle(cudaEvent_t *__event,
                                   cudaIpcEventHandle_t __handle);
cudaError_t
cudaMemPoolExportToShareableHandle(void *__handle, cudaMemPool_t __pool,
                                   cudaMemAllocationHandleType __type,
                                   unsigned __flags);
cudaError_t
cudaMemPoolImportFromShareableHandle(cudaMemPool_t *__pool, void *__handle,
                                     cudaMemAllocationHandleType __type,
                                     unsigned __flags);
cudaError_t cudaMemPoolExportPointer(cudaMemPoolPtrExportData *__data,
                                     void *__pointer);
cudaError_t cudaMemPoolImportPointer(void **__pointer, cudaMemPool_t __pool,
                                     cudaMemPoolPtrExportData *__data);

//--- Graphics

cudaError_t cudaGraphicsMapResources(int __count,
                                     cudaGraphicsResource_t *__resources,
                                     cudaStream_t __stream __HEDDLE_DEFAULT(0));
cudaError_t
cudaGraphicsUnmapResources(int __count, cudaGraphicsResource_t *__resources,
                           cudaStream_t __stream __HEDDLE_DEFAULT(0));
cudaError_t cudaGraphicsUnregisterResource(cudaGraphicsResource_t __resource);
cudaError_t cudaGraphicsResourceSetMapFlags(cudaGraphicsResource_t __resource,
                                            unsigned __flags);
cudaError_t
cudaGraphicsResourceGetMappedPointer(void **__pointer, size_t *__size,
                                     cudaGraphicsResource_t __resource);
cudaError_t
cudaGraphicsResourceGetMappedMipmappedArray(cudaMipmappedArray_t *__mipmap,
                                            cudaGraphicsResource_t __resource);
cudaError_t
cudaGraphicsSubResourceGetMappedArray(cudaArray_t *__array,
                                      cudaGraphicsResource_t __resource,
                                      unsigned __index, unsigned __level);

//--- External memory and semaphores

cudaError_t
cudaImportExternalMemory(cudaExternalMemory_t *__memory,
                         const cudaExternalMemoryHandleDesc *__description);
cudaError_t cudaDestroyExternalMemory(cudaExternalMemory_t __memory);
cudaError_t cudaExternalMemoryGetMappedBuffer(
    void **__pointer, cudaExternalMemory_t __memory,
    const cudaExternalMemoryBufferDesc *__description);
cudaError_t cudaExternalMemoryGetMappedMipmappedArray(
    cudaMipmappedArray_t *__mipmap, cudaExternalMemory_t __memory,
    const cudaExternalMemoryMipmappedArrayDesc *__description);
cudaError_t cudaImportExternalSemaphore(
    cudaExternalSemaphore_t *__semaphore,
    const cudaExternalSemaphoreHandleDesc *__description);
cudaError_t cudaDestroyExternalSemaphore(cudaExternalSemaphore_t __semaphore);
cudaError_t cudaSignalExternalSemaphoresAsync(
    const cudaExternalSemaphore_t *__semaphores,
    const cudaExternalSemaphoreSignalParams *__params, unsigned __count,
    cudaStream_t __stream __HEDDLE_DEFAULT(0));
cudaError_t
cudaWaitExternalSemaphoresAsync(const cudaExternalSemaphore_t *__semaphores,
                                const cudaExternalSemaphoreWaitParams *__params,
                                unsigned __count,
                                cudaStream_t __stream __HEDDLE_DEFAULT(0));
cudaError_t cudaGraphAddExternalSemaphoresSignalNode(
    cudaGraphNode_t *__node, cudaGraph_t __graph,
    const cudaGraphNode_t *__dependencies, size_t __dependencyCount,
    const cudaExternalSemaphoreSignalNodeParams *__params);
cudaError_t cudaGraphExternalSemaphoresSignalNodeGetParams(
    cudaGraphNode_t __node, cudaExternalSemaphoreSignalNodeParams *__params);
cudaError_t cudaGraphExternalSemaphoresSignalNodeSetParams(
    cudaGraphNode_t __node,
    const cudaExternalSemaphoreSignalNodeParams *__params);
cudaError_t cudaGraphExecExternalSemaphoresSignalNodeSetParams(
    cudaGraphExec_t __exec, cudaGraphNode_t __node,
    const cudaExternalSemaphoreSignalNodeParams *__params);
cudaError_t cudaGraphAddExternalSemaphoresWaitNode(
    cudaGraphNode_t *__node, cudaGraph_t __graph,
    const cudaGraphNode_t *__dependencies, size_t __dependencyCount,
    const cudaExternalSemaphoreWaitNodeParams *__params);
cudaError_t cudaGraphExternalSemaphoresWaitNodeGetParams(
    cudaGraphNode_t __node, cudaExternalSemaphoreWaitNodeParams *__params);
cudaError_t cudaGraphExternalSemaphoresWaitNodeSetParams(
    cudaGraphNode_t __node,
    const cudaExternalSemaphoreWaitNodeParams *__params);
cudaError_t cudaGraphExecExternalSemaphoresWaitNodeSetParams(
    cudaGraphExec_t __exec, cudaGraphNode_t __node,
    const cudaExternalSemaphoreWaitNodeParams *__params);
cudaError_t cudaDeviceGetNvSciSyncAttributes(void *__attributes, int __device,
                                             int __flags);

//--- The driver's other services

cudaError_t
cudaDeviceFlushGPUDirectRDMAWrites(cudaFlushGPUDirectRDMAWritesTarget __target,
                                   cudaFlushGPUDirectRDMAWritesScope __scope);
cudaError_t
cudaDeviceRegisterAsyncNotification(int __device, cudaAsyncCallback __callback,
                                    void *__userData,
                                    cudaAsyncCallbackHandle_t *__handle);
cudaError_t
cudaDeviceUnregisterAsyncNotification(int __device,
                                      cudaAsyncCallbackHandle_t __handle);

#endif // HEDDLE_CLANG_HEADERS_HEDDLE_API_INTEROP_CALLS_H
