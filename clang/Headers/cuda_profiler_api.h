//===- cuda_profiler_api.h - Profiler control -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_CUDA_PROFILER_API_H
#define HEDDLE_CLANG_HEADERS_CUDA_PROFILER_API_H

#include "cuda_runtime_api.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

//--- Profiling

cudaError_t cudaProfilerStart(void);
cudaError_t cudaProfilerStop(void);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif // HEDDLE_CLANG_HEADERS_CUDA_PROFILER_API_H
