//===- Copies.cpp - Copying and filling memory ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Functions.h"
#include "Target/Pieces.h"
#include "Target/SPIRV/SPIRV.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LowerMemIntrinsics.h"

using namespace llvm;
using namespace heddle;

static constexpr uint64_t MaxPieces = 32;

/// The widest pieces that \p I can be done in; 0 if it would take too many.
static uint64_t pieceBytes(MemIntrinsic &I) {
  std::optional<APInt> Length = I.getLengthInBytes();
  if (!Length)
    return 0;
  Align Unit =
      commonAlignment(std::min(I.getDestAlign().valueOrOne(), Align(8)),
                      Length->getZExtValue());
  if (auto *Copy = dyn_cast<MemTransferInst>(&I))
    Unit = std::min(Unit, Copy->getSourceAlign().valueOrOne());
  return Length->ule(MaxPieces * Unit.value()) ? Unit.value() : 0;
}

void spirv::expandCopies(Module &M) {
  TargetTransformInfo Costs(M.getDataLayout());
  for (MemIntrinsic *I : collect<MemIntrinsic>(M))
    // A vectoriser would run the call one lane after the other, which is slow,
    // and breaks programs whose lanes permute structures in place.
    if (uint64_t Unit = pieceBytes(*I)) {
      splitIntoPieces(*I, Unit);
    } else if (auto *Set = dyn_cast<MemSetInst>(I)) {
      expandMemSetAsLoop(Set);
      Set->eraseFromParent();
    } else if (auto *Move = dyn_cast<MemMoveInst>(I)) {
      expandMemMoveAsLoop(Move, Costs);
      Move->eraseFromParent();
    }
}
