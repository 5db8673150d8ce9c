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

//===----------------------------------------------------------------------===//
// Atomics with an order and a scope
//===----------------------------------------------------------------------===//

enum {
  __NV_ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST
};

enum {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};

// The operations have no consume order and no cluster scope: the next stronger
// one stands in.
#define __HEDDLE_MODEL                                                         \
  __order - (__order > __NV_ATOMIC_CONSUME),                                   \
      __scope - (__scope > __NV_THREAD_SCOPE_CLUSTER)
#define __HEDDLE_PARAMETERS int __order, int __scope = __NV_THREAD_SCOPE_SYSTEM
#define __HEDDLE_FUNCTION template <class _Tp> __HEDDLE_DEVICE
#define __HEDDLE_BY_SIZE(name, ...)                                            \
  (sizeof(_Tp) == 1   ? __HEDDLE_OP(atomic_##name##_i8)(__VA_ARGS__)           \
   : sizeof(_Tp) == 2 ? __HEDDLE_OP(atomic_##name##_i16)(__VA_ARGS__)          \
   : sizeof(_Tp) == 4 ? __HEDDLE_OP(atomic_##name##_i32)(__VA_ARGS__)          \
                      : __HEDDLE_OP(atomic_##name##_i64)(__VA_ARGS__))
#define __HEDDLE_BITS(x) __builtin_bit_cast(__heddle::__bits_of<_Tp>, x)
#define __HEDDLE_VALUE(x) __builtin_bit_cast(_Tp, (__heddle::__bits_of<_Tp>)x)
#define __HEDDLE_ON_BITS(name)                                                 \
  __HEDDLE_VALUE(__HEDDLE_BY_SIZE(name, (void *)__p, __HEDDLE_BITS(__value),   \
                                  __HEDDLE_MODEL))

namespace __heddle {

template <class _Tp> struct __atomic_bits {
  static_assert(sizeof(_Tp) <= 8 && !(sizeof(_Tp) & (sizeof(_Tp) - 1)),
                "an atomic object must have 1, 2, 4 or 8 bytes");
  typedef unsigned _BitInt(8 * sizeof(_Tp)) type;
};
template <class _Tp> using __bits_of = typename __atomic_bits<_Tp>::type;

} // namespace __heddle

__HEDDLE_DEVICE void __nv_atomic_thread_fence(__HEDDLE_PARAMETERS) {
  if (__order != __NV_ATOMIC_RELAXED)
    __HEDDLE_OP(fence)(__HEDDLE_MODEL);
}

__HEDDLE_FUNCTION _Tp __nv_atomic_load_n(const volatile _Tp *__p,
                                         __HEDDLE_PARAMETERS) {
  return __HEDDLE_VALUE(__HEDDLE_BY_SIZE(load, (void *)__p, __HEDDLE_MODEL));
}
__HEDDLE_FUNCTION void __nv_atomic_store_n(volatile _Tp *__p,
                                           __heddle::__given<_Tp> __value,
                                           __HEDDLE_PARAMETERS) {
  __HEDDLE_BY_SIZE(store, (void *)__p, __HEDDLE_BITS(__value), __HEDDLE_MODEL);
}
__HEDDLE_FUNCTION _Tp __nv_atomic_exchange_n(volatile _Tp *__p,
                                             __heddle::__given<_Tp> __value,
                                             __HEDDLE_PARAMETERS) {
  return __HEDDLE_ON_BITS(exchange);
}
__HEDDLE_FUNCTION bool
__nv_atomic_compare_exchange_n(volatile _Tp *__p, _Tp *__expected,
                               __heddle::__given<_Tp> __value, bool __is_weak,
                               int __order, int __failure_order,
                               int __scope = __NV_THREAD_SCOPE_SYSTEM) {
  if (__failure_order != __NV_ATOMIC_RELAXED && __failure_order != __order &&
      __order != __NV_ATOMIC_ACQ_REL)
    __order = __NV_ATOMIC_SEQ_CST;
  auto __wanted = __HEDDLE_BITS(*__expected);
  auto __old = __HEDDLE_BY_SIZE(compare_exchange, (void *)__p, __wanted,
                                __HEDDLE_BITS(__value), __HEDDLE_MODEL);
  *__expected = __HEDDLE_VALUE(__old);
  return __old == __wanted;
}

// The same, with values passed through pointers.
__HEDDLE_FUNCTION void __nv_atomic_load(const volatile _Tp *__p, _Tp *__result,
                                        __HEDDLE_PARAMETERS) {
  *__result = __nv_atomic_load_n(__p, __order, __scope);
}
__HEDDLE_FUNCTION void __nv_atomic_store(volatile _Tp *__p, const _Tp *__value,
                                         __HEDDLE_PARAMETERS) {
  __nv_atomic_store_n(__p, *__value, __order, __scope);
}
__HEDDLE_FUNCTION void __nv_atomic_exchange(volatile _Tp *__p,
                                            const _Tp *__value, _Tp *__result,
                                            __HEDDLE_PARAMETERS) {
  *__result = __nv_atomic_exchange_n(__p, *__value, __order, __scope);
}
__HEDDLE_FUNCTION bool __nv_atomic_compare_exchange(
    volatile _Tp *__p, _Tp *__expected, const _Tp *__value, bool __is_weak,
    int __order, int __failure_order, int __scope = __NV_THREAD_SCOPE_SYSTEM) {
  return __nv_atomic_compare_exchange_n(__p, __expected, *__value, __is_weak,
                                        __order, __failure_order, __scope);
}

#define __HEDDLE_DEFINE(name, ...)                                             \
  __HEDDLE_FUNCTION _Tp __nv_atomic_fetch_##name(                              \
      volatile _Tp *__p, __heddle::__given<_Tp> __value,                       \
      __HEDDLE_PARAMETERS) {                                                   \
    return __VA_ARGS__;                                                        \
  }                                                                            \
  __HEDDLE_FUNCTION void __nv_atomic_##name(volatile _Tp *__p,                 \
                                            __heddle::__given<_Tp> __value,    \
                                            __HEDDLE_PARAMETERS) {             \
    __nv_atomic_fetch_##name(__p, __value, __order, __scope);                  \
  }
#define __HEDDLE_NUMERIC(name, floating, sign, if_signed, if_unsigned)         \
  __HEDDLE_DEFINE(name, __is_same(_Tp, float)                                  \
                            ? _Tp(__HEDDLE_OP(atomic_##floating##_f32)(        \
                                  (void *)__p, sign __value, __HEDDLE_MODEL))  \
                        : __is_same(_Tp, double)                               \
                            ? _Tp(__HEDDLE_OP(atomic_##floating##_f64)(        \
                                  (void *)__p, sign __value, __HEDDLE_MODEL))  \
                        : _Tp(-1) < 0 ? __HEDDLE_ON_BITS(if_signed)            \
                                      : __HEDDLE_ON_BITS(if_unsigned))
__HEDDLE_NUMERIC(add, fadd, +, add, add)
__HEDDLE_NUMERIC(sub, fadd, -, sub, sub)
__HEDDLE_NUMERIC(min, fmin, +, smin, umin)
__HEDDLE_NUMERIC(max, fmax, +, smax, umax)
__HEDDLE_DEFINE(and, __HEDDLE_ON_BITS(and))
__HEDDLE_DEFINE(or, __HEDDLE_ON_BITS(or))
__HEDDLE_DEFINE(xor, __HEDDLE_ON_BITS(xor))
#undef __HEDDLE_NUMERIC
#undef __HEDDLE_DEFINE
#undef __HEDDLE_ON_BITS
#undef __HEDDLE_VALUE
#undef __HEDDLE_BITS
#undef __HEDDLE_BY_SIZE
#undef __HEDDLE_FUNCTION
#undef __HEDDLE_PARAMETERS
#undef __HEDDLE_MODEL

#endif // HEDDLE_CLANG_HEADERS_HEDDLE_ATOMICS_H
