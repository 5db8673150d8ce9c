//===- Intrinsics.cpp - Intrinsics, as operations and back ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The SPIR-V translator drops some intrinsics, changes the meaning of others,
// and gives the rest OpenCL names. Imported functions it leaves alone.
//
//===----------------------------------------------------------------------===//

#include "Portable/Operations.h"
#include "Portable/Passes.h"
#include "Support/Functions.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"

using namespace llvm;
using namespace heddle;

/// These end with a flag that makes one operand's result poison. The operations
/// have no such flag.
static bool hasPoisonFlag(Intrinsic::ID ID) {
  return ID == Intrinsic::abs || ID == Intrinsic::ctlz || ID == Intrinsic::cttz;
}

const Operation *heddle::operationForIntrinsic(const IntrinsicInst &Call) {
  static const auto ByIntrinsic = [] {
    DenseMap<Intrinsic::ID, SmallVector<const Operation *>> Map;
    for (const Operation &Op : allOperations())
      if (Op.Intrinsic)
        Map[Op.Intrinsic].push_back(&Op);
    // These differ only in signalling NaNs and the rounding mode, neither of
    // which device code can observe.
    for (auto [Alias, ID] :
         {std::pair{Intrinsic::minnum, Intrinsic::minimumnum},
          {Intrinsic::maxnum, Intrinsic::maximumnum},
          {Intrinsic::rint, Intrinsic::roundeven},
          {Intrinsic::nearbyint, Intrinsic::roundeven}}) {
      auto Same = Map.lookup(ID);
      Map[Alias] = Same;
    }
    return Map;
  }();
  Intrinsic::ID ID = Call.getIntrinsicID();
  auto Found = ByIntrinsic.find(ID);
  if (Found == ByIntrinsic.end())
    return nullptr;
  FunctionType *Ty = FunctionType::get(
      Call.getType(),
      Call.getFunctionType()->params().drop_back(hasPoisonFlag(ID)), false);
  for (const Operation *Op : Found->second)
    if (Op->GetType(Call.getContext()) == Ty)
      return Op;
  return nullptr;
}

static void convertMemoryIntrinsic(IRBuilderBase &B, MemIntrinsic &I) {
  auto Generic = [&](Value *V) {
    return B.CreateAddrSpaceCast(V, B.getPtrTy());
  };
  auto *Copy = dyn_cast<MemTransferInst>(&I);
  SmallVector<Value *> Args{Generic(I.getRawDest()),
                            Copy ? Generic(Copy->getRawSource())
                                 : cast<MemSetInst>(I).getValue(),
                            B.CreateZExt(I.getLength(), B.getInt64Ty()),
                            B.getInt32(I.getDestAlign().valueOrOne().value())};
  if (Copy)
    Args.push_back(B.getInt32(Copy->getSourceAlign().valueOrOne().value()));
  Args.push_back(I.getVolatileCst());
  callOperation(B,
                !Copy                 ? "memset"
                : isa<MemMoveInst>(I) ? "memmove"
                                      : "memcpy",
                Args);
}

static void convertIntrinsic(IntrinsicInst &I) {
  IRBuilder<> B(&I);
  Value *Result = nullptr;
  if (const Operation *Op = operationForIntrinsic(I))
    Result = callOperation(B, *Op,
                           to_vector_of<Value *>(drop_end(
                               I.args(), hasPoisonFlag(Op->Intrinsic))));
  else if (auto *Memory = dyn_cast<MemIntrinsic>(&I))
    convertMemoryIntrinsic(B, *Memory);
  else if (isa<AssumeInst>(I))
    callOperation(B, "assume", I.getArgOperand(0));
  else if (is_contained(
               {Intrinsic::trap, Intrinsic::debugtrap, Intrinsic::ubsantrap},
               I.getIntrinsicID()))
    callOperation(B, "trap");
  else if (I.isAssumeLikeIntrinsic() ||
           is_contained({Intrinsic::prefetch, Intrinsic::donothing},
                        I.getIntrinsicID()))
    Result = I.use_empty() ? nullptr : PoisonValue::get(I.getType());
  else
    return;
  replaceInstruction(I, Result);
}

// The operand of unroll_hint, where it is not a count.
static constexpr uint32_t UnrollAnyCount = 0, UnrollFully = -1;

static std::optional<uint32_t> unrollHint(MDNode *Loop) {
  if (GetUnrollMetadata(Loop, "llvm.loop.unroll.disable"))
    return 1;
  if (MDNode *Count = GetUnrollMetadata(Loop, "llvm.loop.unroll.count"))
    return mdconst::extract<ConstantInt>(Count->getOperand(1))->getZExtValue();
  if (GetUnrollMetadata(Loop, "llvm.loop.unroll.full"))
    return UnrollFully;
  if (GetUnrollMetadata(Loop, "llvm.loop.unroll.enable"))
    return UnrollAnyCount;
  return std::nullopt;
}

