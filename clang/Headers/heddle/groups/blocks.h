//===- blocks.h - The block, the grid and any group -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_HEDDLE_GROUPS_BLOCKS_H
#define HEDDLE_CLANG_HEADERS_HEDDLE_GROUPS_BLOCKS_H

#include "../threads.h"

namespace cooperative_groups {

__HEDDLE_DEVICE unsigned __rank_in_block() {
  return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}
__HEDDLE_DEVICE unsigned __block_size() {
  return blockDim.x * blockDim.y * blockDim.z;
}
__HEDDLE_DEVICE unsigned long long __block_rank() {
  return blockIdx.x +
         (unsigned long long)gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z);
}
__HEDDLE_DEVICE unsigned long long __grid_blocks() {
  return (unsigned long long)gridDim.x * (gridDim.y * gridDim.z);
}
__HEDDLE_DEVICE unsigned __rank_among(unsigned __lanes) {
  return __popc(__lanes & ((1u << __HEDDLE_OP(lane_id)()) - 1));
}

/// A group whose kind is known only at run time.
class thread_group {
public:
  enum class __kinds { __lanes, __block, __grid };
  __kinds __kind;
  /// The members, if they are lanes of one warp.
  unsigned __mask;

  __HEDDLE_DEVICE explicit thread_group(__kinds __k, unsigned __m = ~0u)
      : __kind(__k), __mask(__m) {}

  __HEDDLE_DEVICE void sync() const {
    if (__kind == __kinds::__lanes)
      __syncwarp(__mask);
    else if (__kind == __kinds::__block)
      __syncthreads();
    else
      __HEDDLE_OP(grid_barrier)();
  }
  __HEDDLE_DEVICE unsigned long long num_threads() const {
    return __kind == __kinds::__lanes   ? __popc(__mask)
           : __kind == __kinds::__block ? __block_size()
                                        : __grid_blocks() * __block_size();
  }
  __HEDDLE_DEVICE unsigned long long size() const { return num_threads(); }
  __HEDDLE_DEVICE unsigned long long thread_rank() const {
    return __kind == __kinds::__lanes ? __rank_among(__mask)
           : __kind == __kinds::__block
               ? __rank_in_block()
               : __block_rank() * __block_size() + __rank_in_block();
  }
};

/// A barrier in two steps, all of whose work the second does.
template <class _Group> struct __split_barrier {
  struct arrival_token {};
  static __HEDDLE_DEVICE arrival_token barrier_arrive() { return {}; }
  static __HEDDLE_DEVICE void barrier_wait(arrival_token &&) { _Group::sync(); }
};

class thread_block : public thread_group, public __split_barrier<thread_block> {
public:
  __HEDDLE_DEVICE explicit thread_block() : thread_group(__kinds::__block) {}

  static __HEDDLE_DEVICE void sync() { __syncthreads(); }
  static __HEDDLE_DEVICE unsigned thread_rank() { return __rank_in_block(); }
  static __HEDDLE_DEVICE unsigned num_threads() { return __block_size(); }
  static __HEDDLE_DEVICE unsigned size() { return __block_size(); }
  static __HEDDLE_DEVICE dim3 group_index() { return blockIdx; }
  static __HEDDLE_DEVICE dim3 thread_index() { return threadIdx; }
  static __HEDDLE_DEVICE dim3 dim_threads() { return blockDim; }
  static __HEDDLE_DEVICE dim3 group_dim() { return blockDim; }
};

class grid_group : public thread_group, public __split_barrier<grid_group> {
public:
  __HEDDLE_DEVICE explicit grid_group() : thread_group(__kinds::__grid) {}

  static __HEDDLE_DEVICE bool is_valid() {
    return __HEDDLE_OP(is_cooperative_launch)();
  }
  static __HEDDLE_DEVICE void sync() { __HEDDLE_OP(grid_barrier)(); }
  static __HEDDLE_DEVICE unsigned long long thread_rank() {
    return grid_group().thread_group::thread_rank();
  }
  static __HEDDLE_DEVICE unsigned long long num_threads() {
    return grid_group().thread_group::num_threads();
  }
  static __HEDDLE_DEVICE unsigned long long size() { return num_threads(); }
  static __HEDDLE_DEVICE unsigned long long block_rank() {
    return __block_rank();
  }
  static __HEDDLE_DEVICE unsigned long long num_blocks() {
    return __grid_blocks();
  }
  static __HEDDLE_DEVICE dim3 block_index() { return blockIdx; }
  static __HEDDLE_DEVICE dim3 dim_blocks() { return gridDim; }
  static __HEDDLE_DEVICE dim3 group_dim() { return gridDim; }
  static __HEDDLE_DEVICE dim3 dim_threads() {
    return {gridDim.x * blockDim.x, gridDim.y * blockDim.y,
            gridDim.z * blockDim.z};
  }
  static __HEDDLE_DEVICE dim3 thread_index() {
    return {blockIdx.x * blockDim.x + threadIdx.x,
            blockIdx.y * blockDim.y + threadIdx.y,
            blockIdx.z * blockDim.z + threadIdx.z};
  }
};

/// Tiles of several warps find their own shared memory, so this holds nothing.
template <unsigned...> struct block_tile_memory {};

__HEDDLE_DEVICE thread_block this_thread_block() { return thread_block(); }
template <unsigned... _Sizes>
__HEDDLE_DEVICE thread_block this_thread_block(block_tile_memory<_Sizes...> &) {
  return thread_block();
}
__HEDDLE_DEVICE grid_group this_grid() { return grid_group(); }

} // namespace cooperative_groups

#endif // HEDDLE_CLANG_HEADERS_HEDDLE_GROUPS_BLOCKS_H
