//===- cuComplex.h - Complex numbers in the style of C --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_CUCOMPLEX_H
#define HEDDLE_CLANG_HEADERS_CUCOMPLEX_H

#define CU_COMPLEX_H_

#include "vector_functions.h"

#include <math.h>

typedef float2 cuFloatComplex;
typedef double2 cuDoubleComplex;
typedef cuFloatComplex cuComplex;

#define __HEDDLE_FUNCTION static __HEDDLE_HOST_DEVICE
#define __HEDDLE_DEFINE(C, T, f)                                               \
  __HEDDLE_FUNCTION C make_##C(T __x, T __y) { return make_##T##2(__x, __y); } \
  __HEDDLE_FUNCTION T cuCreal##f(C __a) { return __a.x; }                      \
  __HEDDLE_FUNCTION T cuCimag##f(C __a) { return __a.y; }                      \
  __HEDDLE_FUNCTION T cuCabs##f(C __a) { return hypot##f(__a.x, __a.y); }      \
  __HEDDLE_FUNCTION C cuConj##f(C __a) { return make_##C(__a.x, -__a.y); }     \
  __HEDDLE_FUNCTION C cuCadd##f(C __a, C __b) {                                \
    return make_##C(__a.x + __b.x, __a.y + __b.y);                             \
  }                                                                            \
  __HEDDLE_FUNCTION C cuCsub##f(C __a, C __b) {                                \
    return make_##C(__a.x - __b.x, __a.y - __b.y);                             \
  }                                                                            \
  __HEDDLE_FUNCTION C cuCmul##f(C __a, C __b) {                                \
    return make_##C(__a.x * __b.x - __a.y * __b.y,                             \
                    __a.x * __b.y + __a.y * __b.x);                            \
  }                                                                            \
  __HEDDLE_FUNCTION C cuCfma##f(C __a, C __b, C __c) {                         \
    return make_##C(__c.x + __a.x * __b.x - __a.y * __b.y,                     \
                    __c.y + __a.x * __b.y + __a.y * __b.x);                    \
  }                                                                            \
  /* Scaled, so that the squares neither overflow nor vanish. */               \
  __HEDDLE_FUNCTION C cuCdiv##f(C __a, C __b) {                                \
    T __scale = 1 / (fabs##f(__b.x) + fabs##f(__b.y));                         \
    C __c = make_##C(__b.x * __scale, -__b.y * __scale);                       \
    C __p = cuCmul##f(make_##C(__a.x * __scale, __a.y * __scale), __c);        \
    __scale = 1 / (__c.x * __c.x + __c.y * __c.y);                             \
    return make_##C(__p.x * __scale, __p.y * __scale);                         \
  }
__HEDDLE_DEFINE(cuFloatComplex, float, f)
__HEDDLE_DEFINE(cuDoubleComplex, double, )
#undef __HEDDLE_DEFINE

__HEDDLE_FUNCTION cuComplex make_cuComplex(float __x, float __y) {
  return make_float2(__x, __y);
}
__HEDDLE_FUNCTION cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex __a) {
  return make_double2(__a.x, __a.y);
}
__HEDDLE_FUNCTION cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex __a) {
  return make_float2((float)__a.x, (float)__a.y);
}
#undef __HEDDLE_FUNCTION

#endif // HEDDLE_CLANG_HEADERS_CUCOMPLEX_H
