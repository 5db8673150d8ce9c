//===- TileSteps.h - What the matrix library is told ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_TARGET_AMDGPU_TILESTEPS_H
#define HEDDLE_TARGET_AMDGPU_TILESTEPS_H

namespace heddle::amdgpu {

/// What a factor's tiles are to a product. Bytes fill only the registers whose
/// index e is 0.
enum Role : unsigned { Rows, Columns, ColumnsOfBytes };

/// Which of the four tiles of a factor exist, beside the first.
enum Extent : unsigned { Deep = 1, Tall = 2 };

} // namespace heddle::amdgpu

#endif // HEDDLE_TARGET_AMDGPU_TILESTEPS_H
