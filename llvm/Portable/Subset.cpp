//===- Subset.cpp - The verifier of the portable subset -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Portable/Subset.h"
#include "Portable/Operations.h"
#include "Portable/Unsupported.h"
#include "Support/Functions.h"
#include "Support/SourceError.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace heddle;

static std::string unsupported(const Twine &What) {
  return (What + " is not supported in device code").str();
}

static std::string checkType(Type *T) {
  if (isPortableType(T))
    return "";
  std::string Name;
  raw_string_ostream(Name) << *T;
  return unsupported("the type '" + Name + "'");
}

static bool isStorageType(Type *T) {
  if (T->isArrayTy() && T->getArrayNumElements())
    T = T->getArrayElementType();
  return isPortableType(T) && !T->isIntegerTy(1);
}

static std::string checkCall(const CallInst &Call) {
  const Function *Callee = Call.getCalledFunction();
  if (!Callee)
    return unsupported(Call.isInlineAsm() ? "this inline assembly"
                                          : "an indirect call");
  if (Callee->getName() == UnsupportedMarker)
    return Call.getFnAttr(UnsupportedMarker).getValueAsString().str();
  if (Callee->hasKernelCallingConv())
    return unsupported("calling a kernel");
  if (Callee->isIntrinsic())
    return unsupported("'" + Callee->getName() + "'");
  if (Callee->isDeclaration() && !operationOf(*Callee))
    return Callee->getName().starts_with(OperationPrefix)
               ? ("the operation '" + Callee->getName() +
                  "' is unknown to this version of Heddle")
                     .str()
               : "undefined reference to device function '" +
                     demangle(Callee->getName()) + "'";
  return "";
}

static bool isPortableInstruction(const Instruction &I) {
  if (I.isAtomic())
    return false;
  if (I.isBinaryOp())
    return !I.getType()->isIntegerTy(1) || I.isBitwiseLogicOp();
  if (isa<SIToFPInst, UIToFPInst>(I))
    return !I.getOperand(0)->getType()->isIntegerTy(1);
  if (isa<LoadInst, StoreInst>(I))
    return isStorageType(getLoadStoreType(&I));
  if (const auto *GEP = dyn_cast<GetElementPtrInst>(&I))
    return GEP->getNumIndices() == 1 &&
           GEP->getSourceElementType()->isIntegerTy();
  if (const auto *Variable = dyn_cast<AllocaInst>(&I))
    return isStorageType(Variable->getAllocatedType());
  return isa<CastInst, CmpInst, UnaryOperator, SelectInst, PHINode, CallInst,
             BranchInst, SwitchInst, ReturnInst, UnreachableInst>(I);
}

/// Returns what is wrong with \p I, or nothing.
static std::string check(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (Call)
    if (std::string Problem = checkCall(*Call); !Problem.empty())
      return Problem;
  if (const auto *Variable = dyn_cast<AllocaInst>(&I))
    if (!Variable->isStaticAlloca())
      return unsupported("a stack allocation of dynamic size");
  if (!isPortableInstruction(I))
    return unsupported(Twine("this '") + I.getOpcodeName() + "' instruction");
  for (const Use &U : Call ? Call->args() : I.operands()) {
    if (!isPortableType(U->getType()))
      return checkType(U->getType());
    if (isa<Function, BlockAddress>(U))
      return unsupported("the address of code");
  }
  return checkType(I.getType());
}

/// Whether \p A and \p B differ in no more than address spaces.
static bool isSameSignature(FunctionType *A, FunctionType *B) {
  return !A->isVarArg() &&
         equal(A->subtypes(), B->subtypes(), [](Type *X, Type *Y) {
           return X == Y || (X->isPointerTy() && Y->isPointerTy());
         });
}

static std::string checkSignature(const Function &F) {
  if (const Operation *Op = operationOf(F))
    if (!F.isDeclaration() ||
        !isSameSignature(F.getFunctionType(), Op->GetType(F.getContext())))
      return ("'" + F.getName() + "' does not match the operation").str();
  if (F.isDeclaration())
    return "";
  if (F.isVarArg())
    return unsupported("a variable number of arguments");
  for (const Argument &Arg : F.args())
    if (Arg.hasByValAttr() &&
        !(isKernel(F) && isStorageType(Arg.getParamByValType())))
      return unsupported("this parameter passed by value");
  for (Type *T : F.getFunctionType()->subtypes())
    if (!isPortableType(T))
      return checkType(T);
  return "";
}

Error heddle::verifySubset(const Module &M) {
  constexpr unsigned MaxErrors = 20;
  Error Errors = Error::success();
  // Inlining and unrolling repeat one mistake many times.
  StringSet<> Seen;
  auto Report = [&](const auto &Place, const std::string &Problem) {
    if (Problem.empty() || Seen.size() >= MaxErrors)
      return;
    if (Seen.insert(toString(errorAt(Place, Problem))).second)
      addError(Errors, errorAt(Place, Problem));
  };
  for (const Function &F : M) {
    Report(F, checkSignature(F));
    for (const Instruction &I : instructions(F))
      Report(I, check(I));
  }
  for (const GlobalVariable &V : M.globals())
    if (V.getAddressSpace() != SharedSpace || !isStorageType(V.getValueType()))
      addError(Errors, createStringError("the variable '" + V.getName() +
                                         "' is not an array in shared memory"));
  return Errors;
}
