//===- Calls.h - Finding the calls of a function --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_SUPPORT_CALLS_H
#define HEDDLE_SUPPORT_CALLS_H

#include "llvm/IR/Instructions.h"

namespace heddle {

/// The calls of \p F that name it, and agree with its type.
inline llvm::SmallVector<llvm::CallInst *> directCalls(llvm::Function &F) {
  llvm::SmallVector<llvm::CallInst *> Calls;
  for (llvm::Use &U : F.uses())
    if (auto *Call = llvm::dyn_cast<llvm::CallInst>(U.getUser());
        Call && Call->isCallee(&U) && Call->getCalledFunction())
      Calls.push_back(Call);
  return Calls;
}

} // namespace heddle

#endif // HEDDLE_SUPPORT_CALLS_H
