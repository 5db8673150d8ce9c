//===- ControlFlow.cpp - Blocks as SPIR-V wants them ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Portable/Passes.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"

using namespace llvm;
using namespace heddle;

/// A SPIR-V phi names each predecessor once, however many edges lead from it.
static void separateRepeatedEdges(BasicBlock &From) {
  SmallDenseMap<BasicBlock *, unsigned> Edges;
  for (BasicBlock *To : successors(&From))
    ++Edges[To];
  for (BasicBlock *To : to_vector(successors(&From))) {
    if (std::exchange(Edges[To], 0) < 2 || To->phis().empty())
      continue;
    auto *Between = BasicBlock::Create(From.getContext(), "", From.getParent());
    BranchInst::Create(To, Between);
    From.getTerminator()->replaceSuccessorWith(To, Between);
    for (PHINode &Phi : To->phis()) {
      Phi.addIncoming(Phi.getIncomingValueForBlock(&From), Between);
      Phi.removeIncomingValueIf(
          [&](unsigned I) { return Phi.getIncomingBlock(I) == &From; });
    }
  }
}

void heddle::normalizeControlFlow(Function &F) {
  for (BasicBlock &BB : F)
    separateRepeatedEdges(BB);
  // Each block must come after its dominators.
  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&F))
    F.splice(F.end(), &F, BB->getIterator());
}
