//===- Expand.cpp - Expands until only glue is left -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Portable/Expand.h"
#include "Portable/Passes.h"
#include "Portable/Subset.h"
#include "Support/Functions.h"
#include "llvm/Analysis/InstSimplifyFolder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/IntegerDivision.h"

using namespace llvm;
using namespace heddle;

Value *heddle::rebuild(IRBuilderBase &B, Instruction &I, Type *Result,
                       ArrayRef<Value *> Operands) {
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return B.CreateIntrinsic(Result, Call->getIntrinsicID(), Operands,
                             isa<FPMathOperator>(I) ? &I : FMFSource());
  Instruction *Copy = I.clone();
  for (auto [Index, Operand] : enumerate(Operands))
    Copy->setOperand(Index, Operand);
  Copy->mutateType(Result);
  Copy->dropPoisonGeneratingAnnotations();
  return B.Insert(Copy);
}

//===----------------------------------------------------------------------===//
// Loads and stores
//===----------------------------------------------------------------------===//

/// Loads a \p T from, or stores \p Stored at, an offset from where \p Access
/// does.
static Value *accessPiece(IRBuilderBase &B, Instruction &Access, Type *T,
                          uint64_t Offset, Value *Stored) {
  Value *Address = B.CreateInBoundsPtrAdd(getLoadStorePointerOperand(&Access),
                                          B.getInt64(Offset));
  Align Alignment = commonAlignment(getLoadStoreAlignment(&Access), Offset);
  Instruction *Piece;
  if (Stored)
    Piece =
        B.CreateAlignedStore(Stored, Address, Alignment, Access.isVolatile());
  else
    Piece = B.CreateAlignedLoad(T, Address, Alignment, Access.isVolatile());
  Piece->copyMetadata(Access, LLVMContext::MD_nontemporal);
  return Piece;
}

static Value *accessElements(IRBuilderBase &B, Instruction &I, Type *T,
                             Value *Stored) {
  Value *Result = PoisonValue::get(T);
  for (unsigned Index : seq(elementCount(T))) {
    Value *Element = !Stored           ? nullptr
                     : T->isVectorTy() ? B.CreateExtractElement(Stored, Index)
                                       : B.CreateExtractValue(Stored, Index);
    Element = accessPiece(B, I, elementType(T, Index),
                          elementOffset(I.getDataLayout(), T, Index), Element);
    if (!Stored)
      Result = T->isVectorTy() ? B.CreateInsertElement(Result, Element, Index)
                               : B.CreateInsertValue(Result, Element, Index);
  }
  return Result;
}

static Value *accessBytes(IRBuilderBase &B, Instruction &I, Type *T,
                          Value *Stored) {
  Type *Bits = B.getIntNTy(I.getDataLayout().getTypeSizeInBits(T));
  Type *Container = containerOf(Bits);
  Value *All = Stored ? B.CreateZExt(B.CreateBitCast(Stored, Bits), Container)
                      : ConstantInt::get(Container, 0);
  uint64_t Size = I.getDataLayout().getTypeStoreSize(T);
  for (uint64_t Offset = 0, Step; Offset != Size; Offset += Step) {
    Step = bit_floor(std::min<uint64_t>(Size - Offset, 8));
    Type *Piece = B.getIntNTy(Step * 8);
    if (Stored) {
      accessPiece(B, I, Piece, Offset,
                  B.CreateTrunc(B.CreateLShr(All, Offset * 8), Piece));
      continue;
    }
    Value *Loaded = accessPiece(B, I, Piece, Offset, nullptr);
    All = B.CreateOr(B.CreateShl(B.CreateZExt(Loaded, Container), Offset * 8),
                     All);
  }
  return Stored ? All : B.CreateBitCast(B.CreateTrunc(All, Bits), T);
}

static Value *expandAccess(IRBuilderBase &B, Instruction &I) {
  Type *T = getLoadStoreType(&I);
  if (I.isAtomic() || (isPortableType(T) && !T->isIntegerTy(1)))
    return nullptr;
  Value *Stored = isa<StoreInst>(I) ? I.getOperand(0) : nullptr;
  if (T->isAggregateType() ||
      (T->isVectorTy() && !isOddInteger(T->getScalarType())))
    return accessElements(B, I, T, Stored);
  if (T->isIntOrIntVectorTy() || T->isBFloatTy())
    return accessBytes(B, I, T, Stored);
  return nullptr;
}

//===----------------------------------------------------------------------===//
// bfloat, which is computed in float
//===----------------------------------------------------------------------===//

static Value *extendBFloat(IRBuilderBase &B, Value *V) {
  Value *Bits =
      B.CreateZExt(B.CreateBitCast(V, B.getInt16Ty()), B.getInt32Ty());
  return B.CreateBitCast(B.CreateShl(Bits, 16), B.getFloatTy());
}

