//===- mma.h - Matrix products across a warp: nvcuda::wmma ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Fragments are arrays of the tiles that ABI/Operations/Matrix.def describes,
// so their elements lie where they do on NVIDIA's GPUs of compute capability 8.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_MMA_H
#define HEDDLE_CLANG_HEADERS_MMA_H

#include "cuda_bf16.h"

#ifdef __CUDA__

__HEDDLE_DEVICE float __float_to_tf32(float __x) {
  return __HEDDLE_OP(to_tf32_f32)(__x);
}

namespace nvcuda {
namespace wmma {

using ::__float_to_tf32;

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
} // namespace precision

namespace experimental {
namespace precision {
struct u4;
struct s4;
struct b1;
} // namespace precision
enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
} // namespace experimental

//===----------------------------------------------------------------------===//
// Fragments
//===----------------------------------------------------------------------===//

/// What the factors of a product are made of.
template <class _Tp> struct __factor;
#define __HEDDLE_DEFINE(T, Element, Storage, Sum, bits, operation, ...)        \
  template <> struct __factor<T> {                                             \
    using __element = Element;                                                 \
    using __storage = Storage;                                                 \
    using __sum = Sum;                                                         \
    static constexpr int __bits = bits;                                        \
    static __HEDDLE_DEVICE void __multiply(void *__c, void *__a, void *__b,    \
                                           int __m, int __n, int __k,          \
                                           bool __is_xor) {                    \
      __HEDDLE_OP(operation)(__c, __a, __b, __m, __n, __k, ##__VA_ARGS__);     \
    }                                                                          \
  };
// clang-format off
__HEDDLE_DEFINE(__half, __half, __half, float, 16, mma_f16)
__HEDDLE_DEFINE(__nv_bfloat16, __nv_bfloat16, __nv_bfloat16, float, 16, mma_bf16)
__HEDDLE_DEFINE(precision::tf32, float, float, float, 32, mma_tf32)
__HEDDLE_DEFINE(double, double, double, double, 64, mma_f64)
__HEDDLE_DEFINE(signed char, signed char, signed char, int, 8, mma_i8, true, true)
__HEDDLE_DEFINE(unsigned char, unsigned char, unsigned char, int, 8, mma_i8, false, false)
__HEDDLE_DEFINE(experimental::precision::s4, experimental::precision::s4, int, int, 4, mma_i4, true, true)
__HEDDLE_DEFINE(experimental::precision::u4, experimental::precision::u4, unsigned, int, 4, mma_i4, false, false)
__HEDDLE_DEFINE(experimental::precision::b1, experimental::precision::b1, unsigned, int, 1, mma_b1, __is_xor)
// clang-format on
#undef __HEDDLE_DEFINE

constexpr bool __is_shape(int __m, int __n, int __k, int __bits) {
  return __bits == 16 || __bits == 8
             ? __k == 16 && __m * __n == 256 && __m >= 8 && __n >= 8
         : __bits == 32
             ? __m == 16 && __n == 16 && __k == 8
             : __m == 8 && __n == 8 && __k == (__bits == 64 ? 4 : 128 / __bits);
}

/// The matrix a or b.
template <class _Use, int _Mm, int _Nn, int _Kk, class _Tp,
          class _Layout = void>
struct __align__(4) fragment {
  static constexpr int __bits = __factor<_Tp>::__bits;
  static_assert(__is_shape(_Mm, _Nn, _Kk, __bits),
                "no such shape exists for this type of fragment");
  static constexpr bool __is_a = __is_same(_Use, matrix_a);
  /// How many rows of a, or columns of b, there are.
  static constexpr int __lines = __is_a ? _Mm : _Nn;
  static constexpr int __register_bits = __bits == 64 ? 64 : 32;
  static constexpr int __depth = _Kk * __bits / (4 * __register_bits);
  static constexpr int __registers = __lines / 8 * __depth;

  using element_type = typename __factor<_Tp>::__element;
  using storage_element_type = typename __factor<_Tp>::__storage;
  // Halves are repeated to fill sixteen places.
  enum { num_elements = __is_same(_Tp, __half) ? 16 : __lines * _Kk / 32 };
  enum { num_storage_elements = __bits < 8 ? 1 : num_elements };
  storage_element_type x[num_storage_elements];
};

template <int _Mm, int _Nn, int _Kk, class _Tp>
struct __align__(4) fragment<accumulator, _Mm, _Nn, _Kk, _Tp> {
  using element_type = _Tp;
  using storage_element_type = _Tp;
  enum { num_elements = _Mm * _Nn / 32, num_storage_elements = num_elements };
  _Tp x[num_elements];

  /// Where the first lane's element \p __i lies in the matrix.
  static constexpr __HEDDLE_DEVICE int __row(int __i) {
    return __i / 2 % (_Mm / 8) * 8;
  }
  static constexpr __HEDDLE_DEVICE int __column(int __i) {
    return __i / 2 / (_Mm / 8) * 8 + __i % 2;
  }
};

#define __HEDDLE_SHAPE int _Mm, int _Nn, int _Kk
#define __HEDDLE_FRAGMENT(Use, ...) fragment<Use, _Mm, _Nn, _Kk, __VA_ARGS__>

template <class _Use, __HEDDLE_SHAPE, class _Tp, class _Layout>
__HEDDLE_DEVICE void fill_fragment(
    __HEDDLE_FRAGMENT(_Use, _Tp, _Layout) & __fragment,
    typename __HEDDLE_FRAGMENT(_Use, _Tp,
                               _Layout)::storage_element_type __value) {
#pragma unroll
  for (auto &__element : __fragment.x)
    __element = __value;
}

#define __HEDDLE_DEFINE(T, ones, lowest)                                       \
  template <class _Use, __HEDDLE_SHAPE, class _Layout>                         \
  __HEDDLE_DEVICE void fill_fragment(                                          \
      __HEDDLE_FRAGMENT(_Use, experimental::precision::T, _Layout) &           \
          __fragment,                                                          \
      unsigned __value) {                                                      \
    __fragment.x[0] = (__value & ones) * lowest;                               \
  }
__HEDDLE_DEFINE(s4, 15, 0x11111111)
__HEDDLE_DEFINE(u4, 15, 0x11111111)
__HEDDLE_DEFINE(b1, 1, 0xffffffff)
#undef __HEDDLE_DEFINE

//===----------------------------------------------------------------------===//
// Loads and stores
//===----------------------------------------------------------------------===//

// Each is one access by the whole warp, hence the barriers around it.

/// The operations that move \p _Bytes bytes.
template <int _Bytes> struct __access;
#define __HEDDLE_DEFINE(bytes, T, factor)                                      \
  template <> struct __access<bytes> {                                         \
    using __word = ::heddle::ops::T;                                           \
    static constexpr auto &__load_factor = __HEDDLE_OP(load_factor_##factor);  \
    static constexpr auto &__load_sum = __HEDDLE_OP(load_sum_##T);             \
    static constexpr auto &__store_sum = __HEDDLE_OP(store_sum_##T);           \
  };
__HEDDLE_DEFINE(2, i16, i32)
__HEDDLE_DEFINE(4, i32, i32)
__HEDDLE_DEFINE(8, i64, i64)
#undef __HEDDLE_DEFINE

template <class _Use, __HEDDLE_SHAPE, class _Tp, class _Layout>
__HEDDLE_DEVICE void load_matrix_sync(__HEDDLE_FRAGMENT(_Use, _Tp, _Layout) &
                                          __fragment,
                                      const void *__matrix, unsigned __stride) {
  using _Fragment = __HEDDLE_FRAGMENT(_Use, _Tp, _Layout);
  using _Access = __access<_Fragment::__register_bits / 8>;
  constexpr int __bits = _Fragment::__bits, __depth = _Fragment::__depth;
  constexpr bool __is_transposed =
      _Fragment::__is_a != __is_same(_Layout, row_major);
  static_assert(!__is_transposed || __bits >= 8,
                "a of sub-byte elements is row-major, and b column-major");
  // The tiles of a come in pairs, one above the other.
  constexpr int __pair = _Fragment::__is_a && _Mm > 8 ? 2 : 1;

  typename _Access::__word
      __words[sizeof(__fragment.x) * 8 / _Fragment::__register_bits];
  __syncwarp();
#pragma unroll
  for (int __i = 0; __i < int(sizeof(__words) / sizeof(*__words)); ++__i)
    __words[__i] =
        __i >= _Fragment::__registers
            ? __words[__i % _Fragment::__registers]
            : _Access::__load_factor(
                  const_cast<void *>(__matrix), size_t(__stride) * __bits / 8,
                  __i / (__pair * __depth) * __pair + __i % __pair,
                  __i / __pair % __depth, sizeof(*__fragment.x),
                  __is_transposed);
  __syncwarp();
  __builtin_memcpy((void *)__fragment.x, __words, sizeof(__words));
}

#define __HEDDLE_EACH_ELEMENT(...)                                             \
  using _Access = __access<sizeof(_Tp)>;                                       \
  typename _Access::__word __word;                                             \
  __syncwarp();                                                                \
  _Pragma("unroll") for (int __i = 0; __i < _Mm * _Nn / 32; ++__i) {           \
    __VA_ARGS__;                                                               \
  }                                                                            \
  __syncwarp()
#define __HEDDLE_PLACE                                                         \
  (void *)__matrix, size_t(__stride) * sizeof(_Tp), __fragment.__row(__i),     \
      __fragment.__column(__i), __layout != mem_row_major

template <__HEDDLE_SHAPE, class _Tp>
__HEDDLE_DEVICE void load_matrix_sync(__HEDDLE_FRAGMENT(accumulator, _Tp) &
                                          __fragment,
                                      const __heddle::__given<_Tp> *__matrix,
                                      unsigned __stride, layout_t __layout) {
  __HEDDLE_EACH_ELEMENT(
      __word = _Access::__load_sum(__HEDDLE_PLACE);
      __builtin_memcpy((void *)&__fragment.x[__i], &__word, sizeof(_Tp)));
}

template <__HEDDLE_SHAPE, class _Tp>
__HEDDLE_DEVICE void
store_matrix_sync(__heddle::__given<_Tp> *__matrix,
                  const __HEDDLE_FRAGMENT(accumulator, _Tp) & __fragment,
                  unsigned __stride, layout_t __layout) {
  __HEDDLE_EACH_ELEMENT(
      __builtin_memcpy(&__word, &__fragment.x[__i], sizeof(_Tp));
      _Access::__store_sum(__HEDDLE_PLACE, __word));
}

#undef __HEDDLE_PLACE
#undef __HEDDLE_EACH_ELEMENT

//===----------------------------------------------------------------------===//
// Products
//===----------------------------------------------------------------------===//

template <__HEDDLE_SHAPE, class _Tp, class _LayoutA, class _LayoutB>
__HEDDLE_DEVICE void
__accumulate(typename __factor<_Tp>::__sum *__sums,
             __HEDDLE_FRAGMENT(matrix_a, _Tp, _LayoutA) __a,
             __HEDDLE_FRAGMENT(matrix_b, _Tp, _LayoutB) __b,
             bool __is_xor = false) {
  constexpr int __m = _Mm > 8 ? 2 : 1, __n = _Nn > 8 ? 2 : 1;
  constexpr int __k = decltype(__a)::__depth;
  __factor<_Tp>::__multiply(__sums, __a.x, __b.x, __m, __n, __k, __is_xor);
  if (_Mm == 32 || _Nn == 32)
    __factor<_Tp>::__multiply(
        __sums + 4, (unsigned *)__a.x + (_Mm == 32) * 2 * __k,
        (unsigned *)__b.x + (_Nn == 32) * 2 * __k, __m, __n, __k, __is_xor);
}

// Between an accumulator's elements and the sums that the operations keep.
template <class _Tp> __HEDDLE_DEVICE _Tp __as_sum(_Tp __x) { return __x; }
__HEDDLE_DEVICE float __as_sum(__half __x) { return __half2float(__x); }

template <class _Float>
__HEDDLE_DEVICE _Float __finite(_Float __x, _Float __largest) {
  return __x != __x ? 0 : ::fmin(::fmax(__x, -__largest), __largest);
}
__HEDDLE_DEVICE void __finish(float &__d, float __sum, float, bool __saturate) {
  __d = __saturate ? __finite(__sum, __FLT_MAX__) : __sum;
}
__HEDDLE_DEVICE void __finish(double &__d, double __sum, double,
                              bool __saturate) {
  __d = __saturate ? __finite(__sum, __DBL_MAX__) : __sum;
}
__HEDDLE_DEVICE void __finish(__half &__d, float __sum, float,
                              bool __saturate) {
  __d = __float2half(__saturate ? __finite(__sum, 65504.f) : __sum);
}
__HEDDLE_DEVICE void __finish(int &__d, int __sum, int __c, bool __saturate) {
  __d = __saturate
            ? __builtin_elementwise_add_sat(__c, int(unsigned(__sum) - __c))
            : __sum;
}

#define __HEDDLE_OPERANDS(T)                                                   \
  __HEDDLE_FRAGMENT(accumulator, _Result) & __d,                               \
      const __HEDDLE_FRAGMENT(matrix_a, T, _LayoutA) & __a,                    \
      const __HEDDLE_FRAGMENT(matrix_b, T, _LayoutB) & __b,                    \
      const __HEDDLE_FRAGMENT(accumulator, _Addend) & __c

template <__HEDDLE_SHAPE, class _Result, class _Addend, class _LayoutA,
          class _LayoutB, class _Tp>
__HEDDLE_DEVICE void mma_sync(__HEDDLE_OPERANDS(_Tp), bool __saturate = false) {
  typename __factor<_Tp>::__sum __sums[_Mm * _Nn / 32];
#pragma unroll
  for (int __i = 0; __i < _Mm * _Nn / 32; ++__i)
    __sums[__i] = __as_sum(__c.x[__i]);
  __accumulate(__sums, __a, __b);
#pragma unroll
  for (int __i = 0; __i < _Mm * _Nn / 32; ++__i)
    __finish(__d.x[__i], __sums[__i], __as_sum(__c.x[__i]), __saturate);
}

template <__HEDDLE_SHAPE, class _Result, class _Addend, class _LayoutA,
          class _LayoutB>
__HEDDLE_DEVICE void
bmma_sync(__HEDDLE_OPERANDS(experimental::precision::b1),
          experimental::bmmaBitOp __operation = experimental::bmmaBitOpXOR,
          experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC) {
  __d = __c;
  __accumulate(__d.x, __a, __b, __operation == experimental::bmmaBitOpXOR);
}

#undef __HEDDLE_OPERANDS
#undef __HEDDLE_FRAGMENT
#undef __HEDDLE_SHAPE

} // namespace wmma
} // namespace nvcuda

#endif

#endif // HEDDLE_CLANG_HEADERS_MMA_H
