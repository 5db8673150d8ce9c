//===- host_defines.h - CUDA's qualifiers ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// They vanish under a host compiler, which may include the CUDA headers too.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_HOST_DEFINES_H
#define HEDDLE_CLANG_HEADERS_HOST_DEFINES_H

#ifdef __CUDA__
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((heddle_managed))
#define __grid_constant__ __attribute__((grid_constant))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#else
#ifndef __host__
#define __host__
#endif
#ifndef __device__
#define __device__
#endif
#define __global__
#define __shared__
#define __constant__
#define __managed__
#define __grid_constant__
#define __launch_bounds__(...)
#endif

#define __align__(n) __attribute__((aligned(n)))
#define __builtin_align__(n) __align__(n)
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __inline_hint__
#define __nv_pure__ __attribute__((pure))
#define __maxnreg__(n)
#define __device_builtin__
#define __cudart_builtin__

#ifndef CUDARTAPI
#define CUDARTAPI
#endif

// Heddle's thin wrappers, which a debugger steps over.
#ifdef __clang__
#define __HEDDLE_INLINE __inline__ __attribute__((always_inline, nodebug))
#else
#define __HEDDLE_INLINE __inline__
#endif
#define __HEDDLE_DEVICE __device__ __HEDDLE_INLINE
#define __HEDDLE_HOST_DEVICE __host__ __device__ __HEDDLE_INLINE

// Makes a function give way to a program's own function of the same signature.
#define __HEDDLE_YIELDING template <decltype(nullptr) = nullptr>

#endif // HEDDLE_CLANG_HEADERS_HOST_DEFINES_H
