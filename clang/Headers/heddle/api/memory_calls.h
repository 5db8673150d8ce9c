//===- memory_calls.h - Part of cuda_runtime_api.h ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_HEDDLE_API_MEMORY_CALLS_H
#define HEDDLE_CLANG_HEADERS_HEDDLE_API_MEMORY_CALLS_H

//--- Allocation

cudaError_t cudaMalloc(void **__pointer, size_t __size);
cudaError_t cudaMallocPitch(void **__pointer, size_t *__pitch, size_t __width,
                            size_t __height);
cudaError_t cudaMalloc3D(cudaPitchedPtr *__pointer, cudaExtent __extent);
cudaError_t cudaFree(void *__pointer);
cudaError_t cudaMallocHost(void **__pointer, size_t __size);
cudaError_t cudaHostAlloc(void **__pointer, size_t __size, unsigned __flags);
cudaError_t cudaFreeHost(void *__pointer);
cudaError_t cudaHostRegister(void *__pointer, size_t __size, unsigned __flags);
cudaError_t cudaHostUnregister(void *__pointer);
cudaError_t cudaHostGetDevicePointer(void **__onDevice, void *__onHost,
                                     unsigned __flags);
cudaError_t cudaHostGetFlags(unsigned *__flags, void *__pointer);
cudaError_t cudaMemGetInfo(size_t *__available, size_t *__total);
cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *__attributes,
                                     const void *__pointer);

//--- Managed memory

cudaError_t
cudaMallocManaged(void **__pointer, size_t __size,
                  unsigned __flags __HEDDLE_DEFAULT(cudaMemAttachGlobal));
cudaError_t
cudaStreamAttachMemAsync(cudaStream_t __stream, void *__pointer,
                         size_t __size __HEDDLE_DEFAULT(0),
                         unsigned __flags __HEDDLE_DEFAULT(cudaMemAttachSingle))
    __HEDDLE_ON_STREAM(cudaStreamAttachMemAsync);
cudaError_t cudaMemPrefetchAsync(const void *__pointer, size_t __size,
                                 int __device,
                                 cudaStream_t __stream __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaMemPrefetchAsync);
cudaError_t cudaMemPrefetchAsync_v2(const void *__pointer, size_t __size,
                                    cudaMemLocation __location,
                                    unsigned __flags,
                                    cudaStream_t __stream __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaMemPrefetchAsync_v2);
cudaError_t cudaMemAdvise(const void *__pointer, size_t __size,
                          cudaMemoryAdvise __advice, int __device);
cudaError_t cudaMemAdvise_v2(const void *__pointer, size_t __size,
                             cudaMemoryAdvise __advice,
                             cudaMemLocation __location);
cudaError_t cudaMemRangeGetAttribute(void *__value, size_t __valueSize,
                                     cudaMemRangeAttribute __which,
                                     const void *__pointer, size_t __size);
cudaError_t cudaMemRangeGetAttributes(void **__values, size_t *__valueSizes,
                                      cudaMemRangeAttribute *__attributes,
                                      size_t __count, const void *__pointer,
                                      size_t __size);

//--- Pools

cudaError_t cudaMallocAsync(void **__pointer, size_t __size,
                            cudaStream_t __stream)
    __HEDDLE_ON_STREAM(cudaMallocAsync);
cudaError_t cudaMallocFromPoolAsync(void **__pointer, size_t __size,
                                    cudaMemPool_t __pool, cudaStream_t __stream)
    __HEDDLE_ON_STREAM(cudaMallocFromPoolAsync);
cudaError_t cudaFreeAsync(void *__pointer, cudaStream_t __stream)
    __HEDDLE_ON_STREAM(cudaFreeAsync);
cudaError_t cudaMemPoolCreate(cudaMemPool_t *__pool,
                              const cudaMemPoolProps *__properties);
cudaError_t cudaMemPoolDestroy(cudaMemPool_t __pool);
cudaError_t cudaMemPoolTrimTo(cudaMemPool_t __pool, size_t __bytesToKeep);
cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t __pool,
                                    cudaMemPoolAttr __which, void *__value);
cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t __pool,
                                    cudaMemPoolAttr __which, void *__value);
cudaError_t cudaMemPoolGetAccess(cudaMemAccessFlags *__flags,
                                 cudaMemPool_t __pool,
                                 cudaMemLocation *__location);
cudaError_t cudaMemPoolSetAccess(cudaMemPool_t __pool,
                                 const cudaMemAccessDesc *__accesses,
                                 size_t __count);
cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *__pool, int __device);
cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *__pool, int __device);
cudaError_t cudaDeviceSetMemPool(int __device, cudaMemPool_t __pool);

//--- Copies

cudaError_t cudaMemcpy(void *__to, const void *__from, size_t __size,
                       cudaMemcpyKind __kind) __HEDDLE_ON_STREAM(cudaMemcpy);
cudaError_t cudaMemcpyAsync(void *__to, const void *__from, size_t __size,
                            cudaMemcpyKind __kind,
                            cudaStream_t __stream __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaMemcpyAsync);
