//===- texture_calls.h - Part of cuda_runtime_api.h -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_HEDDLE_API_TEXTURE_CALLS_H
#define HEDDLE_CLANG_HEADERS_HEDDLE_API_TEXTURE_CALLS_H

//--- Arrays

cudaChannelFormatDesc cudaCreateChannelDesc(int __x, int __y, int __z, int __w,
                                            cudaChannelFormatKind __kind);
cudaError_t cudaMallocArray(cudaArray_t *__array,
                            const cudaChannelFormatDesc *__format,
                            size_t __width, size_t __height __HEDDLE_DEFAULT(0),
                            unsigned __flags __HEDDLE_DEFAULT(0));
cudaError_t cudaMalloc3DArray(cudaArray_t *__array,
                              const cudaChannelFormatDesc *__format,
                              cudaExtent __extent,
                              unsigned __flags __HEDDLE_DEFAULT(0));
cudaError_t cudaFreeArray(cudaArray_t __array);
cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t *__mipmap,
                                     const cudaChannelFormatDesc *__format,
                                     cudaExtent __extent, unsigned __levels,
                                     unsigned __flags __HEDDLE_DEFAULT(0));
cudaError_t cudaGetMipmappedArrayLevel(cudaArray_t *__array,
                                       cudaMipmappedArray_const_t __mipmap,
                                       unsigned __level);
cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t __mipmap);
cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc *__format,
                               cudaArray_const_t __array);
cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc *__format,
                             cudaExtent *__extent, unsigned *__flags,
                             cudaArray_t __array);
cudaError_t cudaArrayGetPlane(cudaArray_t *__plane, cudaArray_t __array,
                              unsigned __index);
cudaError_t
cudaArrayGetMemoryRequirements(cudaArrayMemoryRequirements *__requirements,
                               cudaArray_t __array, int __device);
cudaError_t
cudaArrayGetSparseProperties(cudaArraySparseProperties *__properties,
                             cudaArray_t __array);
cudaError_t cudaMipmappedArrayGetMemoryRequirements(
    cudaArrayMemoryRequirements *__requirements, cudaMipmappedArray_t __mipmap,
    int __device);
cudaError_t
cudaMipmappedArrayGetSparseProperties(cudaArraySparseProperties *__properties,
                                      cudaMipmappedArray_t __mipmap);

// In these, x and widths count bytes.
cudaError_t cudaMemcpy2DToArray(cudaArray_t __to, size_t __x, size_t __y,
                                const void *__from, size_t __pitch,
                                size_t __width, size_t __height,
                                cudaMemcpyKind __kind)
    __HEDDLE_ON_STREAM(cudaMemcpy2DToArray);
cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t __to, size_t __x, size_t __y,
                                     const void *__from, size_t __pitch,
                                     size_t __width, size_t __height,
                                     cudaMemcpyKind __kind,
                                     cudaStream_t __stream __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaMemcpy2DToArrayAsync);
cudaError_t cudaMemcpy2DFromArray(void *__to, size_t __pitch,
                                  cudaArray_const_t __from, size_t __x,
                                  size_t __y, size_t __width, size_t __height,
                                  cudaMemcpyKind __kind)
    __HEDDLE_ON_STREAM(cudaMemcpy2DFromArray);
cudaError_t
cudaMemcpy2DFromArrayAsync(void *__to, size_t __pitch, cudaArray_const_t __from,
                           size_t __x, size_t __y, size_t __width,
                           size_t __height, cudaMemcpyKind __kind,
                           cudaStream_t __stream __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaMemcpy2DFromArrayAsync);
cudaError_t cudaMemcpy2DArrayToArray(
    cudaArray_t __to, size_t __toX, size_t __toY, cudaArray_const_t __from,
    size_t __fromX, size_t __fromY, size_t __width, size_t __height,
    cudaMemcpyKind __kind __HEDDLE_DEFAULT(cudaMemcpyDeviceToDevice))
    __HEDDLE_ON_STREAM(cudaMemcpy2DArrayToArray);
