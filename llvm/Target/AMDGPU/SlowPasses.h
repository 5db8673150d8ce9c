//===- SlowPasses.h - Keeps code generation's time linear -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_TARGET_AMDGPU_SLOWPASSES_H
#define HEDDLE_TARGET_AMDGPU_SLOWPASSES_H

#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/OptBisect.h"

namespace heddle::amdgpu {

/// Two of the code generator's passes ask ScalarEvolution about each integer
/// sum and product, and take quadratic time where those are many or depend on
/// each other. They only tidy addresses, so this skips them in such functions.
class SlowPassGate : public llvm::OptPassGate {
public:
  /// Takes effect for \p M, whose context must not outlive the gate.
  void guard(llvm::Module &M);

  bool isEnabled() const override { return !Large.empty(); }
  bool shouldRunPass(llvm::StringRef Pass, llvm::StringRef Unit) const override;

private:
  llvm::StringSet<> Large;
};

} // namespace heddle::amdgpu

#endif // HEDDLE_TARGET_AMDGPU_SLOWPASSES_H
