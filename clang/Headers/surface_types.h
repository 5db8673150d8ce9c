//===- surface_types.h - How surfaces are accessed ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_SURFACE_TYPES_H
#define HEDDLE_CLANG_HEADERS_SURFACE_TYPES_H

#include "driver_types.h"

#define cudaSurfaceType1D 0x01
#define cudaSurfaceType2D 0x02
#define cudaSurfaceType3D 0x03
#define cudaSurfaceTypeCubemap 0x0c
#define cudaSurfaceType1DLayered 0xf1
#define cudaSurfaceType2DLayered 0xf2
#define cudaSurfaceTypeCubemapLayered 0xfc

typedef unsigned long long cudaSurfaceObject_t;

typedef enum cudaSurfaceBoundaryMode {
  cudaBoundaryModeZero,
  cudaBoundaryModeClamp,
  cudaBoundaryModeTrap
} cudaSurfaceBoundaryMode;

typedef enum cudaSurfaceFormatMode {
  cudaFormatModeForced,
  cudaFormatModeAuto
} cudaSurfaceFormatMode;

// The host's side of a `surface<...>` variable, which CUDA 12 removed.
typedef struct surfaceReference {
  cudaChannelFormatDesc channelDesc;
} surfaceReference;

#endif // HEDDLE_CLANG_HEADERS_SURFACE_TYPES_H
