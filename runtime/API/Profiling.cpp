//===- Profiling.cpp - Profiler control -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// No profiler is ever attached, and then these do nothing in CUDA either.
//
//===----------------------------------------------------------------------===//

#include "Core/Runtime.h"
#include "cuda_profiler_api.h"

using namespace heddle::runtime;

cudaError_t cudaProfilerStart() { return checkCallable(); }

cudaError_t cudaProfilerStop() { return checkCallable(); }
