//===- Pieces.h - Small copies as loads and stores ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_TARGET_PIECES_H
#define HEDDLE_TARGET_PIECES_H

#include <cstdint>

namespace llvm {
class MemIntrinsic;
} // namespace llvm

namespace heddle {

/// Replaces \p I, whose length is a constant multiple of \p Unit, with stores
/// of that many bytes. All the loads come first, as on a GPU.
void splitIntoPieces(llvm::MemIntrinsic &I, uint64_t Unit);

} // namespace heddle

#endif // HEDDLE_TARGET_PIECES_H
