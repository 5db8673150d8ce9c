//===- tiny_floats.h - What the 8-bit and 4-bit floats share --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A `family` is fp8 or fp4, and `width` is its number of bits.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_HEDDLE_TINY_FLOATS_H
#define HEDDLE_CLANG_HEADERS_HEDDLE_TINY_FLOATS_H

#include "../cuda_bf16.h"

#include <type_traits>

#define __HEDDLE_TINY_ENCODER(name, family, width, encode, A, B, one, One,     \
                              two, Two, widen)                                 \
  __HEDDLE_HOST_DEVICE __nv_##family##_storage_t __nv_cvt_##one##_to_##name(   \
      One __x, A __a, B __b) {                                                 \
    return encode(widen(__x), __a, __b);                                       \
  }                                                                            \
  __HEDDLE_HOST_DEVICE __nv_##family##x2_storage_t                             \
  __nv_cvt_##two##_to_##name##x2(Two __x, A __a, B __b) {                      \
    return encode(widen(One{__x.x}), __a, __b) |                               \
           encode(widen(One{__x.y}), __a, __b) << width;                       \
  }
/// Defines the __nv_cvt functions that lead to a format, on a function `encode`
/// of a float or a double and of two options, whose types are A and B.
#define __HEDDLE_TINY_ENCODERS(...)                                            \
  __HEDDLE_TINY_ENCODER(__VA_ARGS__, double, double, double2, double2, )       \
  __HEDDLE_TINY_ENCODER(__VA_ARGS__, float, float, float2, float2, )           \
  __HEDDLE_TINY_ENCODER(__VA_ARGS__, halfraw, __half_raw, halfraw2,            \
                        __half2_raw, __half2float)                             \
  __HEDDLE_TINY_ENCODER(__VA_ARGS__, bfloat16raw, __nv_bfloat16_raw,           \
                        bfloat16raw2, __nv_bfloat162_raw, __bfloat162float)

namespace __heddle {

/// The same number, as a type that an encoder takes.
__HEDDLE_HOST_DEVICE double __plain(double __x) { return __x; }
__HEDDLE_HOST_DEVICE float __plain(float __x) { return __x; }
__HEDDLE_HOST_DEVICE float __plain(__half __x) { return __half2float(__x); }
__HEDDLE_HOST_DEVICE float __plain(__nv_bfloat16 __x) {
  return __bfloat162float(__x);
}
template <class _Int>
using __if_integer =
    typename std::enable_if<std::is_integral<_Int>::value>::type;
template <class _Int, class = __if_integer<_Int>>
__HEDDLE_HOST_DEVICE double __plain(_Int __x) {
  return __x;
}

} // namespace __heddle

/// Defines the classes of one, two and four numbers. `value` is the float that
/// __x stands for, and the options are those of `encode`.
#define __HEDDLE_TINY_TYPES(family, format, width, value, encode, ...)         \
  struct __nv_##family##_##format {                                            \
    __nv_##family##_storage_t __x;                                             \
                                                                               \
    __nv_##family##_##format() = default;                                      \
    template <class _Tp, class = decltype(__heddle::__plain(_Tp()))>           \
    __HEDDLE_HOST_DEVICE explicit __nv_##family##_##format(_Tp __a)            \
        : __x(encode(__heddle::__plain(__a), __VA_ARGS__)) {}                  \
    __HEDDLE_HOST_DEVICE explicit operator float() const { return value; }     \
    __HEDDLE_HOST_DEVICE explicit operator double() const { return value; }    \
    __HEDDLE_HOST_DEVICE explicit operator bool() const { return value != 0; } \
    __HEDDLE_HOST_DEVICE explicit operator __half() const {                    \
      return __float2half(value);                                              \
    }                                                                          \
    __HEDDLE_HOST_DEVICE explicit operator __nv_bfloat16() const {             \
      return __float2bfloat16(value);                                          \
    }                                                                          \
    template <class _Int, class = __heddle::__if_integer<_Int>>                \
    __HEDDLE_HOST_DEVICE explicit operator _Int() const {                      \
      return __heddle::__to_integer<_Int>(value);                              \
    }                                                                          \
  };                                                                           \
                                                                               \
  struct __nv_##family##x2_##format {                                          \
    __nv_##family##x2_storage_t __x;                                           \
                                                                               \
    __nv_##family##x2_##format() = default;                                    \
    template <class _Pair, class = decltype(__heddle::__plain(_Pair().y))>     \
    __HEDDLE_HOST_DEVICE explicit __nv_##family##x2_##format(_Pair __a)        \
        : __x(__nv_##family##_##format(__a.x).__x |                            \
              __nv_##family##_##format(__a.y).__x << width) {}                 \
    __HEDDLE_HOST_DEVICE explicit operator float2() const {                    \
      __nv_##family##_##format __low, __high;                                  \
      __low.__x = __x & ((1 << width) - 1);                                    \
      __high.__x = __x >> width;                                               \
      return {float(__low), float(__high)};                                    \
    }                                                                          \
    __HEDDLE_HOST_DEVICE explicit operator __half2() const {                   \
      return __float22half2_rn(float2(*this));                                 \
    }                                                                          \
    __HEDDLE_HOST_DEVICE explicit operator __nv_bfloat162() const {            \
      return __float22bfloat162_rn(float2(*this));                             \
    }                                                                          \
  };                                                                           \
                                                                               \
  struct __nv_##family##x4_##format {                                          \
    __nv_##family##x4_storage_t __x;                                           \
                                                                               \
    __nv_##family##x4_##format() = default;                                    \
    template <class _Pair>                                                     \
    __HEDDLE_HOST_DEVICE explicit __nv_##family##x4_##format(_Pair __low,      \
                                                             _Pair __high)     \
        : __x(__nv_##family##x2_##format(__low).__x |                          \
              unsigned(__nv_##family##x2_##format(__high).__x) << 2 * width) { \
    }                                                                          \
    __HEDDLE_HOST_DEVICE explicit __nv_##family##x4_##format(float4 __a)       \
        : __nv_##family##x4_                                                   \
          ##format(float2{__a.x, __a.y}, float2{__a.z, __a.w}) {}              \
    __HEDDLE_HOST_DEVICE explicit __nv_##family##x4_##format(double4 __a)      \
        : __nv_##family##x4_                                                   \
          ##format(double2{__a.x, __a.y}, double2{__a.z, __a.w}) {}            \
    __HEDDLE_HOST_DEVICE explicit operator float4() const {                    \
      __nv_##family##x2_##format __low, __high;                                \
      __low.__x = __x;                                                         \
      __high.__x = __x >> 2 * width;                                           \
      float2 __a = float2(__low), __b = float2(__high);                        \
      return {__a.x, __a.y, __b.x, __b.y};                                     \
    }                                                                          \
  };

#endif // HEDDLE_CLANG_HEADERS_HEDDLE_TINY_FLOATS_H
