//===- Conversions.cpp - Conversions on AMD GPUs --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Functions.h"
#include "Target/AMDGPU/AMDGPU.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace heddle;

/// The hardware's conversion to 32 bits saturates, and gives 0 for NaN, so it
/// needs none of the clamps that LLVM puts around it.
static void useSaturatingHardware(IntrinsicInst &Call) {
  Value *Operand = Call.getArgOperand(0);
  // The back end would fold these as if they could not be out of range.
  if (isa<Constant, SIToFPInst, UIToFPInst>(Operand) ||
      !Call.getType()->isIntOrIntVectorTy(32))
    return;
  IRBuilder<> B(&Call);
  Value *Result = Call.getIntrinsicID() == Intrinsic::fptosi_sat
                      ? B.CreateFPToSI(Operand, Call.getType())
                      : B.CreateFPToUI(Operand, Call.getType());
  replaceInstruction(Call, B.CreateFreeze(Result));
}

void amdgpu::lowerConversions(Module &M) {
  for (IntrinsicInst *Call : collect<IntrinsicInst>(M))
    if (is_contained({Intrinsic::fptosi_sat, Intrinsic::fptoui_sat},
                     Call->getIntrinsicID()))
      useSaturatingHardware(*Call);
}
