//===- SplitValues.cpp - Replaces values with their parts -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The parts of an aggregate or vector are those of its elements; of a wide
// integer, its 64-bit words; of an odd one, those of its container; of a
// bfloat, an i16. Expand.h lists the instructions that this has to deal with.
//
//===----------------------------------------------------------------------===//

#include "Portable/Expand.h"
#include "Portable/Passes.h"
#include "Portable/Subset.h"
#include "Support/Functions.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/PostOrderIterator.h"

using namespace llvm;
using namespace heddle;

using Parts = SmallVector<Value *, 4>;

static bool isSplit(Type *T) {
  return T->isAggregateType() || T->isVectorTy() || T->isBFloatTy() ||
         (T->isIntegerTy() && !isPortableType(T));
}

static SmallVector<Type *, 4> partTypes(Type *T) {
  SmallVector<Type *, 4> Types;
  if (T->isAggregateType() || T->isVectorTy())
    for (unsigned I : seq(elementCount(T)))
      Types.append(partTypes(elementType(T, I)));
  else if (T->isBFloatTy())
    Types.push_back(Type::getInt16Ty(T->getContext()));
  else if (isSplit(T) && containerOf(T)->getBitWidth() > 64)
    Types.append(containerOf(T)->getBitWidth() / 64,
                 Type::getInt64Ty(T->getContext()));
  else if (!T->isVoidTy())
    Types.push_back(isSplit(T) ? containerOf(T) : T);
  return Types;
}

/// Where the parts of the element at \p Path start among those of a \p T.
static size_t firstPart(Type *T, ArrayRef<unsigned> Path) {
  size_t First = 0;
  for (unsigned Index : Path) {
    if (T->isStructTy())
      for (Type *Earlier : T->subtypes().take_front(Index))
        First += partTypes(Earlier).size();
    else
      First += Index * partTypes(elementType(T, 0)).size();
    T = elementType(T, Index);
  }
  return First;
}

static Parts splitConstant(Constant *C) {
  Type *T = C->getType();
  Parts Result;
  if (!isSplit(T))
    return {C};
  if (T->isAggregateType() || T->isVectorTy()) {
    for (unsigned I : seq(elementCount(T)))
      Result.append(splitConstant(C->getAggregateElement(I)));
    return Result;
  }
  // An undefined value becomes zero, which keeps the spare bits right.
  APInt Bits;
  if (auto *Float = dyn_cast<ConstantFP>(C))
    Bits = Float->getValue().bitcastToAPInt();
  else if (auto *Int = dyn_cast<ConstantInt>(C))
    Bits = Int->getValue();
  SmallVector<Type *, 4> Types = partTypes(T);
  Bits = Bits.zext(64 * Types.size());
  for (auto [I, Part] : enumerate(Types))
    Result.push_back(
        ConstantInt::get(Part, Bits.extractBitsAsZExtValue(64, 64 * I)));
  return Result;
}

/// A result of several parts comes back in memory, through a last parameter.
static FunctionType *splitSignature(FunctionType *Ty) {
  LLVMContext &Ctx = Ty->getContext();
  SmallVector<Type *> Params;
  for (Type *T : Ty->params())
    Params.append(partTypes(T));
  SmallVector<Type *, 4> Results = partTypes(Ty->getReturnType());
  if (Results.size() > 1)
    Params.push_back(PointerType::getUnqual(Ctx));
  return FunctionType::get(Results.size() == 1 ? Results[0]
                                               : Type::getVoidTy(Ctx),
                           Params, Ty->isVarArg());
}

namespace {
class Splitter {
public:
  explicit Splitter(Module &M) : M(M), B(M.getContext()) {}

  void run() {
    for (Function &F : make_early_inc_range(M))
      if (!F.isDeclaration() &&
          any_of(F.getFunctionType()->subtypes(), isSplit))
        splitParameters(F);
    for (Function &F : M)
      if (!F.isDeclaration())
        splitBody(F);
    for (Function *Old : make_first_range(NewFunctions))
      Old->eraseFromParent();
  }

private:
  static constexpr unsigned SlotBytes = 8;

  Parts partsOf(Value *V) const {
    if (auto *C = dyn_cast<Constant>(V))
      return splitConstant(C);
    return isSplit(V->getType()) ? Split.at(V) : Parts{V};
  }

  void define(Value &V, ArrayRef<Value *> NewParts) {
    if (isSplit(V.getType()))
      Split[&V] = Parts(NewParts);
    else if (!NewParts.empty())
      V.replaceAllUsesWith(NewParts.front());
  }

  void splitParameters(Function &F) {
    Function *New = moveToSignature(F, splitSignature(F.getFunctionType()));
    Parts Args(make_pointer_range(New->args()));
    ArrayRef<Value *> Rest = Args;
    for (Argument &Arg : F.args()) {
      size_t Count = partTypes(Arg.getType()).size();
      define(Arg, Rest.take_front(Count));
      Rest = Rest.drop_front(Count);
    }
    NewFunctions[&F] = New;
  }

