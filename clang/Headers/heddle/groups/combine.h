//===- combine.h - What reductions and scans share ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_HEDDLE_GROUPS_COMBINE_H
#define HEDDLE_CLANG_HEADERS_HEDDLE_GROUPS_COMBINE_H

#include "../../cooperative_groups.h"

namespace cooperative_groups {

#define __HEDDLE_DEFINE(name, ...)                                             \
  template <class _Tp> struct name {                                           \
    __HEDDLE_DEVICE _Tp operator()(_Tp __a, _Tp __b) const {                   \
      return __VA_ARGS__;                                                      \
    }                                                                          \
  };
__HEDDLE_DEFINE(plus, __a + __b)
__HEDDLE_DEFINE(less, __b < __a ? __b : __a)
__HEDDLE_DEFINE(greater, __a < __b ? __b : __a)
__HEDDLE_DEFINE(bit_and, __a &__b)
__HEDDLE_DEFINE(bit_or, __a | __b)
__HEDDLE_DEFINE(bit_xor, __a ^ __b)
#undef __HEDDLE_DEFINE

/// What combining two values gives.
template <class _Tp, class _Op>
using __combined = typename std::decay<decltype(std::declval<_Op &>()(
    std::declval<_Tp &>(), std::declval<_Tp &>()))>::type;

/// The inclusive scan of lanes of one warp.
template <class _Group, class _Tp, class _Op>
__HEDDLE_DEVICE _Tp __scan_lanes(const _Group &__group, _Tp __value,
                                 _Op &__op) {
#pragma unroll
  for (unsigned __delta = 1; __delta < 32; __delta *= 2)
    if (__delta < __group.size()) {
      _Tp __before = __group.shfl_up(__value, __delta);
      if (__group.thread_rank() >= __delta)
        __value = __op(__before, __value);
    }
  return __value;
}

/// Combines the first \p __count values, of which there is at least one.
template <class _Tp, class _Op>
__HEDDLE_DEVICE _Tp __fold(const _Tp *__values, unsigned __count, _Op &__op) {
  _Tp __result = __values[0];
  for (unsigned __i = 1; __i < __count; ++__i)
    __result = __op(__result, __values[__i]);
  return __result;
}

// A cuda::atomic or atomic_ref is updated with relaxed order, whose value is 0.

template <class _Cell, class _Tp, class _Op>
__HEDDLE_DEVICE _Tp __fetch_combine(_Cell &__atomic, _Tp __value, _Op &__op) {
  _Tp __old = __atomic.load({});
  while (!__atomic.compare_exchange_weak(__old, __op(__old, __value), {}, {}))
    ;
  return __old;
}

template <class _Cell, class _Tp>
__HEDDLE_DEVICE _Tp __fetch_combine(_Cell &__atomic, _Tp __value, plus<_Tp> &) {
  return __atomic.fetch_add(__value, {});
}

} // namespace cooperative_groups

#endif // HEDDLE_CLANG_HEADERS_HEDDLE_GROUPS_COMBINE_H
