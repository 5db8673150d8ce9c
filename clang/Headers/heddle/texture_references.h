//===- texture_references.h - texture<> and surface<> ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// CUDA 12 removed these, but many programs still use them. On the host such a
// variable holds its modes; on the device, Clang makes it a 64-bit word, where
// the runtime puts a texture or surface object.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_HEDDLE_TEXTURE_REFERENCES_H
#define HEDDLE_CLANG_HEADERS_HEDDLE_TEXTURE_REFERENCES_H

#include "../channel_descriptor.h"

#ifdef __CUDA__
#define __HEDDLE_BUILTIN(kind) __attribute__((device_builtin_##kind##_type))
#else
#define __HEDDLE_BUILTIN(kind)
#endif

template <class _Tp, int _Shape = cudaTextureType1D,
          cudaTextureReadMode _Mode = cudaReadModeElementType>
struct __HEDDLE_BUILTIN(texture) texture : textureReference {
  __host__
  texture(int __normalized = 0,
          cudaTextureFilterMode __filter = cudaFilterModePoint,
          cudaTextureAddressMode __address = cudaAddressModeClamp,
          cudaChannelFormatDesc __format = cudaCreateChannelDesc<_Tp>())
      : textureReference() {
    normalized = __normalized;
    filterMode = __filter;
    addressMode[0] = addressMode[1] = addressMode[2] = __address;
    channelDesc = __format;
    __readMode = _Mode;
  }
};

template <class _Tp, int _Shape = cudaSurfaceType1D>
struct __HEDDLE_BUILTIN(surface) surface : surfaceReference {
  __host__
  surface(cudaChannelFormatDesc __format = cudaCreateChannelDesc<_Tp>()) {
    channelDesc = __format;
  }
};

#undef __HEDDLE_BUILTIN

inline cudaError_t cudaBindTexture(size_t *__offset,
                                   const textureReference &__variable,
                                   const void *__pointer,
                                   const cudaChannelFormatDesc &__format,
                                   size_t __size = UINT_MAX) {
  return cudaBindTexture(__offset, &__variable, __pointer, &__format, __size);
}

inline cudaError_t cudaBindTexture(size_t *__offset,
                                   const textureReference &__variable,
                                   const void *__pointer,
                                   size_t __size = UINT_MAX) {
  return cudaBindTexture(__offset, __variable, __pointer,
                         __variable.channelDesc, __size);
}

inline cudaError_t
cudaBindTexture2D(size_t *__offset, const textureReference &__variable,
                  const void *__pointer, const cudaChannelFormatDesc &__format,
                  size_t __width, size_t __height, size_t __pitch) {
  return cudaBindTexture2D(__offset, &__variable, __pointer, &__format, __width,
                           __height, __pitch);
}

inline cudaError_t cudaBindTexture2D(size_t *__offset,
                                     const textureReference &__variable,
                                     const void *__pointer, size_t __width,
                                     size_t __height, size_t __pitch) {
  return cudaBindTexture2D(__offset, __variable, __pointer,
                           __variable.channelDesc, __width, __height, __pitch);
}

inline cudaError_t cudaBindTextureToArray(
    const textureReference &__variable, cudaArray_const_t __array,
    const cudaChannelFormatDesc &__format = cudaChannelFormatDesc()) {
  return cudaBindTextureToArray(&__variable, __array, &__format);
}

inline cudaError_t cudaBindTextureToMipmappedArray(
    const textureReference &__variable, cudaMipmappedArray_const_t __mipmap,
    const cudaChannelFormatDesc &__format = cudaChannelFormatDesc()) {
  return cudaBindTextureToMipmappedArray(&__variable, __mipmap, &__format);
}

inline cudaError_t cudaBindSurfaceToArray(
    const surfaceReference &__variable, cudaArray_const_t __array,
    const cudaChannelFormatDesc &__format = cudaChannelFormatDesc()) {
  return cudaBindSurfaceToArray(&__variable, __array, &__format);
}

inline cudaError_t cudaUnbindTexture(const textureReference &__variable) {
  return cudaUnbindTexture(&__variable);
}

inline cudaError_t
cudaGetTextureAlignmentOffset(size_t *__offset,
                              const textureReference &__variable) {
  return cudaGetTextureAlignmentOffset(__offset, &__variable);
}

#endif // HEDDLE_CLANG_HEADERS_HEDDLE_TEXTURE_REFERENCES_H
