//===- cuda_runtime.h - All that a CUDA source file starts with -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The compiler includes this before each CUDA file. Under a host compiler it
// gives the runtime API and the vector types.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_CUDA_RUNTIME_H
#define HEDDLE_CLANG_HEADERS_CUDA_RUNTIME_H

#define __CUDA_RUNTIME_H__

#include "device_types.h"
#include "host_defines.h"
#include "vector_functions.h"

#ifdef __CUDA__
// This comes first, so that namespace std takes in the device's overloads too.
#include "heddle/c_library.h"

// What nvcc makes visible without being asked.
#include <assert.h>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <new>
#include <stdio.h>
#include <stdlib.h>
#include <utility>

#include "heddle/atomics.h"
#include "heddle/cxx_library.h"
#include "heddle/float_intrinsics.h"
#include "heddle/integer_intrinsics.h"
#include "heddle/math.h"
#include "heddle/memory.h"
#include "heddle/simd_intrinsics.h"
#include "heddle/threads.h"
#endif

#include "heddle/runtime_templates.h"

#ifdef __CUDACC_RDC__
// Clang wants these for a launch in any function that could run on the device,
// such as a lambda. They have no definition, so no kernel may reach one.
extern "C" __device__ void *cudaGetParameterBuffer(size_t __alignment,
                                                   size_t __size);
extern "C" __device__ cudaError_t cudaLaunchDevice(void *__kernel,
                                                   void *__parameters,
                                                   dim3 __grid, dim3 __block,
                                                   unsigned __sharedBytes = 0,
                                                   cudaStream_t __stream = 0);
#endif

#endif // HEDDLE_CLANG_HEADERS_CUDA_RUNTIME_H
