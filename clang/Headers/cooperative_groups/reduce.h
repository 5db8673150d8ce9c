//===- reduce.h - Reductions across a group -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_COOPERATIVE_GROUPS_REDUCE_H
#define HEDDLE_CLANG_HEADERS_COOPERATIVE_GROUPS_REDUCE_H

#include "../cooperative_groups.h"

#ifdef __CUDA__
#include "../heddle/groups/combine.h"

namespace cooperative_groups {

template <class _Tp, class _Op>
__HEDDLE_DEVICE _Tp __reduce(const coalesced_group &__group, _Tp __value,
                             _Op &__op) {
  return __group.shfl(__scan_lanes(__group, __value, __op), __group.size() - 1);
}

template <unsigned _Size, class _Tp, class _Op>
__HEDDLE_DEVICE _Tp __reduce(const __tile<_Size, false> &__group, _Tp __value,
                             _Op &__op) {
#pragma unroll
  for (unsigned __bit = _Size / 2; __bit; __bit /= 2)
    __value = __op(__value, __group.shfl_xor(__value, __bit));
  return __value;
}

template <unsigned _Size, class _Tp, class _Op>
__HEDDLE_DEVICE _Tp __reduce(const __tile<_Size, true> &__group, _Tp __value,
                             _Op &__op) {
  return __group.__exchange(
      __reduce(__tile<32>(), __value, __op), __group.thread_rank() % 32 == 0,
      [&](const _Tp *__all) { return __fold(__all, _Size / 32, __op); });
}

template <class _Group, class _Tp, class _Op>
__HEDDLE_DEVICE __combined<_Tp, _Op> reduce(const _Group &__group, _Tp __value,
                                            _Op __op) {
  return __reduce(__group, __combined<_Tp, _Op>(__value), __op);
}

template <class _Group, class _Cell, class _Tp, class _Op>
__HEDDLE_DEVICE void reduce_update_async(const _Group &__group,
                                         _Cell &&__atomic, _Tp __value,
                                         _Op __op) {
  auto __total = reduce(__group, __value, __op);
  if (__group.thread_rank() == 0)
    __fetch_combine(__atomic, __total, __op);
}

template <class _Target, class _Tp>
__HEDDLE_DEVICE void __store(_Target *__pointer, _Tp __value) {
  *__pointer = __value;
}
template <class _Cell, class _Tp, class = typename _Cell::value_type>
__HEDDLE_DEVICE void __store(_Cell &__atomic, _Tp __value) {
  __atomic.store(__value, {});
}

template <class _Group, class _Target, class _Tp, class _Op>
__HEDDLE_DEVICE void reduce_store_async(const _Group &__group,
                                        _Target &&__target, _Tp __value,
                                        _Op __op) {
  auto __total = reduce(__group, __value, __op);
  if (__group.thread_rank() == 0)
    __store(__target, __total);
}

} // namespace cooperative_groups
#endif

#endif // HEDDLE_CLANG_HEADERS_COOPERATIVE_GROUPS_REDUCE_H
