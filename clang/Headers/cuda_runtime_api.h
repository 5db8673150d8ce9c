//===- cuda_runtime_api.h - The runtime API, for C and C++ ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_CUDA_RUNTIME_API_H
#define HEDDLE_CLANG_HEADERS_CUDA_RUNTIME_API_H

// Programs test for this to learn whether the runtime API is there.
#define __CUDA_RUNTIME_API_H__

#define CUDART_VERSION 12080
#define __CUDART_API_VERSION CUDART_VERSION

#include "builtin_types.h"

#ifdef __cplusplus
#define __HEDDLE_DEFAULT(value) = value
#else
#define __HEDDLE_DEFAULT(value)
#endif

// Marks a call that can use the default stream. It has a second entry point,
// for which that is the calling thread's own stream.
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define __HEDDLE_ON_STREAM(name) __asm__(#name "_ptsz")
#else
#define __HEDDLE_ON_STREAM(name)
#endif

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

#include "heddle/api/device_calls.h"
#include "heddle/api/graph_calls.h"
#include "heddle/api/interop_calls.h"
#include "heddle/api/launch_calls.h"
#include "heddle/api/memory_calls.h"
#include "heddle/api/texture_calls.h"

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif // HEDDLE_CLANG_HEADERS_CUDA_RUNTIME_API_H
