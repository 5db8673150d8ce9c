//===- memory_calls.h - Part of cuda_runtime_api.h ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_HEDDLE_API_MEMORY_CALLS_H
#define HEDDLE_CLANG_HEADERS_HEDDLE_API_MEMORY_CALLS_H

//--- Allocation

cudaError_t cudaMalloc(void **pointer, size_t size);
cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width,
                            size_t height);
cudaError_t cudaMalloc3D(cudaPitchedPtr *pointer, cudaExtent extent);
cudaError_t cudaFree(void *pointer);
cudaError_t cudaMallocHost(void **pointer, size_t size);
cudaError_t cudaHostAlloc(void **pointer, size_t size, unsigned flags);
cudaError_t cudaFreeHost(void *pointer);
cudaError_t cudaHostRegister(void *pointer, size_t size, unsigned flags);
cudaError_t cudaHostUnregister(void *pointer);
cudaError_t cudaHostGetDevicePointer(void **onDevice, void *onHost,
                                     unsigned flags);
cudaError_t cudaHostGetFlags(unsigned *flags, void *pointer);
cudaError_t cudaMemGetInfo(size_t *available, size_t *total);
cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *attributes,
                                     const void *pointer);

//--- Managed memory

cudaError_t
cudaMallocManaged(void **pointer, size_t size,
                  unsigned flags __HEDDLE_DEFAULT(cudaMemAttachGlobal));
cudaError_t
cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer,
                         size_t size __HEDDLE_DEFAULT(0),
                         unsigned flags __HEDDLE_DEFAULT(cudaMemAttachSingle))
    __HEDDLE_ON_STREAM(cudaStreamAttachMemAsync);
cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size, int device,
                                 cudaStream_t stream __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaMemPrefetchAsync);
cudaError_t cudaMemPrefetchAsync_v2(const void *pointer, size_t size,
                                    cudaMemLocation location, unsigned flags,
                                    cudaStream_t stream __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaMemPrefetchAsync_v2);
cudaError_t cudaMemAdvise(const void *pointer, size_t size,
                          cudaMemoryAdvise advice, int device);
cudaError_t cudaMemAdvise_v2(const void *pointer, size_t size,
                             cudaMemoryAdvise advice, cudaMemLocation location);
cudaError_t cudaMemRangeGetAttribute(void *value, size_t valueSize,
                                     cudaMemRangeAttribute attribute,
                                     const void *pointer, size_t size);
cudaError_t cudaMemRangeGetAttributes(void **values, size_t *valueSizes,
                                      cudaMemRangeAttribute *attributes,
                                      size_t count, const void *pointer,
                                      size_t size);

//--- Pools

cudaError_t cudaMallocAsync(void **pointer, size_t size, cudaStream_t stream)
    __HEDDLE_ON_STREAM(cudaMallocAsync);
cudaError_t cudaMallocFromPoolAsync(void **pointer, size_t size,
                                    cudaMemPool_t pool, cudaStream_t stream)
    __HEDDLE_ON_STREAM(cudaMallocFromPoolAsync);
cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream)
    __HEDDLE_ON_STREAM(cudaFreeAsync);
cudaError_t cudaMemPoolCreate(cudaMemPool_t *pool,
                              const cudaMemPoolProps *properties);
cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool);
cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t bytesToKeep);
cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool,
                                    cudaMemPoolAttr attribute, void *value);
cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool,
                                    cudaMemPoolAttr attribute, void *value);
cudaError_t cudaMemPoolGetAccess(cudaMemAccessFlags *flags, cudaMemPool_t pool,
                                 cudaMemLocation *location);
cudaError_t cudaMemPoolSetAccess(cudaMemPool_t pool,
                                 const cudaMemAccessDesc *accesses,
                                 size_t count);
cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device);
cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *pool, int device);
cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool);

//--- Copies

cudaError_t cudaMemcpy(void *to, const void *from, size_t size,
                       cudaMemcpyKind kind) __HEDDLE_ON_STREAM(cudaMemcpy);
cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size,
                            cudaMemcpyKind kind,
                            cudaStream_t stream __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaMemcpyAsync);
