//===- device_types.h - Rounding modes ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_DEVICE_TYPES_H
#define HEDDLE_CLANG_HEADERS_DEVICE_TYPES_H

enum cudaRoundMode {
  cudaRoundNearest,
  cudaRoundZero,
  cudaRoundPosInf,
  cudaRoundMinInf
};

#endif // HEDDLE_CLANG_HEADERS_DEVICE_TYPES_H