cudaError_t cudaMemcpy2D(void *__to, size_t __toPitch, const void *__from,
                         size_t __fromPitch, size_t __width, size_t __height,
                         cudaMemcpyKind __kind)
    __HEDDLE_ON_STREAM(cudaMemcpy2D);
cudaError_t cudaMemcpy2DAsync(void *__to, size_t __toPitch, const void *__from,
                              size_t __fromPitch, size_t __width,
                              size_t __height, cudaMemcpyKind __kind,
                              cudaStream_t __stream __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaMemcpy2DAsync);
cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms *__copy)
    __HEDDLE_ON_STREAM(cudaMemcpy3D);
cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms *__copy,
                              cudaStream_t __stream __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaMemcpy3DAsync);
cudaError_t cudaMemcpyPeer(void *__to, int __toDevice, const void *__from,
                           int __fromDevice, size_t __size)
    __HEDDLE_ON_STREAM(cudaMemcpyPeer);
cudaError_t cudaMemcpyPeerAsync(void *__to, int __toDevice, const void *__from,
                                int __fromDevice, size_t __size,
                                cudaStream_t __stream __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaMemcpyPeerAsync);
cudaError_t cudaMemcpy3DPeer(const cudaMemcpy3DPeerParms *__copy)
    __HEDDLE_ON_STREAM(cudaMemcpy3DPeer);
cudaError_t cudaMemcpy3DPeerAsync(const cudaMemcpy3DPeerParms *__copy,
                                  cudaStream_t __stream __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaMemcpy3DPeerAsync);
cudaError_t cudaMemcpyBatchAsync(void **__to, void **__from, size_t *__sizes,
                                 size_t __count,
                                 cudaMemcpyAttributes *__attributes,
                                 size_t *__firstCopies, size_t __attributeCount,
                                 size_t *__failed, cudaStream_t __stream)
    __HEDDLE_ON_STREAM(cudaMemcpyBatchAsync);
cudaError_t cudaMemcpy3DBatchAsync(size_t __count,
                                   cudaMemcpy3DBatchOp *__copies,
                                   size_t *__failed, unsigned long long __flags,
                                   cudaStream_t __stream)
    __HEDDLE_ON_STREAM(cudaMemcpy3DBatchAsync);

//--- Fills

cudaError_t cudaMemset(void *__pointer, int __value, size_t __size)
    __HEDDLE_ON_STREAM(cudaMemset);
cudaError_t cudaMemsetAsync(void *__pointer, int __value, size_t __size,
                            cudaStream_t __stream __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaMemsetAsync);
cudaError_t cudaMemset2D(void *__pointer, size_t __pitch, int __value,
                         size_t __width, size_t __height)
    __HEDDLE_ON_STREAM(cudaMemset2D);
cudaError_t cudaMemset2DAsync(void *__pointer, size_t __pitch, int __value,
                              size_t __width, size_t __height,
                              cudaStream_t __stream __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaMemset2DAsync);
cudaError_t cudaMemset3D(cudaPitchedPtr __pointer, int __value,
                         cudaExtent __extent) __HEDDLE_ON_STREAM(cudaMemset3D);
cudaError_t cudaMemset3DAsync(cudaPitchedPtr __pointer, int __value,
                              cudaExtent __extent,
                              cudaStream_t __stream __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaMemset3DAsync);

//--- Symbols

cudaError_t cudaGetSymbolAddress(void **__address, const void *__symbol);
cudaError_t cudaGetSymbolSize(size_t *__size, const void *__symbol);
cudaError_t cudaMemcpyToSymbol(
    const void *__symbol, const void *__from, size_t __size,
    size_t __offset __HEDDLE_DEFAULT(0),
    cudaMemcpyKind __kind __HEDDLE_DEFAULT(cudaMemcpyHostToDevice))
    __HEDDLE_ON_STREAM(cudaMemcpyToSymbol);
cudaError_t cudaMemcpyToSymbolAsync(const void *__symbol, const void *__from,
                                    size_t __size, size_t __offset,
                                    cudaMemcpyKind __kind,
                                    cudaStream_t __stream __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaMemcpyToSymbolAsync);
cudaError_t cudaMemcpyFromSymbol(
    void *__to, const void *__symbol, size_t __size,
    size_t __offset __HEDDLE_DEFAULT(0),
    cudaMemcpyKind __kind __HEDDLE_DEFAULT(cudaMemcpyDeviceToHost))
    __HEDDLE_ON_STREAM(cudaMemcpyFromSymbol);
cudaError_t cudaMemcpyFromSymbolAsync(void *__to, const void *__symbol,
                                      size_t __size, size_t __offset,
                                      cudaMemcpyKind __kind,
                                      cudaStream_t __stream __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaMemcpyFromSymbolAsync);

#endif // HEDDLE_CLANG_HEADERS_HEDDLE_API_MEMORY_CALLS_H
