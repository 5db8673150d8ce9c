//===- Peepholes.cpp - Small gains that LLVM misses -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Functions.h"
#include "Target/AMDGPU/AMDGPU.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace heddle;

/// Whether \p V is built from squares, and so is NaN or at least 0.
static bool isSumOfSquares(Value *V, unsigned Depth = 4) {
  Value *X, *Y;
  if (match(V, m_FMul(m_Value(X), m_Deferred(X))))
    return true;
  if (Depth && match(V, m_Intrinsic<Intrinsic::fma>(m_Value(X), m_Deferred(X),
                                                    m_Value(Y))))
    return isSumOfSquares(Y, Depth - 1);
  return Depth && match(V, m_FAdd(m_Value(X), m_Value(Y))) &&
         isSumOfSquares(X, Depth - 1) && isSumOfSquares(Y, Depth - 1);
}

PreservedAnalyses
amdgpu::SoftenedDistancesPass::run(Function &F, FunctionAnalysisManager &) {
  SmallVector<WeakVH> Tests;
  for (Instruction &I : instructions(F)) {
    Value *Distance;
    const APFloat *Softening, *Limit;
    if (match(&I,
              m_SpecificFCmp(FCmpInst::FCMP_OLT,
                             m_FAdd(m_Value(Distance), m_APFloat(Softening)),
                             m_APFloat(Limit))) &&
        Softening->isNormal() && *Softening >= *Limit &&
        isSumOfSquares(Distance))
      Tests.push_back(&I);
  }
  for (Value *Test : Tests)
    if (Test)
      replaceAndRecursivelySimplify(cast<Instruction>(Test),
                                    ConstantInt::getFalse(Test->getType()));
  return Tests.empty() ? PreservedAnalyses::all()
                       : PreservedAnalyses::allInSet<CFGAnalyses>();
}

/// Whether \p V is a step of a reduction to the least or greatest number, which
/// can be neither a constant nor a scalar.
static bool isComparisonStep(Value *V) {
  auto Moved =
      m_BitCast(m_CombineOr(m_Intrinsic<Intrinsic::amdgcn_update_dpp>(),
                            m_Intrinsic<Intrinsic::amdgcn_permlanex16>()));
  return match(V, m_c_Intrinsic<Intrinsic::maximumnum>(m_Value(), Moved)) ||
         match(V, m_c_Intrinsic<Intrinsic::minimumnum>(m_Value(), Moved));
}

void amdgpu::reuseHiddenValues(Module &M) {
  for (CallInst *Hidden : collect<CallInst>(M)) {
    auto *Asm = dyn_cast<InlineAsm>(Hidden->getCalledOperand());
    if (!Asm || !Asm->getAsmString().empty() ||
        Asm->getConstraintString() != "=v,0")
      continue;
    Value *Original = Hidden->getArgOperand(0);
    match(Original, m_BitCast(m_Value(Original)));
    if (isComparisonStep(Original)) {
      replaceInstruction(*Hidden, Hidden->getArgOperand(0));
      continue;
    }
    if (!isa<Instruction>(Original))
      continue;
    for (Use &U : make_early_inc_range(Original->uses()))
      if (auto *User = dyn_cast<BinaryOperator>(U.getUser());
          User && User->getParent() == Hidden->getParent() &&
          Hidden->comesBefore(User))
        U.set(IRBuilder<>(User).CreateBitCast(Hidden, Original->getType()));
  }
}

void amdgpu::loadParametersAtOnce(Function &Kernel) {
  // More would hold too many scalar registers.
  constexpr uint64_t MaxBytes = 64;
  SmallVector<Value *> Values;
  SmallVector<Type *> Types;
  uint64_t Bytes = 0;
  for (Argument &Arg : Kernel.args()) {
    Type *T = Arg.getType();
    uint64_t Size = Kernel.getDataLayout().getTypeStoreSize(T);
    if (!Arg.use_empty() && !Arg.hasByRefAttr() && T->isSingleValueType() &&
        !T->isVectorTy() && (Size == 4 || Size == 8)) {
      Values.push_back(&Arg);
      Types.push_back(T);
      Bytes += Size;
    }
  }
  if (Kernel.size() == 1 || Values.empty() || Bytes > MaxBytes)
    return;

  IRBuilder<> B(Kernel.getEntryBlock().getTerminator());
  std::string Constraints =
      join(SmallVector<StringRef>(Values.size(), "s"), ",");
  CallInst *Use = B.CreateCall(
      InlineAsm::get(FunctionType::get(B.getVoidTy(), Types, false), "",
                     Constraints, /*hasSideEffects=*/true),
      Values);
  Use->setOnlyAccessesInaccessibleMemory();
  for (auto [Index, T] : enumerate(Types))
    if (T->isPointerTy())
      Use->addParamAttr(Index, Attribute::getWithCaptureInfo(
                                   B.getContext(), CaptureInfo::none()));
}
