//===- memcpy_async.h - Copies by a whole group ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each thread's share is complete when its call returns, so waiting for a copy
// is waiting for the group.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_COOPERATIVE_GROUPS_MEMCPY_ASYNC_H
#define HEDDLE_CLANG_HEADERS_COOPERATIVE_GROUPS_MEMCPY_ASYNC_H

#include "../cooperative_groups.h"

#ifdef __CUDA__
namespace cooperative_groups {

template <class _Unit, class _Group>
__HEDDLE_DEVICE void __copy(const _Group &__group, void *__to,
                            const void *__from, size_t __bytes) {
  for (size_t __i = __group.thread_rank(); __i < __bytes / sizeof(_Unit);
       __i += __group.size())
    ((_Unit *)__to)[__i] = ((const _Unit *)__from)[__i];
}

template <class _Group>
__HEDDLE_DEVICE void memcpy_async(const _Group &__group, void *__to,
                                  const void *__from, size_t __bytes) {
  size_t __alignment = (size_t)__to | (size_t)__from | __bytes;
  if (__alignment % 16 == 0)
    __copy<uint4>(__group, __to, __from, __bytes);
  else if (__alignment % 4 == 0)
    __copy<unsigned>(__group, __to, __from, __bytes);
  else
    __copy<char>(__group, __to, __from, __bytes);
}

/// Copies the smaller of two numbers of elements.
template <class _Group, class _Tp>
__HEDDLE_DEVICE void memcpy_async(const _Group &__group, _Tp *__to,
                                  size_t __room, const _Tp *__from,
                                  size_t __count) {
  cooperative_groups::memcpy_async(__group, __to, __from,
                                   sizeof(_Tp) *
                                       (__room < __count ? __room : __count));
}

template <class _Group> __HEDDLE_DEVICE void wait(const _Group &__group) {
  __group.sync();
}
template <unsigned, class _Group>
__HEDDLE_DEVICE void wait_prior(const _Group &__group) {
  __group.sync();
}

} // namespace cooperative_groups
#endif

#endif // HEDDLE_CLANG_HEADERS_COOPERATIVE_GROUPS_MEMCPY_ASYNC_H
