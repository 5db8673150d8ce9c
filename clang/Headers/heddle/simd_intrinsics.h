//===- simd_intrinsics.h - Intrinsics on packed bytes and shorts ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_HEDDLE_SIMD_INTRINSICS_H
#define HEDDLE_CLANG_HEADERS_HEDDLE_SIMD_INTRINSICS_H

#include "../host_defines.h"

namespace __heddle {

// Named for their signedness and their number of elements.
typedef short __s2 __attribute__((vector_size(4)));
typedef unsigned short __u2 __attribute__((vector_size(4)));
typedef signed char __s4 __attribute__((vector_size(4)));
typedef unsigned char __u4 __attribute__((vector_size(4)));

} // namespace __heddle

#define __HEDDLE_MAX __builtin_elementwise_max
#define __HEDDLE_MIN __builtin_elementwise_min

// Defines a function of two words as an expression in the vectors __a and __b.
#define __HEDDLE_BINARY(name, V, ...)                                          \
  __HEDDLE_DEVICE unsigned name(unsigned __x, unsigned __y) {                  \
    __heddle::__##V __a = (__heddle::__##V)__x, __b = (__heddle::__##V)__y;    \
    return (unsigned)(__VA_ARGS__);                                            \
  }
#define __HEDDLE_COMPARISON(name, V, op)                                       \
  __HEDDLE_BINARY(__vcmp##name, V, __a op __b)                                 \
  __HEDDLE_BINARY(__vset##name, V, (__a op __b) & 1)

__HEDDLE_BINARY(__vadd2, u2, __a + __b)
__HEDDLE_BINARY(__vsub2, u2, __a - __b)
__HEDDLE_COMPARISON(eq2, u2, ==)
__HEDDLE_COMPARISON(ne2, u2, !=)

// GPUs have no arithmetic on packed bytes. These work on the whole word, with
// the top bit of each byte set aside to stop carries.
__HEDDLE_DEVICE unsigned __vadd4(unsigned __x, unsigned __y) {
  return ((__x & 0x7f7f7f7f) + (__y & 0x7f7f7f7f)) ^ ((__x ^ __y) & 0x80808080);
}
__HEDDLE_DEVICE unsigned __vsub4(unsigned __x, unsigned __y) {
  return ((__x | 0x80808080) - (__y & 0x7f7f7f7f)) ^
         (~(__x ^ __y) & 0x80808080);
}
__HEDDLE_DEVICE unsigned __vsetne4(unsigned __x, unsigned __y) {
  __x ^= __y;
  return (((__x & 0x7f7f7f7f) + 0x7f7f7f7f) | __x) >> 7 & 0x01010101;
}
__HEDDLE_DEVICE unsigned __vseteq4(unsigned __x, unsigned __y) {
  return __vsetne4(__x, __y) ^ 0x01010101;
}
__HEDDLE_DEVICE unsigned __vcmpne4(unsigned __x, unsigned __y) {
  return __vsetne4(__x, __y) * 0xff;
}
__HEDDLE_DEVICE unsigned __vcmpeq4(unsigned __x, unsigned __y) {
  return ~__vcmpne4(__x, __y);
}

// The functions that come signed and unsigned.
#define __HEDDLE_ORDERED(V, n)                                                 \
  __HEDDLE_COMPARISON(ge##V, V, >=)                                            \
  __HEDDLE_COMPARISON(gt##V, V, >)                                             \
  __HEDDLE_COMPARISON(le##V, V, <=)                                            \
  __HEDDLE_COMPARISON(lt##V, V, <)                                             \
  __HEDDLE_BINARY(__vmax##V, V, __HEDDLE_MAX(__a, __b))                        \
  __HEDDLE_BINARY(__vmin##V, V, __HEDDLE_MIN(__a, __b))                        \
  __HEDDLE_DEVICE unsigned __vabsdiff##V(unsigned __x, unsigned __y) {         \
    return __vsub##n(__vmax##V(__x, __y), __vmin##V(__x, __y));                \
  }                                                                            \
  __HEDDLE_DEVICE unsigned __vsad##V(unsigned __x, unsigned __y) {             \
    __heddle::__##V __a = (__heddle::__##V)__x, __b = (__heddle::__##V)__y;    \
    unsigned __sum = 0;                                                        \
    for (unsigned __i = 0; __i < n; ++__i)                                     \
      __sum += __builtin_abs(__a[__i] - __b[__i]);                             \
    return __sum;                                                              \
  }

#define __HEDDLE_DEFINE(n)                                                     \
  __HEDDLE_ORDERED(s##n, n)                                                    \
  __HEDDLE_ORDERED(u##n, n)                                                    \
  __HEDDLE_BINARY(__vaddss##n, s##n, __builtin_elementwise_add_sat(__a, __b))  \
  __HEDDLE_BINARY(__vaddus##n, u##n, __builtin_elementwise_add_sat(__a, __b))  \
  __HEDDLE_BINARY(__vsubss##n, s##n, __builtin_elementwise_sub_sat(__a, __b))  \
  __HEDDLE_BINARY(__vsubus##n, u##n, __builtin_elementwise_sub_sat(__a, __b))  \
  __HEDDLE_BINARY(__vhaddu##n, u##n, (__a & __b) + ((__a ^ __b) >> 1))         \
  __HEDDLE_BINARY(__vavgu##n, u##n, (__a | __b) - ((__a ^ __b) >> 1))          \
  /* Halves round away from zero. */                                           \
  __HEDDLE_BINARY(                                                             \
      __vavgs##n, s##n,                                                        \
      (__a & __b) + ((__a ^ __b) >> 1) +                                       \
          ((__a ^ __b) & 1 & ((__a & __b) + ((__a ^ __b) >> 1) >= 0)))         \
  __HEDDLE_DEVICE unsigned __vneg##n(unsigned __x) {                           \
    return __vsub##n(0, __x);                                                  \
  }                                                                            \
  __HEDDLE_DEVICE unsigned __vnegss##n(unsigned __x) {                         \
    return __vsubss##n(0, __x);                                                \
  }                                                                            \
  __HEDDLE_DEVICE unsigned __vabs##n(unsigned __x) {                           \
    return __vmaxs##n(__x, __vneg##n(__x));                                    \
  }                                                                            \
  __HEDDLE_DEVICE unsigned __vabsss##n(unsigned __x) {                         \
    return __vmaxs##n(__x, __vnegss##n(__x));                                  \
  }
__HEDDLE_DEFINE(2)
__HEDDLE_DEFINE(4)
#undef __HEDDLE_DEFINE
#undef __HEDDLE_ORDERED
#undef __HEDDLE_COMPARISON
#undef __HEDDLE_BINARY

//===----------------------------------------------------------------------===//
// Dynamic programming, also on the host
//===----------------------------------------------------------------------===//

// T is the operands' type, V what they are compared as, U what they add as.
#define __HEDDLE_THREE_WAY(op, OP, name, T, V, U)                              \
  __HEDDLE_HOST_DEVICE T __vi##op##3_##name(T __a, T __b, T __c) {             \
    return (T)OP(OP((V)__a, (V)__b), (V)__c);                                  \
  }                                                                            \
  __HEDDLE_HOST_DEVICE T __viadd##op##_##name(T __a, T __b, T __c) {           \
    return (T)OP((V)((U)__a + (U)__b), (V)__c);                                \
  }
#define __HEDDLE_RELU(op, name, T)                                             \
  __HEDDLE_HOST_DEVICE T __vi##op##3_##name##_relu(T __a, T __b, T __c) {      \
    return __vimax3_##name(__vi##op##3_##name(__a, __b, __c), 0, 0);           \
  }                                                                            \
  __HEDDLE_HOST_DEVICE T __viadd##op##_##name##_relu(T __a, T __b, T __c) {    \
    return __vimax3_##name(__viadd##op##_##name(__a, __b, __c), 0, 0);         \
  }                                                                            \
  __HEDDLE_HOST_DEVICE T __vi##op##_##name##_relu(T __a, T __b) {              \
    return __vi##op##3_##name##_relu(__a, __b, __b);                           \
  }
// These also tell whether the first operand was chosen.
#define __HEDDLE_TELLING(op, sign, T)                                          \
  __HEDDLE_HOST_DEVICE T __vib##op##_##sign##32(T __a, T __b, bool *__first) { \
    T __result = __vi##op##3_##sign##32(__a, __b, __b);                        \
    *__first = __result == __a;                                                \
    return __result;                                                           \
  }                                                                            \
  __HEDDLE_HOST_DEVICE unsigned __vib##op##_##sign##16x2(                      \
      unsigned __a, unsigned __b, bool *__high, bool *__low) {                 \
    unsigned __result = __vi##op##3_##sign##16x2(__a, __b, __b);               \
    *__high = (__result ^ __a) >> 16 == 0;                                     \
    *__low = (__result ^ __a) << 16 == 0;                                      \
    return __result;                                                           \
  }
#define __HEDDLE_DEFINE(op, OP)                                                \
  __HEDDLE_THREE_WAY(op, OP, s32, int, int, unsigned)                          \
  __HEDDLE_THREE_WAY(op, OP, u32, unsigned, unsigned, unsigned)                \
  __HEDDLE_THREE_WAY(op, OP, s16x2, unsigned, __heddle::__s2, __heddle::__u2)  \
  __HEDDLE_THREE_WAY(op, OP, u16x2, unsigned, __heddle::__u2, __heddle::__u2)  \
  __HEDDLE_RELU(op, s32, int)                                                  \
  __HEDDLE_RELU(op, s16x2, unsigned)                                           \
  __HEDDLE_TELLING(op, s, int)                                                 \
  __HEDDLE_TELLING(op, u, unsigned)
__HEDDLE_DEFINE(max, __HEDDLE_MAX)
__HEDDLE_DEFINE(min, __HEDDLE_MIN)
#undef __HEDDLE_DEFINE
#undef __HEDDLE_TELLING
#undef __HEDDLE_RELU
#undef __HEDDLE_THREE_WAY
#undef __HEDDLE_MIN
#undef __HEDDLE_MAX

#endif // HEDDLE_CLANG_HEADERS_HEDDLE_SIMD_INTRINSICS_H
