//===- Atomics.cpp - Atomics, as operations and back ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The SPIR-V translator loses the order and scope of LLVM's atomics.
//
//===----------------------------------------------------------------------===//

#include "Portable/Operations.h"
#include "Portable/Passes.h"
#include "Portable/Unsupported.h"
#include "Support/Functions.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;
using namespace heddle;

static constexpr std::pair<StringLiteral, AtomicRMWInst::BinOp> Updates[] = {
    {"atomic_exchange", AtomicRMWInst::Xchg},
    {"atomic_add", AtomicRMWInst::Add},
    {"atomic_sub", AtomicRMWInst::Sub},
    {"atomic_and", AtomicRMWInst::And},
    {"atomic_or", AtomicRMWInst::Or},
    {"atomic_xor", AtomicRMWInst::Xor},
    {"atomic_smin", AtomicRMWInst::Min},
    {"atomic_smax", AtomicRMWInst::Max},
    {"atomic_umin", AtomicRMWInst::UMin},
    {"atomic_umax", AtomicRMWInst::UMax},
    {"atomic_fadd", AtomicRMWInst::FAdd},
    {"atomic_fmin", AtomicRMWInst::FMin},
    {"atomic_fmax", AtomicRMWInst::FMax},
    {"atomic_increment", AtomicRMWInst::UIncWrap},
    {"atomic_decrement", AtomicRMWInst::UDecWrap}};

/// Indexed by ops::Order.
static constexpr AtomicOrdering Orders[] = {
    AtomicOrdering::Monotonic, AtomicOrdering::Acquire, AtomicOrdering::Release,
    AtomicOrdering::AcquireRelease, AtomicOrdering::SequentiallyConsistent};

namespace {
/// Emits operations with the address, order and scope of one instruction.
class AtomicEmitter {
public:
  AtomicEmitter(Instruction &I, Value *Address, AtomicOrdering Ordering)
      : B(&I) {
    if (Address)
      this->Address = B.CreateAddrSpaceCast(Address, B.getPtrTy());
    if (Ordering != AtomicOrdering::Unordered)
      Order = find(Orders, Ordering) - Orders;
    for (ops::Scope S : {ops::ThreadScope, ops::BlockScope, ops::DeviceScope})
      if (getAtomicSyncScopeID(&I) == syncScopeOf(I.getContext(), S))
        Scope = S;
  }

  Value *fence() {
    return callOperation(B, "fence", {B.getInt32(Order), B.getInt32(Scope)});
  }

  /// Calls the operation \p Name for \p T, or for integers of its size.
  Value *call(StringRef Name, Type *T, ArrayRef<Value *> Operands = {}) {
    Type *Working = findOperation(Name, T) ? T : bitsOf(T);
    const Operation *Op = findOperation(Name, Working);
    if (!Op) {
      markUnsupported(B, "atomic accesses of " +
                             Twine(Working->getIntegerBitWidth()) +
                             " bits are not supported in device code");
      return PoisonValue::get(T);
    }
    SmallVector<Value *> Args{Address};
    for (Value *V : Operands)
      Args.push_back(B.CreateBitOrPointerCast(V, Working));
    Args.append({B.getInt32(Order), B.getInt32(Scope)});
    Value *Result = callOperation(B, *Op, Args);
    return Result->getType()->isVoidTy() ? Result
                                         : B.CreateBitOrPointerCast(Result, T);
  }

  /// Returns the old value, and whether it was the expected one.
  std::pair<Value *, Value *> compareExchange(Value *Expected, Value *New) {
    Type *Bits = bitsOf(New->getType());
    Value *Old =
        call("atomic_compare_exchange", New->getType(), {Expected, New});
    Value *OldBits = B.CreateBitOrPointerCast(Old, Bits);
    return {Old,
            B.CreateICmpEQ(OldBits, B.CreateBitOrPointerCast(Expected, Bits))};
  }

  Value *update(AtomicRMWInst &I) {
    for (auto [Name, Kind] : Updates)
      if (Kind == I.getOperation() &&
          (Kind == AtomicRMWInst::Xchg || findOperation(Name, I.getType())))
        return call(Name, I.getType(), I.getValOperand());

    // Any other update is retried until no thread has come between.
    BasicBlock *Before = I.getParent();
    BasicBlock *Retry = Before->splitBasicBlock(&I);
    BasicBlock *After = Retry->splitBasicBlock(&I);
    Retry->getTerminator()->eraseFromParent();
    B.SetInsertPoint(Retry);
    PHINode *Guess = B.CreatePHI(I.getType(), 2);
    auto [Old, Done] =
        compareExchange(Guess, buildAtomicRMWValue(I.getOperation(), B, Guess,
                                                   I.getValOperand()));
    B.CreateCondBr(Done, After, Retry);
    Guess->addIncoming(Constant::getNullValue(I.getType()), Before);
    Guess->addIncoming(Old, Retry);
    return Old;
  }

