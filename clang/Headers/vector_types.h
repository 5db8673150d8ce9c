//===- vector_types.h - CUDA's vector types and dim3 ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_VECTOR_TYPES_H
#define HEDDLE_CLANG_HEADERS_VECTOR_TYPES_H

#define __VECTOR_TYPES_H__

#include "host_defines.h"

/// Calls X with the name and element type of each family of vector types.
#define __HEDDLE_VECTOR_FAMILIES(X)                                            \
  X(char, signed char)                                                         \
  X(uchar, unsigned char)                                                      \
  X(short, short)                                                              \
  X(ushort, unsigned short)                                                    \
  X(int, int)                                                                  \
  X(uint, unsigned)                                                            \
  X(long, long)                                                                \
  X(ulong, unsigned long)                                                      \
  X(longlong, long long)                                                       \
  X(ulonglong, unsigned long long)                                             \
  X(float, float)                                                              \
  X(double, double)

#define __HEDDLE_DEFINE(name, T)                                               \
  typedef struct name##1 { T x; }                                              \
  name##1;                                                                     \
  typedef struct __align__(2 * sizeof(T)) name##2 { T x, y; }                  \
  name##2;                                                                     \
  typedef struct name##3 { T x, y, z; }                                        \
  name##3;                                                                     \
  typedef struct __align__(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 {       \
    T x, y, z, w;                                                              \
  }                                                                            \
  name##4;
__HEDDLE_VECTOR_FAMILIES(__HEDDLE_DEFINE)
#undef __HEDDLE_DEFINE

typedef struct dim3 {
  unsigned x, y, z;
#ifdef __cplusplus
  __HEDDLE_HOST_DEVICE constexpr dim3(unsigned __x = 1, unsigned __y = 1,
                                      unsigned __z = 1)
      : x(__x), y(__y), z(__z) {}
  __HEDDLE_HOST_DEVICE constexpr dim3(uint3 __v)
      : x(__v.x), y(__v.y), z(__v.z) {}
  __HEDDLE_HOST_DEVICE constexpr operator uint3() const { return {x, y, z}; }
#endif
} dim3;

#endif // HEDDLE_CLANG_HEADERS_VECTOR_TYPES_H