static Value *roundToBFloat(IRBuilderBase &B, Value *V) {
  Value *Float = B.CreateFPCast(V, B.getFloatTy());
  Value *Bits = B.CreateBitCast(Float, B.getInt32Ty());
  if (V->getType()->isDoubleTy()) {
    // Rounding to odd first makes the second rounding exact.
    Value *Back = B.CreateFPExt(Float, V->getType());
    Value *Grew = B.CreateFCmpOGT(B.CreateUnaryIntrinsic(Intrinsic::fabs, Back),
                                  B.CreateUnaryIntrinsic(Intrinsic::fabs, V));
    Bits = B.CreateOr(B.CreateSub(Bits, B.CreateZExt(Grew, B.getInt32Ty())),
                      B.CreateZExt(B.CreateFCmpONE(Back, V), B.getInt32Ty()));
  }
  Value *Bias =
      B.CreateAdd(B.CreateAnd(B.CreateLShr(Bits, 16), 1), B.getInt32(0x7fff));
  Value *Rounded =
      B.CreateTrunc(B.CreateLShr(B.CreateAdd(Bits, Bias), 16), B.getInt16Ty());
  return B.CreateBitCast(
      B.CreateSelect(B.CreateFCmpUNO(V, V), B.getInt16(0x7fff), Rounded),
      B.getBFloatTy());
}

static Value *expandBFloat(IRBuilderBase &B, Instruction &I) {
  Type *Result = I.getType();
  if (!involves(I, [](Type *T) { return T->isBFloatTy(); }))
    return nullptr;
  if (isa<BitCastInst>(I))
    return involves(I, [](Type *T) { return T->isHalfTy(); })
               ? B.Insert(new BitCastInst(
                     B.CreateBitCast(I.getOperand(0), B.getInt16Ty()), Result))
               : nullptr;
  if (isa<FPExtInst>(I))
    return B.CreateFPExt(extendBFloat(B, I.getOperand(0)), Result);
  if (isa<FPTruncInst>(I))
    return roundToBFloat(B, I.getOperand(0));
  if (!isa<BinaryOperator, UnaryOperator, CmpInst, CastInst, IntrinsicInst>(I))
    return nullptr;
  SmallVector<Value *> Operands;
  for (Value *V : isa<CallInst>(I) ? cast<CallInst>(I).args() : I.operands())
    Operands.push_back(V->getType()->isBFloatTy() ? extendBFloat(B, V) : V);
  if (!Result->isBFloatTy())
    return rebuild(B, I, Result, Operands);
  Type *Working = I.isCast() ? B.getDoubleTy() : B.getFloatTy();
  return roundToBFloat(B, rebuild(B, I, Working, Operands));
}

//===----------------------------------------------------------------------===//
// The driver
//===----------------------------------------------------------------------===//

/// Reduces the condition to the number of the case that it matches.
static bool expandSwitch(IRBuilderBase &B, SwitchInst &Switch) {
  Value *Condition = Switch.getCondition();
  Type *T = Condition->getType();
  if (!isOddInteger(T) && !isWideInteger(T))
    return false;
  Value *Number = B.getInt32(-1);
  for (auto Case : Switch.cases()) {
    ConstantInt *Index = B.getInt32(Case.getCaseIndex());
    Number = B.CreateSelect(B.CreateICmpEQ(Condition, Case.getCaseValue()),
                            Index, Number);
    Case.setValue(Index);
  }
  Switch.setCondition(Number);
  return true;
}

/// Converts between pointers and integers through i64 only.
static Value *expandPointerCast(IRBuilderBase &B, Instruction &I) {
  Type *I64 = B.getInt64Ty();
  if (isa<PtrToAddrInst>(I) || (isa<PtrToIntInst>(I) && I.getType() != I64))
    return B.CreateZExtOrTrunc(B.Insert(new PtrToIntInst(I.getOperand(0), I64)),
                               I.getType());
  if (isa<IntToPtrInst>(I) && I.getOperand(0)->getType() != I64)
    return B.Insert(new IntToPtrInst(B.CreateZExtOrTrunc(I.getOperand(0), I64),
                                     I.getType()));
  return nullptr;
}

static Value *replacementFor(IRBuilderBase &B, Instruction &I) {
  if (isa<LoadInst, StoreInst>(I))
    return expandAccess(B, I);
  if (involves(I, [](Type *T) { return T->isVectorTy(); }))
    return expandVector(B, I);
  if (Value *V = expandBFloat(B, I))
    return V;
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return expandIntrinsic(B, *Call);
  if (Value *V = expandPointerCast(B, I))
    return V;
  if (involves(I, isOddInteger))
    if (Value *V = expandOddInteger(B, I))
      return V;
  return involves(I, isWideInteger) ? expandWideInteger(B, I) : nullptr;
}

static bool expand(Instruction &I) {
  if (I.isIntDivRem() && isWideInteger(I.getType())) {
    auto *Division = cast<BinaryOperator>(&I);
    return is_contained({Instruction::SDiv, Instruction::UDiv}, I.getOpcode())
               ? expandDivision(Division)
               : expandRemainder(Division);
  }
  IRBuilder<InstSimplifyFolder> B(I.getContext(),
                                  InstSimplifyFolder(I.getDataLayout()));
  B.SetInsertPoint(&I);
  if (auto *Switch = dyn_cast<SwitchInst>(&I))
    return expandSwitch(B, *Switch);
  Value *Replacement = replacementFor(B, I);
  if (Replacement)
    replaceInstruction(I, Replacement);
  return Replacement;
}

void heddle::expandComputations(Function &F) {
  for (bool Changed = true; Changed;) {
    Changed = false;
    expandConstantExpressions(F);
    for (Instruction *I : to_vector(make_pointer_range(instructions(F))))
      Changed |= expand(*I);
  }
}
