//===- Instructions.cpp - What only some generations have -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Portable/Operations.h"
#include "Portable/Subset.h"
#include "Support/Functions.h"
#include "Target/NVPTX/NVPTX.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;
using namespace heddle;

/// The operations that Library defines with HEDDLE_NATIVE, and the first
/// generation that can run each such definition.
static constexpr std::pair<StringLiteral, unsigned> Natives[] = {
    {"fma_bf16", 80},    {"mma_b1", 80},      {"mma_bf16", 80},
    {"mma_f16", 75},     {"mma_f64", 80},     {"mma_i4", 75},
    {"mma_i8", 75},      {"mma_tf32", 80},    {"mma_m8n8k4_f16", 70},
    {"to_bf16_f32", 80}, {"to_tf32_f32", 80}, {"transpose_matrix", 75}};

/// The calls of load_matrix, from \p First on, that read the matrices of one
/// ldmatrix in order. Empty if they are not found together.
static SmallVector<CallInst *> findMatrixLoads(CallInst &First) {
  SmallVector<CallInst *> Loads;
  for (Instruction *I = &First; I && Loads.size() != 4; I = I->getNextNode()) {
    auto *Call = dyn_cast<CallInst>(I);
    if (Call && Call->getCalledOperand() == First.getCalledOperand() &&
        Call->getArgOperand(0) == First.getArgOperand(0) &&
        Call->getArgOperand(1) ==
            ConstantInt::get(I->getType(), Loads.size()) &&
        Call->getArgOperand(2) == First.getArgOperand(2))
      Loads.push_back(Call);
    else if (I->mayHaveSideEffects())
      break;
  }
  Loads.truncate(bit_floor(Loads.size()));
  return Loads;
}

static void joinMatrixLoads(Module &M) {
  static constexpr Intrinsic::ID Forms[][2] = {
      {Intrinsic::nvvm_ldmatrix_sync_aligned_m8n8_x1_b16,
       Intrinsic::nvvm_ldmatrix_sync_aligned_m8n8_x1_trans_b16},
      {Intrinsic::nvvm_ldmatrix_sync_aligned_m8n8_x2_b16,
       Intrinsic::nvvm_ldmatrix_sync_aligned_m8n8_x2_trans_b16},
      {Intrinsic::nvvm_ldmatrix_sync_aligned_m8n8_x4_b16,
       Intrinsic::nvvm_ldmatrix_sync_aligned_m8n8_x4_trans_b16}};
  SmallVector<SmallVector<CallInst *>> Groups;
  for (CallInst *Call : operationCalls(M, "load_matrix"))
    Groups.push_back(findMatrixLoads(*Call));
  for (ArrayRef<CallInst *> Loads : Groups) {
    auto *Transposes = Loads.empty()
                           ? nullptr
                           : dyn_cast<ConstantInt>(Loads[0]->getOperand(2));
    if (!Transposes)
      continue;
    IRBuilder<> B(Loads[0]);
    Value *Row =
        B.CreateIntToPtr(Loads[0]->getArgOperand(0), B.getPtrTy(SharedSpace));
    CallInst *All = B.CreateIntrinsic(
        Forms[Log2_32(Loads.size())][Transposes->isOne()], Row->getType(), Row);
    All->setConvergent();
    for (auto [Index, Load] : enumerate(Loads)) {
      B.SetInsertPoint(Load);
      replaceInstruction(
          *Load, Loads.size() == 1 ? All : B.CreateExtractValue(All, Index));
    }
  }
}

void nvptx::selectInstructions(Module &M, unsigned Capability) {
  if (Capability >= 75)
    joinMatrixLoads(M);
  for (auto [Name, First] : Natives)
    if (Function *F = M.getFunction(("__heddle_" + Name).str());
        F && Capability >= First)
      F->setName("heddle_native_" + Name);
}
