//===- tiles.h - Parts of a block -----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_HEDDLE_GROUPS_TILES_H
#define HEDDLE_CLANG_HEADERS_HEDDLE_GROUPS_TILES_H

#include "blocks.h"

namespace cooperative_groups {

//===----------------------------------------------------------------------===//
// Any lanes of a warp
//===----------------------------------------------------------------------===//

/// The collectives whose results have a bit for each rank. _Group says how to
/// get those bits from the bits of lanes.
template <class _Group> class __lane_group : public thread_group {
  __HEDDLE_DEVICE unsigned __ranks(unsigned __lanes) const {
    return static_cast<const _Group *>(this)->__to_ranks(__lanes & __mask);
  }

public:
  __HEDDLE_DEVICE explicit __lane_group(unsigned __lanes)
      : thread_group(__kinds::__lanes, __lanes) {}

  __HEDDLE_DEVICE void sync() const { __syncwarp(__mask); }
  __HEDDLE_DEVICE int any(int __predicate) const {
    return __any_sync(__mask, __predicate);
  }
  __HEDDLE_DEVICE int all(int __predicate) const {
    return __all_sync(__mask, __predicate);
  }
  __HEDDLE_DEVICE unsigned ballot(int __predicate) const {
    return __ranks(__ballot_sync(__mask, __predicate));
  }
  template <class _Tp> __HEDDLE_DEVICE unsigned match_any(_Tp __value) const {
    return __ranks(__match_any_sync(__mask, __value));
  }
  template <class _Tp>
  __HEDDLE_DEVICE unsigned match_all(_Tp __value, int &__matched) const {
    return __ranks(__match_all_sync(__mask, __value, &__matched));
  }
};

class coalesced_group : public __lane_group<coalesced_group> {
  unsigned __meta_rank, __meta_size;

public:
  __HEDDLE_DEVICE explicit coalesced_group(unsigned __lanes,
                                           unsigned __rank = 0,
                                           unsigned __size = 1)
      : __lane_group(__lanes), __meta_rank(__rank), __meta_size(__size) {}

  __device__ unsigned __to_ranks(unsigned __lanes) const {
    if (__mask == ~0u)
      return __lanes;
    unsigned __result = 0;
    for (; __lanes; __lanes &= __lanes - 1)
      __result |= 1u << __popc(__mask & ~__lanes & (__lanes - 1));
    return __result;
  }

  /// By binary search.
  __HEDDLE_DEVICE unsigned __lane_of(unsigned __rank) const {
    unsigned __lane = 0;
#pragma unroll
    for (unsigned __step = 16; __step; __step /= 2)
      if (unsigned(__popc(__mask << (32 - __lane - __step))) <= __rank)
        __lane += __step;
    return __lane;
  }

  __HEDDLE_DEVICE unsigned thread_rank() const { return __rank_among(__mask); }
  __HEDDLE_DEVICE unsigned num_threads() const { return __popc(__mask); }
  __HEDDLE_DEVICE unsigned size() const { return __popc(__mask); }
  __HEDDLE_DEVICE unsigned meta_group_rank() const { return __meta_rank; }
  __HEDDLE_DEVICE unsigned meta_group_size() const { return __meta_size; }

  template <class _Tp>
  __HEDDLE_DEVICE _Tp shfl(_Tp __value, unsigned __rank) const {
    if (__rank >= size())
      __rank %= size();
    return __heddle::__shuffle<__HEDDLE_OP(shuffle)>(__mask, __value,
                                                     __lane_of(__rank), 32);
  }
  template <class _Tp>
  __HEDDLE_DEVICE _Tp shfl_up(_Tp __value, unsigned __delta) const {
    unsigned __rank = thread_rank();
    return shfl(__value, __delta <= __rank ? __rank - __delta : __rank);
  }
  template <class _Tp>
  __HEDDLE_DEVICE _Tp shfl_down(_Tp __value, unsigned __delta) const {
    unsigned __rank = thread_rank();
    return shfl(__value, __delta < size() - __rank ? __rank + __delta : __rank);
  }
};

__HEDDLE_DEVICE coalesced_group coalesced_threads() {
  return coalesced_group(__activemask());
}

//===----------------------------------------------------------------------===//
// Tiles
//===----------------------------------------------------------------------===//

/// The calling thread's tile of a warp.
__HEDDLE_DEVICE unsigned __tile_mask(unsigned __size) {
  return ~0u >> (32 - __size) << (__HEDDLE_OP(lane_id)() & -__size);
}

/// A tile within a warp.
template <unsigned _Size, bool = (_Size > 32)>
class __tile : public __lane_group<__tile<_Size>> {
public:
  __HEDDLE_DEVICE __tile() : __lane_group<__tile>(__tile_mask(_Size)) {}

