//===- Barrier.cpp - Barriers ---------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PTX/Families.h"
#include "PTX/InlineAsm.h"
#include "Support/Functions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/NVPTXAddrSpace.h"

using namespace llvm;
using namespace heddle;
using namespace heddle::ptx;

static constexpr unsigned NamedBarrierCount = 16;

/// The shared memory behind the barriers that have a thread count.
static Constant *namedBarriers(Module &M) {
  constexpr StringLiteral Name = "ptx.named_barriers";
  Type *Ty =
      ArrayType::get(Type::getInt64Ty(M.getContext()), NamedBarrierCount);
  GlobalVariable *Variable = M.getOrInsertGlobal(Name, Ty, [&] {
    return new GlobalVariable(
        M, Ty, /*isConstant=*/false, GlobalValue::LinkOnceODRLinkage,
        UndefValue::get(Ty), Name, nullptr, GlobalValue::NotThreadLocal,
        NVPTXAS::ADDRESS_SPACE_SHARED);
  });
  Variable->setAlignment(Align(8));
  return ConstantExpr::getAddrSpaceCast(Variable,
                                        PointerType::getUnqual(M.getContext()));
}

void ptx::setUpNamedBarriers(Module &M) {
  const Operation *Op = findOperation("named_barrier");
  if (!M.getFunction(Op->Symbol))
    return;
  FunctionSet Reaching = functionsReaching(
      M, [&](Instruction &I) { return calledOperation(I) == Op; });
  bool Anywhere = any_of(Reaching, [](Function *F) {
    return !isKernel(*F) && F->hasAddressTaken();
  });
  for (Function *F : kernels(M)) {
    if (!Anywhere && !Reaching.contains(F))
      continue;
    IRBuilder<> B(M.getContext());
    B.SetInsertPointPastAllocas(F);
    callOperation(B, "named_barrier_init",
                  {namedBarriers(M), B.getInt32(NamedBarrierCount)});
  }
}

static void emitBarrier(Emitter &E) {
  IRBuilderBase &B = E.B;
  if (E.opcode() == "bar" && E.take("warp")) {
    E.expect("sync");
    E.call("warp_barrier", E.read(0, B32));
    return;
  }
  E.take("cta");
  if (E.opcode() == "barrier")
    E.take("aligned");
  StringRef Kind = E.expect("sync arrive red");
  bool Reduces = Kind == "red";
  StringRef Reduction = Reduces ? E.expect("popc and or") : "";
  if (Reduces)
    E.expectType(Reduction == "popc" ? "u32" : "pred");

  unsigned Next = Reduces;
  Value *Id = E.read(Next++, B32);
  if (auto *Constant = dyn_cast<ConstantInt>(Id);
      Constant && Constant->uge(NamedBarrierCount))
    E.fail("needs a barrier below " + Twine(NamedBarrierCount));
  Value *Threads = Kind == "arrive" || E.numOperands() > Next + Reduces
                       ? E.read(Next++, B32)
                       : B.getInt32(0);
  Value *Predicate = Reduces ? E.read(Next, Pred) : B.getFalse();

  // With the whole block at each, it makes no difference which barrier it is.
  if (Threads == B.getInt32(0)) {
    if (Kind == "arrive")
      E.fail("needs a thread count");
    else if (!Reduces)
      E.call("barrier");
    else
      E.write(0,
              E.call("barrier_" + (Reduction == "popc" ? "count" : Reduction),
                     Predicate));
    return;
  }
  if (auto *Constant = dyn_cast<ConstantInt>(Threads);
      Constant && Constant->getZExtValue() % 32)
    E.fail("needs a thread count that is a multiple of 32");
  Value *Barrier = B.CreateGEP(B.getInt64Ty(),
                               namedBarriers(*B.GetInsertBlock()->getModule()),
                               B.CreateAnd(Id, NamedBarrierCount - 1));
  bool IsAnd = Reduction == "and";
  Value *Count =
      E.call("named_barrier",
             {Barrier, Threads, IsAnd ? B.CreateNot(Predicate) : Predicate,
              B.getInt1(Kind != "arrive")});
  if (Reduces)
    E.write(0, Reduction == "popc" ? Count
               : IsAnd             ? B.CreateIsNull(Count)
                                   : B.CreateIsNotNull(Count));
}

static Value *mbarrierAt(Emitter &E, unsigned Index) {
  E.expectType("b64");
  return E.address(Index, E.takeSpace("shared"));
}

/// Asynchronous copies have ended by now. Without .noinc, their arrival only
/// cancels the increment that this instruction would make.
void ptx::emitAsyncArrive(Emitter &E) {
  E.expect("arrive");
  Value *Barrier = mbarrierAt(E, 0);
  if (E.take("noinc"))
    E.call("mbarrier_arrive", {Barrier, E.B.getInt32(1), E.B.getFalse()});
}

static void emitMbarrier(Emitter &E) {
  IRBuilderBase &B = E.B;
  StringRef Kind =
      E.expect("init inval arrive arrive_drop test_wait pending_count");
  if (Kind == "init") {
    E.call("mbarrier_init", {mbarrierAt(E, 0), E.read(1, B32)});
  } else if (Kind == "inval") {
    mbarrierAt(E, 0);
  } else if (Kind == "pending_count") {
    E.write(0, B.CreateTrunc(E.read(1, E.expectType("b64")), B.getInt32Ty()));
  } else if (Kind == "test_wait") {
    E.take("acquire");
    E.take("cta");
    Value *Barrier = mbarrierAt(E, 1);
    Value *Phase = E.take("parity")
                       ? B.CreateTrunc(E.read(2, B32), B.getInt1Ty())
                       : B.CreateIsNeg(E.read(2, B64));
    E.write(0, E.call("mbarrier_test", {Barrier, Phase}));
  } else {
    E.take("release");
    E.take("cta");
    Value *Barrier = mbarrierAt(E, 1);
    Value *Count = E.take("noComplete") || E.numOperands() > 2 ? E.read(2, B32)
                                                               : B.getInt32(1);
    E.write(0, E.call("mbarrier_arrive",
                      {Barrier, Count, B.getInt1(Kind == "arrive_drop")}));
  }
}

Handler ptx::findBarrierInstruction(StringRef Opcode) {
  return StringSwitch<Handler>(Opcode)
      .Cases({"bar", "barrier"}, emitBarrier)
      .Case("mbarrier", emitMbarrier)
      .Default(nullptr);
}
