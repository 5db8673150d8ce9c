//===- AMDGPU.h - Which grids an AMD image serves -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_ABI_AMDGPU_H
#define HEDDLE_ABI_AMDGPU_H

#include <stdint.h>

namespace heddle::abi {

/// An image serves grids of up to this many blocks in x, which keeps each
/// thread's index below 2^30. Wider ones need an image for the feature "wide+".
inline constexpr uint32_t MaxNarrowBlocks = 1 << 20;
inline constexpr char WideSuffix[] = ":wide+";

} // namespace heddle::abi

#endif // HEDDLE_ABI_AMDGPU_H