  template <class _Parent>
  static __HEDDLE_DEVICE void __prepare(const _Parent &) {}
  static __HEDDLE_DEVICE unsigned __to_ranks(unsigned __lanes) {
    return __lanes >> (__HEDDLE_OP(lane_id)() & -_Size);
  }
  static __HEDDLE_DEVICE unsigned thread_rank() {
    return __HEDDLE_OP(lane_id)() % _Size;
  }

#define __HEDDLE_DEFINE(kind)                                                  \
  template <class _Tp>                                                         \
  __HEDDLE_DEVICE _Tp shfl##kind(_Tp __value, unsigned __lane) const {         \
    return __heddle::__shuffle<__HEDDLE_OP(shuffle##kind)>(                    \
        __tile_mask(_Size), __value, __lane, _Size);                           \
  }
  __HEDDLE_DEFINE()
  __HEDDLE_DEFINE(_up)
  __HEDDLE_DEFINE(_down)
  __HEDDLE_DEFINE(_xor)
#undef __HEDDLE_DEFINE
};

/// A tile of several warps, which meet in shared memory.
template <unsigned _Size> class __tile<_Size, true> {
  /// How many warps have ever arrived at this tile's barrier.
  static __HEDDLE_DEVICE unsigned *__arrivals() {
    __shared__ unsigned __counters[1024 / _Size];
    return &__counters[__rank_in_block() / _Size];
  }

public:
  static constexpr unsigned __warps = _Size / 32;

  template <class _Parent>
  static __HEDDLE_DEVICE void __prepare(const _Parent &__parent) {
    __parent.sync();
    if (thread_rank() == 0)
      *__arrivals() = 0;
    __parent.sync();
  }

  /// Gives \p __read a value from each warp of the tile: that of the one lane
  /// for which \p __gives holds.
  template <class _Tp, class _Function>
  static __HEDDLE_DEVICE _Tp __exchange(_Tp __value, bool __gives,
                                        _Function __read) {
    alignas(_Tp) __shared__ char __bytes[32 * sizeof(_Tp)];
    _Tp *__values = (_Tp *)__bytes;
    unsigned __warp = __HEDDLE_OP(warp_id)();
    if (__gives)
      __values[__warp] = __value;
    sync();
    __value = __read(__values + (__warp & -__warps));
    sync();
    return __value;
  }

  static __HEDDLE_DEVICE unsigned thread_rank() {
    return __rank_in_block() % _Size;
  }

  static __device__ void sync() {
    unsigned __goal = 0;
    __syncwarp();
    if (__HEDDLE_OP(lane_id)() == 0)
      __goal = __nv_atomic_fetch_add(__arrivals(), 1, __NV_ATOMIC_RELEASE,
                                     __NV_THREAD_SCOPE_BLOCK);
    __goal = (__shfl_sync(~0u, __goal, 0) | (__warps - 1)) + 1;
    while (int(__nv_atomic_load_n(__arrivals(), __NV_ATOMIC_ACQUIRE,
                                  __NV_THREAD_SCOPE_BLOCK) -
               __goal) < 0)
      __nanosleep(0);
    __syncwarp();
  }

  template <class _Tp>
  static __HEDDLE_DEVICE _Tp shfl(_Tp __value, unsigned __rank) {
    __rank %= _Size;
    return __exchange(__value, thread_rank() == __rank,
                      [=](const _Tp *__all) { return __all[__rank / 32]; });
  }

  static __HEDDLE_DEVICE int any(int __predicate) {
    return __exchange(__any_sync(~0u, __predicate), thread_rank() % 32 == 0,
                      [](const int *__all) {
                        return __any_sync(~0u, __all[thread_rank() % __warps]);
                      });
  }
  static __HEDDLE_DEVICE int all(int __predicate) { return !any(!__predicate); }
};

