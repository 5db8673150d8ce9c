//===- ThreadState.cpp - Registers that outlive a function ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PTX/ThreadState.h"
#include "Support/Functions.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace heddle;
using namespace heddle::ptx;

const Declaration *DeclarationTable::find(StringRef Name) const {
  if (const Declaration *D = Names.lookup(Name))
    return D;
  // The prefix may itself end in digits. No number has more than 20.
  for (size_t Digits = 1; Digits < std::min<size_t>(Name.size(), 21);
       ++Digits) {
    uint64_t Index;
    if (Name.take_back(Digits).getAsInteger(10, Index))
      break;
    const Declaration *D = Ranges.lookup(Name.drop_back(Digits));
    if (D && Index < *D->NameCount)
      return D;
  }
  return nullptr;
}

void ThreadState::noteDeclarations(ArrayRef<Statement> Body) {
  // Going backwards, a declaration is out of scope if a closing brace is open.
  unsigned Closed = 0;
  for (const Statement &S : reverse(Body)) {
    Closed += std::holds_alternative<CloseScope>(S);
    Closed -= Closed && std::holds_alternative<OpenScope>(S);
    if (const auto *D = std::get_if<Declaration>(&S);
        D && !Closed && D->Where == Space::Register)
      Declarations.add(*D);
  }
}

/// Whether some path reaches a read of \p Slot with no write before it.
static bool isLiveOnEntry(AllocaInst *Slot) {
  DenseMap<BasicBlock *, Instruction *> FirstUse;
  for (User *U : Slot->users()) {
    auto *I = cast<Instruction>(U);
    Instruction *&First = FirstUse[I->getParent()];
    if (!First || I->comesBefore(First))
      First = I;
  }
  SetVector<BasicBlock *> Reached;
  Reached.insert(Slot->getParent());
  for (size_t I = 0; I != Reached.size(); ++I) {
    Instruction *First = FirstUse.lookup(Reached[I]);
    if (!First)
      Reached.insert_range(successors(Reached[I]));
    else if (!isa<StoreInst>(First))
      return true;
  }
  return false;
}

static Value *allocateState(Function &F, Type *StateTy) {
  IRBuilder<> B(&F.getEntryBlock(), F.getEntryBlock().begin());
  Value *State = B.CreateAlloca(StateTy, nullptr, "ptx.state");
  B.CreateStore(Constant::getNullValue(StateTy), State);
  return State;
}

/// Moves the body of \p F to a function that also takes a pointer, last.
static Function *moveBody(Function &F) {
  Function *New = appendParameter(F, PointerType::getUnqual(F.getContext()));
  F.takeName(New);
  New->setName(F.getName() + ".stateful");
  New->setLinkage(GlobalValue::InternalLinkage);
  New->setComdat(nullptr);
  return New;
}

/// Makes \p F call \p Body with a state of its own, for indirect calls.
static void forward(Function &F, Function &Body, Type *StateTy) {
  IRBuilder<> B(BasicBlock::Create(F.getContext(), "", &F));
  SmallVector<Value *> Args(make_pointer_range(F.args()));
  Args.push_back(allocateState(F, StateTy));
  CallInst *Call = B.CreateCall(&Body, Args);
  Call->setAttributes(F.getAttributes().removeFnAttributes(F.getContext()));
  B.CreateRet(Call->getType()->isVoidTy() ? nullptr : Call);
}

/// Gives \p Functions, and all that call them, one state for each thread.
/// Returns its address in each of the functions that now hold their code.
static DenseMap<Function *, Value *> passState(const FunctionSet &Functions,
                                               Type *StateTy) {
  DenseMap<Function *, Value *> Address;
  MapVector<Function *, Function *> Bodies;
  for (Function *F : Functions) {
    if (isKernel(*F) || F->isVarArg()) {
      Address[F] = allocateState(*F, StateTy);
      continue;
    }
    Function *Body = Bodies[F] = moveBody(*F);
    Address[Body] = Body->getArg(F->arg_size());
  }
  for (auto [F, Body] : Bodies) {
    for (CallInst *Call : directCalls(*F)) {
      SmallVector<Value *> Args(Call->args());
      Args.push_back(Address.at(Call->getFunction()));
      CallInst *New = IRBuilder<>(Call).CreateCall(Body, Args);
      New->setAttributes(Call->getAttributes());
      Call->replaceAllUsesWith(New);
      Call->eraseFromParent();
    }
    forward(*F, *Body, StateTy);
  }
  return Address;
}

void ThreadState::passBetweenFunctions() {
  SmallVector<Type *> Fields;
  MapVector<Instruction *, unsigned> Shared;
  for (const auto &[Name, List] : Slots) {
    if (List.size() == 1 || none_of(List, isLiveOnEntry))
      continue;
    for (AllocaInst *Slot : List)
      Shared[Slot] = Fields.size();
    // Functions that never meet may declare the name with different types.
    Fields.push_back((*max_element(List, [](AllocaInst *L, AllocaInst *R) {
                       const DataLayout &DL = L->getDataLayout();
                       return *L->getAllocationSize(DL) <
                              *R->getAllocationSize(DL);
                     }))->getAllocatedType());
  }
  if (Fields.empty())
    return;

  auto *StateTy = StructType::get(Fields[0]->getContext(), Fields);
  DenseMap<Function *, Value *> Address = passState(
      functionsReaching(*Shared.front().first->getModule(),
                        [&](Instruction &I) { return Shared.contains(&I); }),
      StateTy);
  for (auto [Slot, Field] : Shared) {
    Slot->replaceAllUsesWith(IRBuilder<>(Slot).CreateStructGEP(
        StateTy, Address.at(Slot->getFunction()), Field));
    Slot->eraseFromParent();
  }
}
