//===- Position.cpp - Where a thread is in its launch ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpLibrary/Library.h"

using namespace heddle;
using namespace heddle::ops;

HEDDLE_PORTABLE i32 __heddle_block_dim_x() {
  return launchHeader().BlockDim[0];
}
HEDDLE_PORTABLE i32 __heddle_block_dim_y() {
  return launchHeader().BlockDim[1];
}
HEDDLE_PORTABLE i32 __heddle_block_dim_z() {
  return launchHeader().BlockDim[2];
}
HEDDLE_PORTABLE i32 __heddle_grid_dim_x() { return launchHeader().GridDim[0]; }
HEDDLE_PORTABLE i32 __heddle_grid_dim_y() { return launchHeader().GridDim[1]; }
HEDDLE_PORTABLE i32 __heddle_grid_dim_z() { return launchHeader().GridDim[2]; }

HEDDLE_PORTABLE i32 __heddle_warp_id() {
  return linearThreadId() / abi::WarpSize;
}

HEDDLE_PORTABLE i32 __heddle_multiprocessor_count() {
  return launchHeader().MultiprocessorCount;
}

HEDDLE_PORTABLE ptr __heddle_data() { return launchHeader().Data; }
HEDDLE_PORTABLE ptr __heddle_constant_data() { return launchHeader().Data; }

HEDDLE_PORTABLE i32 __heddle_dynamic_shared_size() {
  return launchHeader().DynamicSharedBytes;
}
