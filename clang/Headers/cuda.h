//===- cuda.h - The driver API --------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Heddle has the part of it that the runtime API can do as well.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_CUDA_H
#define HEDDLE_CLANG_HEADERS_CUDA_H

// Programs test for this to learn whether the driver API is there.
#define __cuda_cuda_h__

#define CUDA_VERSION 12080

#include "heddle/driver/types.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

#include "heddle/driver/calls.h"

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif // HEDDLE_CLANG_HEADERS_CUDA_H