template <unsigned _Size, class _Parent = void> class thread_block_tile;

/// A tile that has forgotten the type of its parent.
template <unsigned _Size>
class thread_block_tile<_Size, void> : public __tile<_Size> {
  static_assert(_Size && _Size <= 1024 && !(_Size & (_Size - 1)),
                "the size of a tile must be a power of two, up to 1024");
  unsigned __meta_rank, __meta_size;

public:
  __HEDDLE_DEVICE explicit thread_block_tile(unsigned __rank, unsigned __size)
      : __meta_rank(__rank), __meta_size(__size) {}

  static __HEDDLE_HOST_DEVICE constexpr unsigned num_threads() { return _Size; }
  static __HEDDLE_HOST_DEVICE constexpr unsigned size() { return _Size; }
  __HEDDLE_DEVICE unsigned meta_group_rank() const { return __meta_rank; }
  __HEDDLE_DEVICE unsigned meta_group_size() const { return __meta_size; }
};

template <unsigned _Size, class _Parent>
class thread_block_tile : public thread_block_tile<_Size> {
public:
  __HEDDLE_DEVICE explicit thread_block_tile(const _Parent &__parent)
      : thread_block_tile<_Size>(__parent.thread_rank() / _Size,
                                 (__parent.size() + _Size - 1) / _Size) {}
};

//===----------------------------------------------------------------------===//
// Partitions
//===----------------------------------------------------------------------===//

template <unsigned _Size, class _Parent>
__HEDDLE_DEVICE thread_block_tile<_Size, _Parent>
tiled_partition(const _Parent &__parent) {
  __tile<_Size>::__prepare(__parent);
  return thread_block_tile<_Size, _Parent>(__parent);
}

__HEDDLE_DEVICE thread_block_tile<1> this_thread() {
  return thread_block_tile<1>(0, 1);
}

__HEDDLE_DEVICE coalesced_group tiled_partition(const coalesced_group &__parent,
                                                unsigned __size) {
  unsigned __index = __parent.thread_rank() / __size;
  unsigned __mask =
      __parent.__mask & ~0u << __parent.__lane_of(__index * __size);
  if ((__index + 1) * __size < __parent.size())
    __mask &= ~(~0u << __parent.__lane_of((__index + 1) * __size));
  return coalesced_group(__mask, __index,
                         (__parent.size() + __size - 1) / __size);
}

__HEDDLE_DEVICE thread_group tiled_partition(const thread_group &__parent,
                                             unsigned __size) {
  if (!__size || __size > 32 || __size & (__size - 1))
    __trap();
  if (__parent.__kind == thread_group::__kinds::__lanes)
    return tiled_partition(coalesced_group(__parent.__mask), __size);
  // The block's last warp may be short.
  unsigned __left = __block_size() - 32 * __HEDDLE_OP(warp_id)();
  return coalesced_group(__tile_mask(__size) &
                         (__left < 32 ? (1u << __left) - 1 : ~0u));
}

template <class _Group>
__HEDDLE_DEVICE coalesced_group
binary_partition(const __lane_group<_Group> &__parent, bool __predicate) {
  unsigned __yes =
      __ballot_sync(__parent.__mask, __predicate) & __parent.__mask;
  unsigned __no =
      __ballot_sync(__parent.__mask, !__predicate) & __parent.__mask;
  return coalesced_group(__predicate ? __yes : __no, __predicate && __no,
                         !!__yes + !!__no);
}

template <class _Group, class _Label>
__HEDDLE_DEVICE coalesced_group
labeled_partition(const __lane_group<_Group> &__parent, _Label __label) {
  unsigned __mask =
      __match_any_sync(__parent.__mask, (unsigned long long)__label);
  // The groups are ranked by their first lanes.
  unsigned __firsts =
      __ballot_sync(__parent.__mask, __rank_among(__mask) == 0) &
      __parent.__mask;
  return coalesced_group(__mask, __popc(__firsts & ~__mask & (__mask - 1)),
                         __popc(__firsts));
}

} // namespace cooperative_groups

#endif // HEDDLE_CLANG_HEADERS_HEDDLE_GROUPS_TILES_H