cudaError_t cudaMemcpy2D(void *to, size_t toPitch, const void *from,
                         size_t fromPitch, size_t width, size_t height,
                         cudaMemcpyKind kind) __HEDDLE_ON_STREAM(cudaMemcpy2D);
cudaError_t cudaMemcpy2DAsync(void *to, size_t toPitch, const void *from,
                              size_t fromPitch, size_t width, size_t height,
                              cudaMemcpyKind kind,
                              cudaStream_t stream __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaMemcpy2DAsync);
cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms *copy)
    __HEDDLE_ON_STREAM(cudaMemcpy3D);
cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms *copy,
                              cudaStream_t stream __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaMemcpy3DAsync);
cudaError_t cudaMemcpyPeer(void *to, int toDevice, const void *from,
                           int fromDevice, size_t size)
    __HEDDLE_ON_STREAM(cudaMemcpyPeer);
cudaError_t cudaMemcpyPeerAsync(void *to, int toDevice, const void *from,
                                int fromDevice, size_t size,
                                cudaStream_t stream __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaMemcpyPeerAsync);
cudaError_t cudaMemcpy3DPeer(const cudaMemcpy3DPeerParms *copy)
    __HEDDLE_ON_STREAM(cudaMemcpy3DPeer);
cudaError_t cudaMemcpy3DPeerAsync(const cudaMemcpy3DPeerParms *copy,
                                  cudaStream_t stream __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaMemcpy3DPeerAsync);
cudaError_t cudaMemcpyBatchAsync(void **to, void **from, size_t *sizes,
                                 size_t count, cudaMemcpyAttributes *attributes,
                                 size_t *firstCopies, size_t attributeCount,
                                 size_t *failed, cudaStream_t stream)
    __HEDDLE_ON_STREAM(cudaMemcpyBatchAsync);
cudaError_t cudaMemcpy3DBatchAsync(size_t count, cudaMemcpy3DBatchOp *copies,
                                   size_t *failed, unsigned long long flags,
                                   cudaStream_t stream)
    __HEDDLE_ON_STREAM(cudaMemcpy3DBatchAsync);

//--- Fills

cudaError_t cudaMemset(void *pointer, int value, size_t size)
    __HEDDLE_ON_STREAM(cudaMemset);
cudaError_t cudaMemsetAsync(void *pointer, int value, size_t size,
                            cudaStream_t stream __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaMemsetAsync);
cudaError_t cudaMemset2D(void *pointer, size_t pitch, int value, size_t width,
                         size_t height) __HEDDLE_ON_STREAM(cudaMemset2D);
cudaError_t cudaMemset2DAsync(void *pointer, size_t pitch, int value,
                              size_t width, size_t height,
                              cudaStream_t stream __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaMemset2DAsync);
cudaError_t cudaMemset3D(cudaPitchedPtr pointer, int value, cudaExtent extent)
    __HEDDLE_ON_STREAM(cudaMemset3D);
cudaError_t cudaMemset3DAsync(cudaPitchedPtr pointer, int value,
                              cudaExtent extent,
                              cudaStream_t stream __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaMemset3DAsync);

//--- Symbols

cudaError_t cudaGetSymbolAddress(void **address, const void *symbol);
cudaError_t cudaGetSymbolSize(size_t *size, const void *symbol);
cudaError_t
cudaMemcpyToSymbol(const void *symbol, const void *from, size_t size,
                   size_t offset __HEDDLE_DEFAULT(0),
                   cudaMemcpyKind kind __HEDDLE_DEFAULT(cudaMemcpyHostToDevice))
    __HEDDLE_ON_STREAM(cudaMemcpyToSymbol);
cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from,
                                    size_t size, size_t offset,
                                    cudaMemcpyKind kind,
                                    cudaStream_t stream __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaMemcpyToSymbolAsync);
cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t size,
                                 size_t offset __HEDDLE_DEFAULT(0),
                                 cudaMemcpyKind kind
                                     __HEDDLE_DEFAULT(cudaMemcpyDeviceToHost))
    __HEDDLE_ON_STREAM(cudaMemcpyFromSymbol);
cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t size,
                                      size_t offset, cudaMemcpyKind kind,
                                      cudaStream_t stream __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaMemcpyFromSymbolAsync);

#endif // HEDDLE_CLANG_HEADERS_HEDDLE_API_MEMORY_CALLS_H
