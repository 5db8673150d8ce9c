//===- PassPipeline.h - Mends LLVM's code generator -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_TARGET_PASSPIPELINE_H
#define HEDDLE_TARGET_PASSPIPELINE_H

#include "llvm/IR/LegacyPassManager.h"

namespace heddle {

/// Takes a target's passes, and adds those that keep it clear of LLVM's faults.
class CodeGenPipeline : public llvm::legacy::PassManager {
public:
  void add(llvm::Pass *P) override;
};

} // namespace heddle

#endif // HEDDLE_TARGET_PASSPIPELINE_H
