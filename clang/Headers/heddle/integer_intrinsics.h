//===- integer_intrinsics.h - Integer intrinsics --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_HEDDLE_INTEGER_INTRINSICS_H
#define HEDDLE_CLANG_HEADERS_HEDDLE_INTEGER_INTRINSICS_H

#include "../vector_types.h"
#include "operations.h"

//===----------------------------------------------------------------------===//
// Bits and bytes
//===----------------------------------------------------------------------===//

__HEDDLE_DEVICE int __popc(unsigned __x) { return __builtin_popcount(__x); }
__HEDDLE_DEVICE int __popcll(unsigned long long __x) {
  return __builtin_popcountll(__x);
}
__HEDDLE_DEVICE int __clz(int __x) { return __builtin_clzg((unsigned)__x, 32); }
__HEDDLE_DEVICE int __clzll(long long __x) {
  return __builtin_clzg((unsigned long long)__x, 64);
}
__HEDDLE_DEVICE int __ffs(int __x) { return __builtin_ffs(__x); }
__HEDDLE_DEVICE int __ffsll(long long __x) { return __builtin_ffsll(__x); }
__HEDDLE_DEVICE unsigned __brev(unsigned __x) {
  return __builtin_bitreverse32(__x);
}
__HEDDLE_DEVICE unsigned long long __brevll(unsigned long long __x) {
  return __builtin_bitreverse64(__x);
}

/// The position of the \p __offset-th set bit, counting from bit \p __base.
__device__ inline unsigned __fns(unsigned __mask, unsigned __base,
                                 int __offset) {
  if (__offset == 0)
    return __mask >> __base & 1 ? __base : ~0u;
  int __step = __offset > 0 ? 1 : -1;
  for (unsigned __bit = __base; __bit < 32; __bit += __step)
    if (__mask >> __bit & 1 && (__offset -= __step) == 0)
      return __bit;
  return ~0u;
}

__HEDDLE_DEVICE unsigned __byte_perm(unsigned __low, unsigned __high,
                                     unsigned __selector) {
  return __HEDDLE_OP(permute_bytes)(__low, __high, __selector & 0x7777);
}

__HEDDLE_HOST_DEVICE unsigned short __nv_bswap16(unsigned short __x) {
  return __builtin_bswap16(__x);
}
__HEDDLE_HOST_DEVICE unsigned __nv_bswap32(unsigned __x) {
  return __builtin_bswap32(__x);
}
__HEDDLE_HOST_DEVICE unsigned long long __nv_bswap64(unsigned long long __x) {
  return __builtin_bswap64(__x);
}

__HEDDLE_DEVICE unsigned __funnelshift_l(unsigned __low, unsigned __high,
                                         unsigned __shift) {
  return __builtin_elementwise_fshl(__high, __low, __shift);
}
__HEDDLE_DEVICE unsigned __funnelshift_r(unsigned __low, unsigned __high,
                                         unsigned __shift) {
  return __builtin_elementwise_fshr(__high, __low, __shift);
}
__HEDDLE_DEVICE unsigned __funnelshift_lc(unsigned __low, unsigned __high,
                                          unsigned __shift) {
  return __shift < 32 ? __funnelshift_l(__low, __high, __shift) : __low;
}
__HEDDLE_DEVICE unsigned __funnelshift_rc(unsigned __low, unsigned __high,
                                          unsigned __shift) {
  return __shift < 32 ? __funnelshift_r(__low, __high, __shift) : __high;
}

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

__HEDDLE_DEVICE unsigned __umul24(unsigned __x, unsigned __y) {
  return (__x & 0xffffff) * (__y & 0xffffff);
}
__HEDDLE_DEVICE int __mul24(int __x, int __y) {
  return unsigned(int(unsigned(__x) << 8) >> 8) *
         (int(unsigned(__y) << 8) >> 8);
}

__HEDDLE_DEVICE int __mulhi(int __x, int __y) {
  return (long long)__x * __y >> 32;
}
__HEDDLE_DEVICE unsigned __umulhi(unsigned __x, unsigned __y) {
  return (unsigned long long)__x * __y >> 32;
}
__HEDDLE_DEVICE unsigned long long __umul64hi(unsigned long long __x,
                                              unsigned long long __y) {
  return __HEDDLE_OP(umulhi_i64)(__x, __y);
}
__HEDDLE_DEVICE long long __mul64hi(long long __x, long long __y) {
  return __umul64hi(__x, __y) - (__x < 0 ? __y : 0) - (__y < 0 ? __x : 0);
}

#define __HEDDLE_DEFINE(u, T)                                                  \
  __HEDDLE_DEVICE T __##u##hadd(T __x, T __y) {                                \
    return (__x & __y) + ((__x ^ __y) >> 1);                                   \
  }                                                                            \
  __HEDDLE_DEVICE T __##u##rhadd(T __x, T __y) {                               \
    return (__x | __y) - ((__x ^ __y) >> 1);                                   \
  }                                                                            \
  __HEDDLE_DEVICE unsigned __##u##sad(T __x, T __y, unsigned __sum) {          \
    return __sum + (__x < __y ? unsigned(__y) - __x : unsigned(__x) - __y);    \
  }
__HEDDLE_DEFINE(, int)
__HEDDLE_DEFINE(u, unsigned)
#undef __HEDDLE_DEFINE

//===----------------------------------------------------------------------===//
// Dot products
//===----------------------------------------------------------------------===//

#define __HEDDLE_DP2A(name, T, Shorts, Bytes, first, second)                   \
  __HEDDLE_DEVICE T name(Shorts __a, Bytes __b, T __sum) {                     \
    return unsigned(__sum) + __a.x * __b.first + __a.y * __b.second;           \
  }                                                                            \
  __HEDDLE_DEVICE T name(T __a, T __b, T __sum) {                              \
    return name(__builtin_bit_cast(Shorts, __a),                               \
                __builtin_bit_cast(Bytes, __b), __sum);                        \
  }
#define __HEDDLE_DEFINE(T, Shorts, Bytes, is_signed)                           \
  __HEDDLE_DP2A(__dp2a_lo, T, Shorts, Bytes, x, y)                             \
  __HEDDLE_DP2A(__dp2a_hi, T, Shorts, Bytes, z, w)                             \
  __HEDDLE_YIELDING __HEDDLE_DEVICE T __dp4a(T __a, T __b, T __sum) {          \
    return __HEDDLE_OP(dot4)(__a, __b, __sum, is_signed, is_signed);           \
  }                                                                            \
  __HEDDLE_YIELDING __HEDDLE_DEVICE T __dp4a(Bytes __a, Bytes __b, T __sum) {  \
    return __dp4a(__builtin_bit_cast(T, __a), __builtin_bit_cast(T, __b),      \
                  __sum);                                                      \
  }
__HEDDLE_DEFINE(int, short2, char4, true)
__HEDDLE_DEFINE(unsigned, ushort2, uchar4, false)
#undef __HEDDLE_DEFINE
#undef __HEDDLE_DP2A

#endif // HEDDLE_CLANG_HEADERS_HEDDLE_INTEGER_INTRINSICS_H
