//===- Pieces.cpp - Small copies as loads and stores ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Target/Pieces.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

void heddle::splitIntoPieces(MemIntrinsic &I, uint64_t Unit) {
  IRBuilder<> B(&I);
  Type *T = B.getIntNTy(8 * Unit);
  SmallVector<Value *> Pieces;
  for (uint64_t At = 0; I.getLengthInBytes()->ugt(At); At += Unit)
    if (auto *Copy = dyn_cast<MemTransferInst>(&I))
      Pieces.push_back(B.CreateAlignedLoad(
          T, B.CreatePtrAdd(Copy->getRawSource(), B.getInt64(At)),
          commonAlignment(Copy->getSourceAlign().valueOrOne(), At),
          I.isVolatile()));
    else
      Pieces.push_back(
          B.CreateMul(B.CreateZExt(cast<MemSetInst>(I).getValue(), T),
                      B.getInt(APInt::getSplat(8 * Unit, APInt(8, 1)))));
  for (auto [Index, Piece] : enumerate(Pieces))
    B.CreateAlignedStore(
        Piece, B.CreatePtrAdd(I.getRawDest(), B.getInt64(Index * Unit)),
        commonAlignment(I.getDestAlign().valueOrOne(), Index * Unit),
        I.isVolatile());
  I.eraseFromParent();
}
