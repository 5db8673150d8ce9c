//===- Occupancy.h - How full a kernel keeps an AMD GPU -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_TOOLS_HEDDLE_OCCUPANCY_H
#define HEDDLE_TOOLS_HEDDLE_OCCUPANCY_H

#include "Target/Lower.h"

namespace heddle::tool {

struct Occupancy {
  /// The wavefronts that a compute unit holds of this kernel, and of any.
  unsigned Waves, MaxWaves;
  /// "registers", "shared memory" or "block size"; empty if the unit is full.
  llvm::StringRef Limit;
};

/// For blocks of \p Threads that have no dynamic shared memory. From gfx10 on,
/// a compute unit here is a pair, as HIP counts them.
Occupancy computeOccupancy(const Arch &Target, const KernelResources &Kernel,
                           unsigned Threads);

} // namespace heddle::tool

#endif // HEDDLE_TOOLS_HEDDLE_OCCUPANCY_H