static void restoreUnrollHint(CallInst &Call, uint32_t Hint) {
  LLVMContext &Ctx = Call.getContext();
  StringRef Name = Hint == 1                ? "llvm.loop.unroll.disable"
                   : Hint == UnrollFully    ? "llvm.loop.unroll.full"
                   : Hint == UnrollAnyCount ? "llvm.loop.unroll.enable"
                                            : "llvm.loop.unroll.count";
  SmallVector<Metadata *> Property{MDString::get(Ctx, Name)};
  if (Name.ends_with("count"))
    Property.push_back(ValueAsMetadata::get(Call.getArgOperand(0)));
  Call.getParent()->getTerminator()->setMetadata(
      LLVMContext::MD_loop, makePostTransformationMetadata(
                                Ctx, nullptr, {}, MDNode::get(Ctx, Property)));
}

void heddle::intrinsicsToOperations(Module &M) {
  for (Instruction *I : collect<Instruction>(M)) {
    if (auto *Call = dyn_cast<IntrinsicInst>(I)) {
      convertIntrinsic(*Call);
    } else if (isa<FreezeInst>(I)) {
      IRBuilder<> B(I);
      if (const Operation *Op = findOperation("freeze", I->getType())) {
        Type *T = Op->GetType(M.getContext())->getReturnType();
        Value *V =
            callOperation(B, *Op, B.CreateAddrSpaceCast(I->getOperand(0), T));
        replaceInstruction(*I, B.CreateAddrSpaceCast(V, I->getType()));
      }
    } else if (isFusable(*I) && !I->hasAllowContract()) {
      IRBuilder<> B(I);
      if (const Operation *Op = findOperation(
              Twine("unfused_") + I->getOpcodeName(), I->getType()))
        replaceInstruction(
            *I, callOperation(B, *Op, {I->getOperand(0), I->getOperand(1)}));
    } else if (MDNode *Loop = I->getMetadata(LLVMContext::MD_loop)) {
      IRBuilder<> B(I);
      if (std::optional<uint32_t> Hint = unrollHint(Loop))
        callOperation(B, "unroll_hint", B.getInt32(*Hint));
    }
  }
}

/// The operand of \p Call that should be a constant, or else \p Default.
static uint64_t constantOperand(CallInst &Call, unsigned Index,
                                uint64_t Default) {
  auto *C = dyn_cast<ConstantInt>(Call.getArgOperand(Index));
  return C ? C->getZExtValue() : Default;
}

static void restore(CallInst &Call, const Operation &Op) {
  if (restoreAtomic(Call, Op.Name))
    return;
  IRBuilder<> B(&Call);
  SmallVector<Value *> Args(Call.args());
  auto AlignAt = [&](unsigned I) {
    return commonAlignment(Align(4096), constantOperand(Call, I, 1) | 4096);
  };
  Value *Result = nullptr;
  if (Op.Intrinsic) {
    if (hasPoisonFlag(Op.Intrinsic))
      Args.push_back(B.getFalse());
    if (Op.Intrinsic == Intrinsic::is_fpclass)
      Args[1] = B.getInt32(constantOperand(Call, 1, 0) & fcAllFlags);
    Result = B.CreateIntrinsic(Call.getType(), Op.Intrinsic, Args);
  } else if (Op.Name == "memcpy" || Op.Name == "memmove") {
    B.CreateMemTransferInst(Op.Name == "memcpy" ? Intrinsic::memcpy
                                                : Intrinsic::memmove,
                            Args[0], AlignAt(3), Args[1], AlignAt(4), Args[2],
                            constantOperand(Call, 5, true));
  } else if (Op.Name == "memset") {
    B.CreateMemSet(Args[0], Args[1], Args[2], AlignAt(3),
                   constantOperand(Call, 4, true));
  } else if (Op.Name == "umulhi_i64") {
    Value *X = B.CreateZExt(Args[0], B.getInt128Ty());
    Value *Product = B.CreateMul(X, B.CreateZExt(Args[1], B.getInt128Ty()));
    Result = B.CreateTrunc(B.CreateLShr(Product, 64), B.getInt64Ty());
  } else if (Op.Name.starts_with("unfused_")) {
    Result = B.CreateBinOp(Op.Name.ends_with("add")   ? Instruction::FAdd
                           : Op.Name.ends_with("sub") ? Instruction::FSub
                                                      : Instruction::FMul,
                           Args[0], Args[1]);
  } else if (Op.Name == "freeze") {
    Result = B.CreateFreeze(Args[0]);
  } else if (Op.Name == "assume") {
    B.CreateAssumption(Args[0]);
  } else if (Op.Name == "unroll_hint") {
    restoreUnrollHint(Call, constantOperand(Call, 0, UnrollAnyCount));
  } else {
    Call.setAttributes({});
    return;
  }
  replaceInstruction(Call, Result);
}

void heddle::restoreOperations(Module &M) {
  for (Function &F : make_early_inc_range(M)) {
    const Operation *Op = F.isDeclaration() ? operationOf(F) : nullptr;
    if (!Op || F.getFunctionType() != Op->GetType(M.getContext()))
      continue;
    declareOperation(M, *Op);
    for (User *U : make_early_inc_range(F.users()))
      if (auto *Call = dyn_cast<CallInst>(U);
          Call && calledOperation(*Call) == Op)
        restore(*Call, *Op);
    if (F.use_empty())
      F.eraseFromParent();
  }
}
