//===- texture_types.h - How textures are sampled -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_TEXTURE_TYPES_H
#define HEDDLE_CLANG_HEADERS_TEXTURE_TYPES_H

#include "driver_types.h"

#define cudaTextureType1D 0x01
#define cudaTextureType2D 0x02
#define cudaTextureType3D 0x03
#define cudaTextureTypeCubemap 0x0c
#define cudaTextureType1DLayered 0xf1
#define cudaTextureType2DLayered 0xf2
#define cudaTextureTypeCubemapLayered 0xfc

typedef unsigned long long cudaTextureObject_t;

typedef enum cudaTextureAddressMode {
  cudaAddressModeWrap,
  cudaAddressModeClamp,
  cudaAddressModeMirror,
  cudaAddressModeBorder
} cudaTextureAddressMode;

typedef enum cudaTextureFilterMode {
  cudaFilterModePoint,
  cudaFilterModeLinear
} cudaTextureFilterMode;

typedef enum cudaTextureReadMode {
  cudaReadModeElementType,
  cudaReadModeNormalizedFloat
} cudaTextureReadMode;

typedef struct cudaTextureDesc {
  cudaTextureAddressMode addressMode[3];
  cudaTextureFilterMode filterMode;
  cudaTextureReadMode readMode;
  int sRGB;
  float borderColor[4];
  int normalizedCoords;
  unsigned maxAnisotropy;
  cudaTextureFilterMode mipmapFilterMode;
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
  int disableTrilinearOptimization, seamlessCubemap;
} cudaTextureDesc;

// The host's side of a `texture<...>` variable, which CUDA 12 removed.
typedef struct textureReference {
  int normalized;
  cudaTextureFilterMode filterMode;
  cudaTextureAddressMode addressMode[3];
  cudaChannelFormatDesc channelDesc;
  int sRGB;
  unsigned maxAnisotropy;
  cudaTextureFilterMode mipmapFilterMode;
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
  int disableTrilinearOptimization;
  // The variable's template argument.
  cudaTextureReadMode __readMode;
  int __reserved[13];
} textureReference;

#endif // HEDDLE_CLANG_HEADERS_TEXTURE_TYPES_H