  void splitBody(Function &F) {
    SmallVector<Instruction *> Old;
    for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&F))
      for (Instruction &I : *BB)
        if (involves(I, isSplit))
          Old.push_back(&I);
    for (Instruction *I : Old) {
      B.SetInsertPoint(I);
      define(*I, split(*I));
    }
    for (Instruction *I : Old)
      if (auto *Phi = dyn_cast<PHINode>(I))
        for (auto [In, From] : zip(Phi->incoming_values(), Phi->blocks()))
          for (auto [NewPhi, Part] : zip_equal(partsOf(Phi), partsOf(In)))
            cast<PHINode>(NewPhi)->addIncoming(Part, From);
    for (Instruction *I : Old)
      I->dropAllReferences();
    for (Instruction *I : Old) {
      Split.erase(I);
      I->eraseFromParent();
    }
  }

  Value *slot(Value *Results, size_t Index) {
    return B.CreateInBoundsPtrAdd(Results, B.getInt64(Index * SlotBytes));
  }

  Type *slotType(Type *T) { return T->isIntegerTy(1) ? B.getInt8Ty() : T; }

  Parts splitCall(CallInst &Call, Function *Callee) {
    Parts Args, Results;
    for (Value *Arg : Call.args())
      Args.append(partsOf(Arg));
    SmallVector<Type *, 4> Types = partTypes(Call.getType());
    if (Types.size() <= 1)
      return Parts(Types.size(), B.CreateCall(Callee, Args));
    Args.push_back(allocateBytes(*Call.getFunction(), Types.size() * SlotBytes,
                                 Align(SlotBytes)));
    B.CreateCall(Callee, Args);
    for (auto [I, T] : enumerate(Types))
      Results.push_back(
          B.CreateTrunc(B.CreateLoad(slotType(T), slot(Args.back(), I)), T));
    return Results;
  }

  void splitReturn(ReturnInst &Return) {
    Parts Results = partsOf(Return.getReturnValue());
    Function *F = Return.getFunction();
    if (Results.size() > 1)
      for (auto [I, Part] : enumerate(Results))
        B.CreateStore(B.CreateZExt(Part, slotType(Part->getType())),
                      slot(F->getArg(F->arg_size() - 1), I));
    B.CreateRet(Results.size() == 1 ? Results[0] : nullptr);
  }

  Parts insertOrExtract(Instruction &I, ArrayRef<unsigned> Path) {
    Parts Whole = partsOf(I.getOperand(0));
    size_t First = firstPart(I.getOperand(0)->getType(), Path);
    if (isa<ExtractValueInst, ExtractElementInst>(I))
      return Parts(ArrayRef(Whole).slice(First, partTypes(I.getType()).size()));
    copy(partsOf(I.getOperand(1)), Whole.begin() + First);
    return Whole;
  }

  /// Emits what \p I does, and returns the parts of its result.
  Parts split(Instruction &I) {
    Parts Result;
    switch (I.getOpcode()) {
    case Instruction::PHI:
      for (Type *T : partTypes(I.getType()))
        Result.push_back(B.CreatePHI(T, I.getNumOperands()));
      return Result;
    case Instruction::Select:
      for (auto [True, False] :
           zip_equal(partsOf(I.getOperand(1)), partsOf(I.getOperand(2))))
        Result.push_back(B.CreateSelect(I.getOperand(0), True, False));
      return Result;
    case Instruction::Freeze:
      for (Value *Part : partsOf(I.getOperand(0)))
        Result.push_back(B.CreateFreeze(Part));
      return Result;
    case Instruction::ExtractValue:
      return insertOrExtract(I, cast<ExtractValueInst>(I).getIndices());
    case Instruction::InsertValue:
      return insertOrExtract(I, cast<InsertValueInst>(I).getIndices());
    case Instruction::ExtractElement:
    case Instruction::InsertElement:
      return insertOrExtract(
          I,
          unsigned(cast<ConstantInt>(I.operands().end()[-1])->getZExtValue()));
    case Instruction::ZExt:
    case Instruction::Trunc:
    case Instruction::BitCast:
      if (partTypes(I.getType()) == partTypes(I.getOperand(0)->getType()))
        return partsOf(I.getOperand(0));
      break;
    case Instruction::Ret:
      splitReturn(cast<ReturnInst>(I));
      return Result;
    case Instruction::Call:
      if (Function *Callee =
              NewFunctions.lookup(cast<CallInst>(I).getCalledFunction()))
        return splitCall(cast<CallInst>(I), Callee);
      break;
    }

    // Not glue: leave a copy for the verifier to report.
    Instruction *Copy = B.Insert(I.clone());
    for (Use &U : Copy->operands())
      if (isSplit(U->getType()))
        U.set(PoisonValue::get(U->getType()));
    return I.getType()->isVoidTy()
               ? Result
               : splitConstant(PoisonValue::get(I.getType()));
  }

  Module &M;
  IRBuilder<> B;
  DenseMap<Value *, Parts> Split;
  MapVector<Function *, Function *> NewFunctions;
};
} // namespace

void heddle::splitValues(Module &M) { Splitter(M).run(); }
