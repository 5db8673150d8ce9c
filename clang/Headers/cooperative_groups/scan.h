//===- scan.h - Scans across a group --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_COOPERATIVE_GROUPS_SCAN_H
#define HEDDLE_CLANG_HEADERS_COOPERATIVE_GROUPS_SCAN_H

#include "../cooperative_groups.h"

#ifdef __CUDA__
#include "../heddle/groups/combine.h"

namespace cooperative_groups {

template <class _Tp> struct __prefixes {
  /// The first thread's exclusive prefix is _Tp().
  _Tp __inclusive, __exclusive;
};

template <class _Group, class _Tp, class _Op>
__HEDDLE_DEVICE __prefixes<_Tp> __scan(const _Group &__group, _Tp __value,
                                       _Op &__op, const thread_group *) {
  __value = __scan_lanes(__group, __value, __op);
  _Tp __before = __group.shfl_up(__value, 1);
  return {__value, __group.thread_rank() ? __before : _Tp()};
}

template <class _Group, unsigned _Size, class _Tp, class _Op>
__HEDDLE_DEVICE __prefixes<_Tp> __scan(const _Group &__group, _Tp __value,
                                       _Op &__op, const __tile<_Size, true> *) {
  thread_block_tile<32> __warp(__group.thread_rank() / 32, _Size / 32);
  __prefixes<_Tp> __own = __scan(__warp, __value, __op, &__warp);
  _Tp __earlier = __group.__exchange(
      __own.__inclusive, __warp.thread_rank() == 31, [&](const _Tp *__all) {
        return __fold(__all, __warp.meta_group_rank(), __op);
      });
  if (__warp.meta_group_rank() == 0)
    return __own;
  return {__op(__earlier, __own.__inclusive),
          __warp.thread_rank() ? __op(__earlier, __own.__exclusive)
                               : __earlier};
}

/// Also adds the group's total to an atomic, and starts from its old value.
template <class _Group, class _Cell, class _Tp, class _Op>
__HEDDLE_DEVICE __prefixes<_Tp>
__scan_update(const _Group &__group, _Cell &__atomic, _Tp __value, _Op &__op) {
  __prefixes<_Tp> __own = __scan(__group, __value, __op, &__group);
  if (__group.thread_rank() == __group.size() - 1)
    __value = __fetch_combine(__atomic, __own.__inclusive, __op);
  _Tp __start = __group.shfl(__value, __group.size() - 1);
  return {__op(__start, __own.__inclusive),
          __group.thread_rank() ? __op(__start, __own.__exclusive) : __start};
}

#define __HEDDLE_DEFINE(kind)                                                  \
  template <class _Group, class _Tp, class _Op = plus<_Tp>>                    \
  __HEDDLE_DEVICE __combined<_Tp, _Op> kind##_scan(                            \
      const _Group &__group, _Tp __value, _Op __op = _Op()) {                  \
    return __scan(__group, __combined<_Tp, _Op>(__value), __op, &__group)      \
        .__##kind;                                                             \
  }                                                                            \
  template <class _Group, class _Cell, class _Tp, class _Op = plus<_Tp>>       \
  __HEDDLE_DEVICE __combined<_Tp, _Op> kind##_scan_update(                     \
      const _Group &__group, _Cell &&__atomic, _Tp __value,                    \
      _Op __op = _Op()) {                                                      \
    return __scan_update(__group, __atomic, __combined<_Tp, _Op>(__value),     \
                         __op)                                                 \
        .__##kind;                                                             \
  }
__HEDDLE_DEFINE(inclusive)
__HEDDLE_DEFINE(exclusive)
#undef __HEDDLE_DEFINE

} // namespace cooperative_groups
#endif

#endif // HEDDLE_CLANG_HEADERS_COOPERATIVE_GROUPS_SCAN_H
