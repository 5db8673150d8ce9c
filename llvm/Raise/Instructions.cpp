//===- Instructions.cpp - Instructions with CUDA's meaning ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Portable/Operations.h"
#include "Raise/Steps.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Support/NVPTXAddrSpace.h"

using namespace llvm;
using namespace heddle;

static bool isSharedPointer(Type *T) {
  return T->isPointerTy() &&
         T->getPointerAddressSpace() == NVPTXAS::ADDRESS_SPACE_SHARED;
}

/// Turns constants that take a shared variable's address as a number into
/// instructions, since no linker will know that number.
static void expandSharedAddresses(Module &M) {
  SmallVector<Constant *> Work, Casts;
  for (GlobalVariable &G : M.globals())
    if (isSharedPointer(G.getType()))
      Work.push_back(&G);
  while (!Work.empty())
    for (User *U : Work.pop_back_val()->users())
      if (auto *Expr = dyn_cast<ConstantExpr>(U)) {
        bool IsAddress = Expr->getOpcode() == Instruction::PtrToInt &&
                         isSharedPointer(Expr->getOperand(0)->getType());
        (IsAddress ? Casts : Work).push_back(Expr);
      }
  convertUsersOfConstantsToInstructions(Casts, /*RestrictToFunc=*/nullptr,
                                        /*RemoveDeadConstants=*/true,
                                        /*IncludeSelf=*/true);
}

/// nvcc saturates to at least 32 bits, and truncates that.
static Value *saturatingCast(IRBuilderBase &B, Instruction &I) {
  Type *Ty = I.getType();
  Type *Wide = Ty->getWithNewBitWidth(std::max(Ty->getScalarSizeInBits(), 32u));
  Intrinsic::ID ID =
      isa<FPToSIInst>(I) ? Intrinsic::fptosi_sat : Intrinsic::fptoui_sat;
  return B.CreateTrunc(B.CreateIntrinsic(Wide, ID, {I.getOperand(0)}), Ty);
}

/// C leaves a shift by the width or more undefined, but NVIDIA's GPUs shift all
/// bits out, and programs count on it. The test folds away where the amount is
/// bounded.
static Value *clampedShift(IRBuilderBase &B, BinaryOperator &I) {
  Value *X = I.getOperand(0), *Amount = I.getOperand(1);
  Value *Last =
      ConstantInt::get(I.getType(), I.getType()->getScalarSizeInBits() - 1);
  if (I.getOpcode() == Instruction::AShr)
    return B.CreateAShr(X,
                        B.CreateBinaryIntrinsic(Intrinsic::umin, Amount, Last));
  Value *Shifted = B.CreateBinOp(I.getOpcode(), X, Amount);
  return B.CreateSelect(B.CreateICmpULE(Amount, Last), Shifted,
                        Constant::getNullValue(I.getType()));
}

static bool mayApproximate(const Instruction &I) {
  return I.getType()->getScalarType()->isFloatTy() &&
         (I.hasApproxFunc() || I.hasAllowReciprocal());
}

static void replaceWithMath(Instruction &I, StringRef Name,
                            ArrayRef<Value *> Args) {
  replaceWith(I, [&](IRBuilderBase &B) {
    return callMath(B, Name, I.getType(), Args);
  });
}

static void raiseCall(CallInst &Call) {
  if (Call.getIntrinsicID() == Intrinsic::sqrt && mayApproximate(Call))
    return replaceWithMath(Call, "sqrt_approx", Call.getArgOperand(0));
  const Operation *Op = calledOperation(Call);
  if (!Op || !Op->Symbol.ends_with("_f32") || !isa<FPMathOperator>(Call) ||
      !Call.hasApproxFunc())
    return;
  if (const Operation *Fast = findOperation(Op->Name + "_approx_f32"))
    Call.setCalledFunction(declareOperation(*Call.getModule(), *Fast));
}

static void raiseInstruction(Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::FPToSI:
  case Instruction::FPToUI:
    replaceWith(I, [&](IRBuilderBase &B) { return saturatingCast(B, I); });
    break;
  case Instruction::Shl:
  case Instruction::LShr:
  case Instruction::AShr:
    if (!isa<Constant>(I.getOperand(1)))
      replaceWith(I, [&](IRBuilderBase &B) {
        return clampedShift(B, cast<BinaryOperator>(I));
      });
    break;
  case Instruction::FRem:
    replaceWithMath(I, "fmod", {I.getOperand(0), I.getOperand(1)});
    break;
  case Instruction::FDiv:
    // The optimiser does better with a constant: it multiplies.
    if (mayApproximate(I) &&
        !(I.hasAllowReciprocal() && isa<Constant>(I.getOperand(1))))
      replaceWithMath(I, "div_approx", {I.getOperand(0), I.getOperand(1)});
    break;
  case Instruction::Call:
    raiseCall(cast<CallInst>(I));
    break;
  case Instruction::PtrToInt:
    if (isSharedPointer(I.getOperand(0)->getType()))
      replaceWith(I, [&](IRBuilderBase &B) {
        Value *Pointer = B.CreateAddrSpaceCast(I.getOperand(0), B.getPtrTy());
        return B.CreateZExtOrTrunc(callOperation(B, "shared_address", Pointer),
                                   I.getType());
      });
    break;
  case Instruction::IntToPtr:
    if (isSharedPointer(I.getType()))
      replaceWith(I, [&](IRBuilderBase &B) {
        Value *Address = B.CreateZExtOrTrunc(I.getOperand(0), B.getInt32Ty());
        return B.CreateAddrSpaceCast(
            callOperation(B, "shared_pointer", Address), I.getType());
      });
    break;
  default:
    break;
  }
}

void heddle::raiseInstructions(Module &M) {
  expandSharedAddresses(M);
  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F)))
      raiseInstruction(I);
}
