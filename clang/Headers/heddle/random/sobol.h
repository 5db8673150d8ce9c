//===- sobol.h - Sobol's quasirandom sequences ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Point i is the sum, without carries, of the direction vectors that the Gray
// code of i selects.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_HEDDLE_RANDOM_SOBOL_H
#define HEDDLE_CLANG_HEADERS_HEDDLE_RANDOM_SOBOL_H

#include "common.h"

typedef struct curandStateSobol32 {
  /// The index and the point there. c would scramble it.
  unsigned i, x, c, direction_vectors[32];
} curandStateSobol32_t;

typedef struct curandStateSobol64 {
  unsigned long long i, x, c, direction_vectors[64];
} curandStateSobol64_t;

namespace __heddle {

/// What turns point \p __from into point \p __to.
template <class _Word>
__HEDDLE_HOST_DEVICE _Word __sobol_change(const _Word *__vectors, _Word __from,
                                          _Word __to) {
  _Word __bits = __from ^ __to, __change = 0;
  for (__bits ^= __bits >> 1; __bits; __bits &= __bits - 1)
    __change ^= __vectors[__builtin_ctzll(__bits)];
  return __change;
}

} // namespace __heddle

#define __HEDDLE_DEFINE(State, Word)                                           \
  __HEDDLE_HOST_DEVICE void skipahead(Word __count, State *__state) {          \
    __state->x ^= __heddle::__sobol_change<Word>(                              \
        __state->direction_vectors, __state->i, __state->i + __count);         \
    __state->i += __count;                                                     \
  }                                                                            \
  __HEDDLE_HOST_DEVICE Word curand(State *__state) {                           \
    Word __point = __state->x;                                                 \
    skipahead(1, __state);                                                     \
    return __point;                                                            \
  }                                                                            \
  __HEDDLE_HOST_DEVICE void curand_init(const Word *__vectors, Word __offset,  \
                                        State *__state) {                      \
    __state->i = __state->x = __state->c = 0;                                  \
    for (Word &__vector : __state->direction_vectors)                          \
      __vector = *__vectors++;                                                 \
    skipahead(__offset, __state);                                              \
  }
__HEDDLE_DEFINE(curandStateSobol32, unsigned)
__HEDDLE_DEFINE(curandStateSobol64, unsigned long long)
#undef __HEDDLE_DEFINE

#endif // HEDDLE_CLANG_HEADERS_HEDDLE_RANDOM_SOBOL_H