cudaError_t cudaMemcpyToArray(cudaArray_t __to, size_t __x, size_t __y,
                              const void *__from, size_t __size,
                              cudaMemcpyKind __kind)
    __HEDDLE_ON_STREAM(cudaMemcpyToArray);
cudaError_t cudaMemcpyToArrayAsync(cudaArray_t __to, size_t __x, size_t __y,
                                   const void *__from, size_t __size,
                                   cudaMemcpyKind __kind,
                                   cudaStream_t __stream __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaMemcpyToArrayAsync);
cudaError_t cudaMemcpyFromArray(void *__to, cudaArray_const_t __from,
                                size_t __x, size_t __y, size_t __size,
                                cudaMemcpyKind __kind)
    __HEDDLE_ON_STREAM(cudaMemcpyFromArray);
cudaError_t cudaMemcpyFromArrayAsync(void *__to, cudaArray_const_t __from,
                                     size_t __x, size_t __y, size_t __size,
                                     cudaMemcpyKind __kind,
                                     cudaStream_t __stream __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaMemcpyFromArrayAsync);
cudaError_t cudaMemcpyArrayToArray(
    cudaArray_t __to, size_t __toX, size_t __toY, cudaArray_const_t __from,
    size_t __fromX, size_t __fromY, size_t __size,
    cudaMemcpyKind __kind __HEDDLE_DEFAULT(cudaMemcpyDeviceToDevice))
    __HEDDLE_ON_STREAM(cudaMemcpyArrayToArray);

//--- Texture and surface objects

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *__object,
                                    const cudaResourceDesc *__resource,
                                    const cudaTextureDesc *__sampling,
                                    const cudaResourceViewDesc *__view);
cudaError_t cudaDestroyTextureObject(cudaTextureObject_t __object);
cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc *__resource,
                                             cudaTextureObject_t __object);
cudaError_t cudaGetTextureObjectTextureDesc(cudaTextureDesc *__sampling,
                                            cudaTextureObject_t __object);
cudaError_t cudaGetTextureObjectResourceViewDesc(cudaResourceViewDesc *__view,
                                                 cudaTextureObject_t __object);
cudaError_t cudaDeviceGetTexture1DLinearMaxWidth(
    size_t *__elements, const cudaChannelFormatDesc *__format, int __device);
cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *__object,
                                    const cudaResourceDesc *__resource);
cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t __object);
cudaError_t cudaGetSurfaceObjectResourceDesc(cudaResourceDesc *__resource,
                                             cudaSurfaceObject_t __object);

//--- Texture and surface references (from CUDA 11)

cudaError_t cudaBindTexture(size_t *__offset,
                            const textureReference *__reference,
                            const void *__pointer,
                            const cudaChannelFormatDesc *__format,
                            size_t __size __HEDDLE_DEFAULT(UINT_MAX));
cudaError_t cudaBindTexture2D(size_t *__offset,
                              const textureReference *__reference,
                              const void *__pointer,
                              const cudaChannelFormatDesc *__format,
                              size_t __width, size_t __height, size_t __pitch);
cudaError_t cudaBindTextureToArray(const textureReference *__reference,
                                   cudaArray_const_t __array,
                                   const cudaChannelFormatDesc *__format);
cudaError_t
cudaBindTextureToMipmappedArray(const textureReference *__reference,
                                cudaMipmappedArray_const_t __mipmap,
                                const cudaChannelFormatDesc *__format);
cudaError_t cudaUnbindTexture(const textureReference *__reference);
cudaError_t cudaGetTextureAlignmentOffset(size_t *__offset,
                                          const textureReference *__reference);
cudaError_t cudaGetTextureReference(const textureReference **__reference,
                                    const void *__symbol);
cudaError_t cudaBindSurfaceToArray(const surfaceReference *__reference,
                                   cudaArray_const_t __array,
                                   const cudaChannelFormatDesc *__format);
cudaError_t cudaGetSurfaceReference(const surfaceReference **__reference,
                                    const void *__symbol);

#endif // HEDDLE_CLANG_HEADERS_HEDDLE_API_TEXTURE_CALLS_H