  IRBuilder<> B;

private:
  Type *bitsOf(Type *T) {
    return B.getIntNTy(
        B.GetInsertBlock()->getDataLayout().getTypeSizeInBits(T));
  }

  Value *Address = nullptr;
  unsigned Order = ops::Relaxed, Scope = ops::SystemScope;
};
} // namespace

static Value *toOperation(Instruction &I) {
  if (auto *Fence = dyn_cast<FenceInst>(&I))
    return AtomicEmitter(I, nullptr, Fence->getOrdering()).fence();
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return AtomicEmitter(I, Load->getPointerOperand(), Load->getOrdering())
        .call("atomic_load", I.getType());
  if (auto *Store = dyn_cast<StoreInst>(&I))
    return AtomicEmitter(I, Store->getPointerOperand(), Store->getOrdering())
        .call("atomic_store", getLoadStoreType(&I), Store->getValueOperand());
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return AtomicEmitter(I, Update->getPointerOperand(), Update->getOrdering())
        .update(*Update);
  auto &Swap = cast<AtomicCmpXchgInst>(I);
  AtomicEmitter E(I, Swap.getPointerOperand(), Swap.getMergedOrdering());
  auto [Old, Done] =
      E.compareExchange(Swap.getCompareOperand(), Swap.getNewValOperand());
  return E.B.CreateInsertValue(
      E.B.CreateInsertValue(PoisonValue::get(I.getType()), Old, 0), Done, 1);
}

void heddle::atomicsToOperations(Module &M) {
  for (Instruction *I : collect<Instruction>(M))
    if (I->isAtomic())
      replaceInstruction(*I, toOperation(*I));
}

bool heddle::restoreAtomic(CallInst &Call, StringRef Name) {
  if (Name != "fence" && !Name.starts_with("atomic_"))
    return false;
  auto Operand = [&](unsigned FromEnd, unsigned Strongest) -> unsigned {
    auto *C =
        dyn_cast<ConstantInt>(Call.getArgOperand(Call.arg_size() - FromEnd));
    return C ? C->getLimitedValue(Strongest) : Strongest;
  };
  AtomicOrdering Order = Orders[Operand(2, ops::Sequential)];
  SyncScope::ID Scope =
      syncScopeOf(Call.getContext(), ops::Scope(Operand(1, ops::SystemScope)));
  // An order that LLVM does not allow for the instruction is strengthened.
  auto Unless = [&](AtomicOrdering Invalid) {
    return Order == Invalid || Order == AtomicOrdering::AcquireRelease
               ? AtomicOrdering::SequentiallyConsistent
               : Order;
  };

  IRBuilder<> B(&Call);
  Value *Address = Call.getArgOperand(0), *V = Call.getArgOperand(1);
  Value *Result = nullptr;
  if (Name == "fence") {
    if (Order != AtomicOrdering::Monotonic)
      B.CreateFence(Order, Scope);
  } else if (Name == "atomic_load") {
    LoadInst *Load = B.CreateLoad(Call.getType(), Address);
    Load->setAtomic(Unless(AtomicOrdering::Release), Scope);
    Result = Load;
  } else if (Name == "atomic_store") {
    B.CreateStore(V, Address)
        ->setAtomic(Unless(AtomicOrdering::Acquire), Scope);
  } else if (Name == "atomic_compare_exchange") {
    Result = B.CreateExtractValue(
        B.CreateAtomicCmpXchg(
            Address, V, Call.getArgOperand(2), {}, Order,
            AtomicCmpXchgInst::getStrongestFailureOrdering(Order), Scope),
        0);
  } else {
    const auto *Row =
        find_if(Updates, [&](auto &U) { return U.first == Name; });
    if (Row == std::end(Updates))
      return false;
    Result = B.CreateAtomicRMW(Row->second, Address, V, {}, Order, Scope);
  }
  replaceInstruction(Call, Result);
  return true;
}
