//===- vector_functions.h - Constructors of the vector types --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_VECTOR_FUNCTIONS_H
#define HEDDLE_CLANG_HEADERS_VECTOR_FUNCTIONS_H

#define __VECTOR_FUNCTIONS_H__

#include "vector_types.h"

#define __HEDDLE_MAKE(type, parameters, ...)                                   \
  static __HEDDLE_HOST_DEVICE type make_##type parameters {                    \
    type __v = {__VA_ARGS__};                                                  \
    return __v;                                                                \
  }
#define __HEDDLE_DEFINE(name, T)                                               \
  __HEDDLE_MAKE(name##1, (T __x), __x)                                         \
  __HEDDLE_MAKE(name##2, (T __x, T __y), __x, __y)                             \
  __HEDDLE_MAKE(name##3, (T __x, T __y, T __z), __x, __y, __z)                 \
  __HEDDLE_MAKE(name##4, (T __x, T __y, T __z, T __w), __x, __y, __z, __w)
__HEDDLE_VECTOR_FAMILIES(__HEDDLE_DEFINE)
#undef __HEDDLE_DEFINE
#undef __HEDDLE_MAKE

#endif // HEDDLE_CLANG_HEADERS_VECTOR_FUNCTIONS_H
