//===- Hardware.h - What the GPU has --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// These become constants when a module is lowered. A function with a `target`
// attribute may be called only where they show that the GPU has the feature.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_TARGET_AMDGPU_LIBRARY_HARDWARE_H
#define HEDDLE_TARGET_AMDGPU_LIBRARY_HARDWARE_H

#include "OpLibrary/Library.h"

#define HEDDLE_FLAT __attribute__((address_space(0)))
#define HEDDLE_GLOBAL __attribute__((address_space(1)))
#define HEDDLE_SHARED __attribute__((address_space(3)))
#define HEDDLE_CONSTANT __attribute__((address_space(4)))

// NOLINTBEGIN(readability-identifier-naming): the names are ocml's.
extern "C" const HEDDLE_CONSTANT int __oclc_ISA_version;
extern "C" const HEDDLE_CONSTANT bool __oclc_wavefrontsize64;
// NOLINTEND(readability-identifier-naming)

namespace heddle::ops {

/// 9006 for gfx906, 9010 for gfx90a, 11000 for gfx1100.
inline int isaVersion() { return __oclc_ISA_version; }

/// Whether this is an Instinct GPU with matrix cores: gfx908, gfx90a or later.
inline bool isCDNA() {
  return isaVersion() == 9008 || isaVersion() == 9010 ||
         (isaVersion() >= 9400 && isaVersion() < 10000);
}

/// Whether a wavefront holds two warps.
inline bool isWave64() { return __oclc_wavefrontsize64; }

/// The lane's index in its wavefront.
inline i32 waveLane() {
  i32 Below = __builtin_amdgcn_mbcnt_lo(~0u, 0);
  return isWave64() ? __builtin_amdgcn_mbcnt_hi(~0u, Below) : Below;
}

/// readLane, for a \p Source of which nothing is known.
inline i32 readAnyLane(i32 Value, i32 Source) {
  i32 FirstOfWarp = isWave64() ? waveLane() & 32 : 0;
  return __builtin_amdgcn_ds_bpermute((FirstOfWarp | Source) * 4, Value);
}

} // namespace heddle::ops

#endif // HEDDLE_TARGET_AMDGPU_LIBRARY_HARDWARE_H
