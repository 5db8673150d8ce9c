//===- mrg32k3a.h - L'Ecuyer's MRG32k3a generator -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_HEDDLE_RANDOM_MRG32K3A_H
#define HEDDLE_CLANG_HEADERS_HEDDLE_RANDOM_MRG32K3A_H

#include "common.h"

typedef struct curandStateMRG32k3a {
  /// The last three terms of two recurrences, oldest first.
  unsigned s1[3], s2[3];
  __HEDDLE_SPARE_NORMALS;
} curandStateMRG32k3a_t;

namespace __heddle {

/// x[n + 3] = (_Plus * x[n + _Lag] - _Minus * x[n]) mod (2^32 - _Gap)
template <unsigned _Gap, unsigned _Plus, int _Lag, unsigned _Minus>
struct __recurrence {
  static constexpr unsigned __modulus = -_Gap;

  /// Gives a smaller number with the same remainder.
  static __HEDDLE_HOST_DEVICE unsigned long long
  __fold(unsigned long long __x) {
    return (__x >> 32) * _Gap + unsigned(__x);
  }
  /// \p __x must be below 2^57.
  static __HEDDLE_HOST_DEVICE unsigned __reduce(unsigned long long __x) {
    __x = __fold(__fold(__x));
    return unsigned(__x < __modulus ? __x : __x - __modulus);
  }
  static __HEDDLE_HOST_DEVICE unsigned __step(unsigned (&__x)[3]) {
    unsigned __next = __reduce(1ull * _Plus * __x[_Lag] +
                               1ull * _Minus * (__modulus - __x[0]));
    __x[0] = __x[1], __x[1] = __x[2];
    return __x[2] = __next;
  }
  /// Sums the next three states, with \p __weights.
  static __HEDDLE_HOST_DEVICE void __jump(unsigned (&__x)[3],
                                          const unsigned *__weights) {
    unsigned long long __sum[3] = {};
    for (int __k = 0; __k < 3; ++__k, __step(__x))
      for (int __i = 0; __i < 3; ++__i)
        __sum[__i] += __fold(1ull * __weights[__k] * __x[__i]);
    for (int __i = 0; __i < 3; ++__i)
      __x[__i] = __reduce(__sum[__i]);
  }
};
typedef __recurrence<209, 1403580, 1, 810728> __mrg_first;
typedef __recurrence<22853, 527612, 2, 1370589> __mrg_second;

struct __mrg_jump {
  unsigned __weights[6];

  /// The strides are 1, 2^76 and 2^127.
  static __HEDDLE_HOST_DEVICE const __mrg_jump *__table() {
    static constexpr __mrg_jump __jumps[] = {
#include "jumps.def"
    };
    return __jumps;
  }

  __HEDDLE_HOST_DEVICE void __apply(curandStateMRG32k3a &__state) const {
    __mrg_first::__jump(__state.s1, __weights);
    __mrg_second::__jump(__state.s2, __weights + 3);
  }
};

} // namespace __heddle

/// A whole number from 1 to the first modulus.
__HEDDLE_HOST_DEVICE double curand_MRG32k3a(curandStateMRG32k3a *__state) {
  unsigned __a = __heddle::__mrg_first::__step(__state->s1);
  unsigned __b = __heddle::__mrg_second::__step(__state->s2);
  return __a - __b + (__a <= __b ? __heddle::__mrg_first::__modulus : 0);
}

__HEDDLE_HOST_DEVICE unsigned curand(curandStateMRG32k3a *__state) {
  double __stretched = curand_MRG32k3a(__state) * 1.000000048662;
  return __stretched < ~0u ? unsigned(__stretched) : ~0u;
}

#define __HEDDLE_DEFINE(name, stride)                                          \
  __HEDDLE_HOST_DEVICE void name(unsigned long long __count,                   \
                                 curandStateMRG32k3a *__state) {               \
    if (__count)                                                               \
      __heddle::__skip<__heddle::__mrg_jump>(__state, stride, __count);        \
  }
__HEDDLE_DEFINE(skipahead, 0)
__HEDDLE_DEFINE(skipahead_subsequence, 1)
__HEDDLE_DEFINE(skipahead_sequence, 2)
#undef __HEDDLE_DEFINE

__HEDDLE_HOST_DEVICE void curand_init(unsigned long long __seed,
                                      unsigned long long __subsequence,
                                      unsigned long long __offset,
                                      curandStateMRG32k3a *__state) {
  unsigned long long __factors[2] = {unsigned(__seed) ^ 0x55555555,
                                     (__seed >> 32) ^ 0xaaaaaaaa};
  if (!__seed)
    __factors[0] = __factors[1] = 1;
  *__state = {};
  for (int __i = 0; __i < 3; ++__i) {
    __state->s1[__i] =
        __heddle::__mrg_first::__reduce(12345 * __factors[__i % 2]);
    __state->s2[__i] =
        __heddle::__mrg_second::__reduce(12345 * __factors[1 - __i % 2]);
  }
  skipahead_subsequence(__subsequence, __state);
  skipahead(__offset, __state);
}

#endif // HEDDLE_CLANG_HEADERS_HEDDLE_RANDOM_MRG32K3A_H
