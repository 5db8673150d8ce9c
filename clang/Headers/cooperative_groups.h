//===- cooperative_groups.h - Groups of threads ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_COOPERATIVE_GROUPS_H
#define HEDDLE_CLANG_HEADERS_COOPERATIVE_GROUPS_H

#define _COOPERATIVE_GROUPS_H_

#include "cuda_runtime.h"

#ifdef __CUDA__
#include "heddle/groups/blocks.h"
#include "heddle/groups/tiles.h"

namespace cooperative_groups {

template <class _Group> __HEDDLE_DEVICE void sync(const _Group &__group) {
  __group.sync();
}
template <class _Group>
__HEDDLE_DEVICE void synchronize(const _Group &__group) {
  __group.sync();
}

template <class _Group>
__HEDDLE_DEVICE auto thread_rank(const _Group &__group)
    -> decltype(__group.thread_rank()) {
  return __group.thread_rank();
}
template <class _Group>
__HEDDLE_DEVICE auto group_size(const _Group &__group)
    -> decltype(__group.size()) {
  return __group.size();
}

template <class _Group, class _Function, class... _Args>
__HEDDLE_DEVICE void invoke_one(const _Group &__group, _Function &&__function,
                                _Args &&...__args) {
  if (__group.thread_rank() == 0)
    __function(static_cast<_Args &&>(__args)...);
}

template <class _Group, class _Function, class... _Args>
__HEDDLE_DEVICE auto invoke_one_broadcast(const _Group &__group,
                                          _Function &&__function,
                                          _Args &&...__args) ->
    typename std::decay<
        decltype(__function(static_cast<_Args &&>(__args)...))>::type {
  typename std::decay<decltype(__function(
      static_cast<_Args &&>(__args)...))>::type __result{};
  if (__group.thread_rank() == 0)
    __result = __function(static_cast<_Args &&>(__args)...);
  return __group.shfl(__result, 0);
}

} // namespace cooperative_groups
#endif

#endif // HEDDLE_CLANG_HEADERS_COOPERATIVE_GROUPS_H
