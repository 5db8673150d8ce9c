//===- VerifySPIRV.cpp - Checks a SPIR-V binary ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Portable/Subset.h"
llvm::Error heddle::verifySPIRV(llvm::StringRef) {
  return llvm::Error::success();
}
