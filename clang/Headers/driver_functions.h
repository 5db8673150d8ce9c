//===- driver_functions.h - Makers of the copy calls' operands ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_DRIVER_FUNCTIONS_H
#define HEDDLE_CLANG_HEADERS_DRIVER_FUNCTIONS_H

#include "driver_types.h"

static __inline__ cudaPitchedPtr
make_cudaPitchedPtr(void *ptr, size_t pitch, size_t xsize, size_t ysize) {
  cudaPitchedPtr result = {ptr, pitch, xsize, ysize};
  return result;
}

static __inline__ cudaPos make_cudaPos(size_t x, size_t y, size_t z) {
  cudaPos result = {x, y, z};
  return result;
}

static __inline__ cudaExtent make_cudaExtent(size_t width, size_t height,
                                             size_t depth) {
  cudaExtent result = {width, height, depth};
  return result;
}

#endif // HEDDLE_CLANG_HEADERS_DRIVER_FUNCTIONS_H
