//===- BlockOrder.h - Program order ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_TARGET_BLOCKORDER_H
#define HEDDLE_TARGET_BLOCKORDER_H

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/LoopInfo.h"

namespace heddle {

/// The blocks of \p F, each after its predecessors but for back edges, and with
/// the blocks of each loop together. Running the lanes that wait earliest in
/// this order makes them meet again where a GPU's would.
inline llvm::SmallVector<llvm::BasicBlock *>
programOrder(llvm::Function &F, const llvm::LoopInfo &LI) {
  using namespace llvm;
  // Each loop lists its own blocks, and its inner loops by their headers.
  DenseMap<const Loop *, SmallVector<BasicBlock *>> Members;
  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&F)) {
    const Loop *L = LI.getLoopFor(BB);
    Members[L].push_back(BB);
    if (L && L->getHeader() == BB)
      Members[L->getParentLoop()].push_back(BB);
  }
  SmallVector<BasicBlock *> Order;
  auto Append = [&](auto &Self, const Loop *L) -> void {
    for (BasicBlock *BB : Members.at(L))
      if (LI.getLoopFor(BB) == L)
        Order.push_back(BB);
      else
        Self(Self, LI.getLoopFor(BB));
  };
  Append(Append, nullptr);
  return Order;
}

} // namespace heddle

#endif // HEDDLE_TARGET_BLOCKORDER_H
