//===- xorwow.h - Marsaglia's XORWOW generator ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_HEDDLE_RANDOM_XORWOW_H
#define HEDDLE_CLANG_HEADERS_HEDDLE_RANDOM_XORWOW_H

#include "common.h"

typedef struct curandStateXORWOW {
  /// A counter, which is added to the xorshift sequence in v.
  unsigned d, v[5];
  __HEDDLE_SPARE_NORMALS;
} curandStateXORWOW_t, curandState_t, curandState;

namespace __heddle {

constexpr unsigned __xorwow_increment = 362437;

__HEDDLE_HOST_DEVICE void __xorshift(unsigned (&__v)[5]) {
  unsigned __t = __v[0] ^ __v[0] >> 2;
  __v[0] = __v[1], __v[1] = __v[2], __v[2] = __v[3], __v[3] = __v[4];
  __v[4] ^= __v[4] << 4 ^ __t ^ __t << 1;
}

/// A polynomial whose bits say which of the next 160 states to add up.
struct __xorwow_jump {
  unsigned __words[5];

  /// The strides are 1 and 2^67.
  static __HEDDLE_HOST_DEVICE const __xorwow_jump *__table() {
    static constexpr __xorwow_jump __jumps[] = {
#define __HEDDLE_XORWOW_JUMPS
#include "jumps.def"
#undef __HEDDLE_XORWOW_JUMPS
    };
    return __jumps;
  }

  __HEDDLE_HOST_DEVICE void __apply(curandState &__state) const {
    unsigned __sum[5] = {};
#ifdef __clang__
#pragma nounroll
#endif
    for (unsigned __word : __words) {
      for (int __bit = 0; __bit < 32; ++__bit) {
        unsigned __mask = -(__word >> __bit & 1);
        for (int __i = 0; __i < 5; ++__i)
          __sum[__i] ^= __state.v[__i] & __mask;
        __xorshift(__state.v);
      }
    }
    for (int __i = 0; __i < 5; ++__i)
      __state.v[__i] = __sum[__i];
  }
};

} // namespace __heddle

__HEDDLE_HOST_DEVICE unsigned curand(curandState *__state) {
  __heddle::__xorshift(__state->v);
  __state->d += __heddle::__xorwow_increment;
  return __state->v[4] + __state->d;
}

__HEDDLE_HOST_DEVICE void skipahead(unsigned long long __count,
                                    curandState *__state) {
  __state->d += __heddle::__xorwow_increment * unsigned(__count);
  // A few steps cost less than a jump.
  for (; __count % 64; --__count)
    __heddle::__xorshift(__state->v);
  if (__count)
    __heddle::__skip<__heddle::__xorwow_jump>(__state, 0, __count);
}

__HEDDLE_HOST_DEVICE void skipahead_sequence(unsigned long long __count,
                                             curandState *__state) {
  if (__count)
    __heddle::__skip<__heddle::__xorwow_jump>(__state, 1, __count);
}

__HEDDLE_HOST_DEVICE void curand_init(unsigned long long __seed,
                                      unsigned long long __subsequence,
                                      unsigned long long __offset,
                                      curandState *__state) {
  unsigned __low = (unsigned(__seed) ^ 0xaad26b49) * 1099087573u;
  unsigned __high = (unsigned(__seed >> 32) ^ 0xf7dcefdd) * 2591861531u;
  *__state = {6615241 + __low + __high,
              {123456789 + __low, 362436069 ^ __low, 521288629 + __high,
               88675123 ^ __high, 5783321 + __low},
              0,
              0,
              0,
              0};
  skipahead_sequence(__subsequence, __state);
  skipahead(__offset, __state);
}

#endif // HEDDLE_CLANG_HEADERS_HEDDLE_RANDOM_XORWOW_H
