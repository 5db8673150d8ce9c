//===- atomics.h - Atomic functions and fences ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_HEDDLE_ATOMICS_H
#define HEDDLE_CLANG_HEADERS_HEDDLE_ATOMICS_H

#include "operations.h"

#define __HEDDLE_DEFINE(name, scope)                                           \
  __HEDDLE_DEVICE void name() {                                                \
    __HEDDLE_OP(fence)(::heddle::ops::Sequential, ::heddle::ops::scope);       \
  }
__HEDDLE_DEFINE(__threadfence_block, BlockScope)
__HEDDLE_DEFINE(__threadfence, DeviceScope)
__HEDDLE_DEFINE(__threadfence_system, SystemScope)
#undef __HEDDLE_DEFINE

#define __HEDDLE_UPDATE(name, T, operation, scope)                             \
  __HEDDLE_YIELDING __HEDDLE_DEVICE T name(T *__p, T __value) {                \
    return __HEDDLE_OP(atomic_##operation)(                                    \
        __p, __value, ::heddle::ops::Relaxed, ::heddle::ops::scope);           \
  }
#define __HEDDLE_CAS(name, T, type, scope)                                     \
  __HEDDLE_YIELDING __HEDDLE_DEVICE T name(T *__p, T __expected, T __value) {  \
    return __HEDDLE_OP(atomic_compare_exchange_##type)(                        \
        __p, __expected, __value, ::heddle::ops::Relaxed,                      \
        ::heddle::ops::scope);                                                 \
  }
#define __HEDDLE_BITWISE(tag, T, type, sign, scope)                            \
  __HEDDLE_UPDATE(atomicMin##tag, T, sign##min_##type, scope)                  \
  __HEDDLE_UPDATE(atomicMax##tag, T, sign##max_##type, scope)                  \
  __HEDDLE_UPDATE(atomicAnd##tag, T, and_##type, scope)                        \
  __HEDDLE_UPDATE(atomicOr##tag, T, or_##type, scope)                          \
  __HEDDLE_UPDATE(atomicXor##tag, T, xor_##type, scope)
#define __HEDDLE_INTEGER(tag, T, type, sign, scope)                            \
  __HEDDLE_BITWISE(tag, T, type, sign, scope)                                  \
  __HEDDLE_UPDATE(atomicAdd##tag, T, add_##type, scope)                        \
  __HEDDLE_UPDATE(atomicSub##tag, T, sub_##type, scope)                        \
  __HEDDLE_UPDATE(atomicExch##tag, T, exchange_##type, scope)                  \
  __HEDDLE_CAS(atomicCAS##tag, T, type, scope)
#define __HEDDLE_DEFINE(tag, scope)                                            \
  __HEDDLE_INTEGER(tag, int, i32, s, scope)                                    \
  __HEDDLE_INTEGER(tag, unsigned, i32, u, scope)                               \
  __HEDDLE_INTEGER(tag, unsigned long long, i64, u, scope)                     \
  __HEDDLE_BITWISE(tag, long long, i64, s, scope)                              \
  __HEDDLE_CAS(atomicCAS##tag, unsigned short, i16, scope)                     \
  __HEDDLE_UPDATE(atomicInc##tag, unsigned, increment_i32, scope)              \
  __HEDDLE_UPDATE(atomicDec##tag, unsigned, decrement_i32, scope)              \
  __HEDDLE_UPDATE(atomicAdd##tag, float, fadd_f32, scope)                      \
  __HEDDLE_UPDATE(atomicAdd##tag, double, fadd_f64, scope)                     \
  __HEDDLE_YIELDING __HEDDLE_DEVICE float atomicExch##tag(float *__p,          \
                                                          float __value) {     \
    return __builtin_bit_cast(                                                 \
        float, atomicExch##tag((int *)__p, __builtin_bit_cast(int, __value))); \
  }
__HEDDLE_DEFINE(_block, BlockScope)
__HEDDLE_DEFINE(, DeviceScope)
__HEDDLE_DEFINE(_system, SystemScope)
#undef __HEDDLE_DEFINE
#undef __HEDDLE_INTEGER
#undef __HEDDLE_BITWISE
#undef __HEDDLE_CAS
#undef __HEDDLE_UPDATE

#endif // HEDDLE_CLANG_HEADERS_HEDDLE_ATOMICS_H
