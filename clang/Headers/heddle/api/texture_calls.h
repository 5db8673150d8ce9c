//===- texture_calls.h - Part of cuda_runtime_api.h -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_HEDDLE_API_TEXTURE_CALLS_H
#define HEDDLE_CLANG_HEADERS_HEDDLE_API_TEXTURE_CALLS_H

//--- Arrays

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                            cudaChannelFormatKind kind);
cudaError_t cudaMallocArray(cudaArray_t *array,
                            const cudaChannelFormatDesc *format, size_t width,
                            size_t height __HEDDLE_DEFAULT(0),
                            unsigned flags __HEDDLE_DEFAULT(0));
cudaError_t cudaMalloc3DArray(cudaArray_t *array,
                              const cudaChannelFormatDesc *format,
                              cudaExtent extent,
                              unsigned flags __HEDDLE_DEFAULT(0));
cudaError_t cudaFreeArray(cudaArray_t array);
cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t *mipmap,
                                     const cudaChannelFormatDesc *format,
                                     cudaExtent extent, unsigned levels,
                                     unsigned flags __HEDDLE_DEFAULT(0));
cudaError_t cudaGetMipmappedArrayLevel(cudaArray_t *array,
                                       cudaMipmappedArray_const_t mipmap,
                                       unsigned level);
cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t mipmap);
cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc *format,
                               cudaArray_const_t array);
cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc *format, cudaExtent *extent,
                             unsigned *flags, cudaArray_t array);
cudaError_t cudaArrayGetPlane(cudaArray_t *plane, cudaArray_t array,
                              unsigned index);
cudaError_t
cudaArrayGetMemoryRequirements(cudaArrayMemoryRequirements *requirements,
                               cudaArray_t array, int device);
cudaError_t cudaArrayGetSparseProperties(cudaArraySparseProperties *properties,
                                         cudaArray_t array);
cudaError_t cudaMipmappedArrayGetMemoryRequirements(
    cudaArrayMemoryRequirements *requirements, cudaMipmappedArray_t mipmap,
    int device);
cudaError_t
cudaMipmappedArrayGetSparseProperties(cudaArraySparseProperties *properties,
                                      cudaMipmappedArray_t mipmap);

// In these, x and widths count bytes.
cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y,
                                const void *from, size_t pitch, size_t width,
                                size_t height, cudaMemcpyKind kind)
    __HEDDLE_ON_STREAM(cudaMemcpy2DToArray);
cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y,
                                     const void *from, size_t pitch,
                                     size_t width, size_t height,
                                     cudaMemcpyKind kind,
                                     cudaStream_t stream __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaMemcpy2DToArrayAsync);
cudaError_t cudaMemcpy2DFromArray(void *to, size_t pitch,
                                  cudaArray_const_t from, size_t x, size_t y,
                                  size_t width, size_t height,
                                  cudaMemcpyKind kind)
    __HEDDLE_ON_STREAM(cudaMemcpy2DFromArray);
cudaError_t cudaMemcpy2DFromArrayAsync(void *to, size_t pitch,
                                       cudaArray_const_t from, size_t x,
                                       size_t y, size_t width, size_t height,
                                       cudaMemcpyKind kind,
                                       cudaStream_t stream __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaMemcpy2DFromArrayAsync);
cudaError_t cudaMemcpy2DArrayToArray(
    cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from,
    size_t fromX, size_t fromY, size_t width, size_t height,
    cudaMemcpyKind kind __HEDDLE_DEFAULT(cudaMemcpyDeviceToDevice))
    __HEDDLE_ON_STREAM(cudaMemcpy2DArrayToArray);
cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y,
                              const void *from, size_t size,
                              cudaMemcpyKind kind)
    __HEDDLE_ON_STREAM(cudaMemcpyToArray);
cudaError_t cudaMemcpyToArrayAsync(cudaArray_t to, size_t x, size_t y,
                                   const void *from, size_t size,
                                   cudaMemcpyKind kind,
                                   cudaStream_t stream __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaMemcpyToArrayAsync);
cudaError_t cudaMemcpyFromArray(void *to, cudaArray_const_t from, size_t x,
                                size_t y, size_t size, cudaMemcpyKind kind)
    __HEDDLE_ON_STREAM(cudaMemcpyFromArray);
cudaError_t cudaMemcpyFromArrayAsync(void *to, cudaArray_const_t from, size_t x,
                                     size_t y, size_t size, cudaMemcpyKind kind,
                                     cudaStream_t stream __HEDDLE_DEFAULT(0))
    __HEDDLE_ON_STREAM(cudaMemcpyFromArrayAsync);
cudaError_t cudaMemcpyArrayToArray(
    cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from,
    size_t fromX, size_t fromY, size_t size,
    cudaMemcpyKind kind __HEDDLE_DEFAULT(cudaMemcpyDeviceToDevice))
    __HEDDLE_ON_STREAM(cudaMemcpyArrayToArray);

//--- Texture and surface objects

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *object,
                                    const cudaResourceDesc *resource,
                                    const cudaTextureDesc *sampling,
                                    const cudaResourceViewDesc *view);
cudaError_t cudaDestroyTextureObject(cudaTextureObject_t object);
cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc *resource,
                                             cudaTextureObject_t object);
cudaError_t cudaGetTextureObjectTextureDesc(cudaTextureDesc *sampling,
                                            cudaTextureObject_t object);
cudaError_t cudaGetTextureObjectResourceViewDesc(cudaResourceViewDesc *view,
                                                 cudaTextureObject_t object);
cudaError_t cudaDeviceGetTexture1DLinearMaxWidth(
    size_t *elements, const cudaChannelFormatDesc *format, int device);
cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *object,
                                    const cudaResourceDesc *resource);
cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t object);
cudaError_t cudaGetSurfaceObjectResourceDesc(cudaResourceDesc *resource,
                                             cudaSurfaceObject_t object);

//--- Texture and surface references (from CUDA 11)

cudaError_t cudaBindTexture(size_t *offset, const textureReference *reference,
                            const void *pointer,
                            const cudaChannelFormatDesc *format,
                            size_t size __HEDDLE_DEFAULT(UINT_MAX));
cudaError_t cudaBindTexture2D(size_t *offset, const textureReference *reference,
                              const void *pointer,
                              const cudaChannelFormatDesc *format, size_t width,
                              size_t height, size_t pitch);
cudaError_t cudaBindTextureToArray(const textureReference *reference,
                                   cudaArray_const_t array,
                                   const cudaChannelFormatDesc *format);
cudaError_t
cudaBindTextureToMipmappedArray(const textureReference *reference,
                                cudaMipmappedArray_const_t mipmap,
                                const cudaChannelFormatDesc *format);
cudaError_t cudaUnbindTexture(const textureReference *reference);
cudaError_t cudaGetTextureAlignmentOffset(size_t *offset,
                                          const textureReference *reference);
cudaError_t cudaGetTextureReference(const textureReference **reference,
                                    const void *symbol);
cudaError_t cudaBindSurfaceToArray(const surfaceReference *reference,
                                   cudaArray_const_t array,
                                   const cudaChannelFormatDesc *format);
cudaError_t cudaGetSurfaceReference(const surfaceReference **reference,
                                    const void *symbol);

#endif // HEDDLE_CLANG_HEADERS_HEDDLE_API_TEXTURE_CALLS_H
