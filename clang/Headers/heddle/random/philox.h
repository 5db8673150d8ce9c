//===- philox.h - The Philox4x32-10 generator -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// From Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1,
// 2, 3". Each value of a counter gives four numbers.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_HEDDLE_RANDOM_PHILOX_H
#define HEDDLE_CLANG_HEADERS_HEDDLE_RANDOM_PHILOX_H

#include "common.h"

typedef struct curandStatePhilox4_32_10 {
  /// The counter's upper half is the subsequence.
  uint4 ctr, output;
  uint2 key;
  /// How many of the outputs have been used.
  unsigned STATE;
  __HEDDLE_SPARE_NORMALS;
} curandStatePhilox4_32_10_t;

__HEDDLE_HOST_DEVICE uint4 curand_Philox4x32_10(uint4 __c, uint2 __key) {
  for (int __round = 0; __round < 10; ++__round) {
    unsigned long long __a = 0xd2511f53ull * __c.x, __b = 0xcd9e8d57ull * __c.z;
    __c = {unsigned(__b >> 32) ^ __c.y ^ __key.x, unsigned(__b),
           unsigned(__a >> 32) ^ __c.w ^ __key.y, unsigned(__a)};
    __key.x += 0x9e3779b9, __key.y += 0xbb67ae85;
  }
  return __c;
}

namespace __heddle {

/// Adds to both halves of the counter.
__HEDDLE_HOST_DEVICE void __count(curandStatePhilox4_32_10 *__state,
                                  unsigned long long __low,
                                  unsigned long long __high = 0) {
  uint4 &__c = __state->ctr;
  unsigned long long __sum = (1ull * __c.y << 32 | __c.x) + __low;
  __high += (1ull * __c.w << 32 | __c.z) + (__sum < __low);
  __c = {unsigned(__sum), unsigned(__sum >> 32), unsigned(__high),
         unsigned(__high >> 32)};
  __state->output = curand_Philox4x32_10(__c, __state->key);
}

} // namespace __heddle

__HEDDLE_HOST_DEVICE unsigned curand(curandStatePhilox4_32_10 *__state) {
  uint4 __out = __state->output;
  unsigned __used = __state->STATE;
  __state->STATE = (__used + 1) % 4;
  if (__used == 3)
    __heddle::__count(__state, 1);
  return __used & 2 ? (__used & 1 ? __out.w : __out.z)
                    : (__used & 1 ? __out.y : __out.x);
}

__HEDDLE_HOST_DEVICE uint4 curand4(curandStatePhilox4_32_10 *__state) {
  uint4 __old = __state->output;
  __heddle::__count(__state, 1);
  uint4 __new = __state->output;
  if (__state->STATE & 2) {
    __old = {__old.z, __old.w, __new.x, __new.y};
    __new.x = __new.z;
  }
  if (__state->STATE & 1)
    __old = {__old.y, __old.z, __old.w, __new.x};
  return __old;
}

__HEDDLE_HOST_DEVICE void skipahead(unsigned long long __count,
                                    curandStatePhilox4_32_10 *__state) {
  unsigned __used = __state->STATE + __count % 4;
  __state->STATE = __used % 4;
  __heddle::__count(__state, __count / 4 + __used / 4);
}

__HEDDLE_HOST_DEVICE void
skipahead_sequence(unsigned long long __count,
                   curandStatePhilox4_32_10 *__state) {
  __heddle::__count(__state, 0, __count);
}

__HEDDLE_HOST_DEVICE void curand_init(unsigned long long __seed,
                                      unsigned long long __subsequence,
                                      unsigned long long __offset,
                                      curandStatePhilox4_32_10 *__state) {
  *__state = {};
  __state->key = {unsigned(__seed), unsigned(__seed >> 32)};
  __state->STATE = __offset % 4;
  __heddle::__count(__state, __offset / 4, __subsequence);
}

#endif // HEDDLE_CLANG_HEADERS_HEDDLE_RANDOM_PHILOX_H
