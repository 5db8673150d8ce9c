//===- Control.cpp - Branches, calls and the ends of threads --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PTX/Families.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace heddle;
using namespace heddle::ptx;

/// Ends the block with what \p Emit makes. Whatever follows starts a new one.
static void terminate(Emitter &E, function_ref<void()> Emit) {
  BasicBlock *After = splitBlock(E.B);
  Emit();
  continueAt(E.B, After);
}

static BasicBlock *findTarget(Emitter &E, const Operand &Op) {
  BasicBlock *Target =
      Op.Kind == Operand::Symbol ? E.Function.findLabel(Op.Name) : nullptr;
  if (!Target)
    E.fail("branches to '" + Op.Name +
           "', which is not a label of this function");
  return Target;
}

static void emitBranch(Emitter &E) {
  E.take("uni");
  if (BasicBlock *Target = findTarget(E, E[0]))
    terminate(E, [&] { E.B.CreateBr(Target); });
}

static void emitIndexedBranch(Emitter &E) {
  E.expect("idx");
  E.take("uni");
  Value *Index = E.read(0, B32);
  const Directive *List = E.Function.findBranchTargets(E[1].Name);
  if (!List || List->Operands.empty())
    return E.fail("needs the label of a .branchtargets list");
  SmallVector<BasicBlock *> Targets;
  for (const Operand &Op : List->Operands)
    Targets.push_back(findTarget(E, Op));
  if (is_contained(Targets, nullptr))
    return;
  terminate(E, [&] {
    SwitchInst *Switch = E.B.CreateSwitch(Index, Targets.pop_back_val());
    for (auto [I, Target] : enumerate(Targets))
      Switch->addCase(E.B.getInt32(I), Target);
  });
}

/// The storage of a register or .param variable that holds a \p Ty.
static Value *findArgument(Emitter &E, const Operand &Op, Type *Ty) {
  std::optional<Symbol> S = E.findSymbol(Op);
  if (S && Op.Selector.empty() &&
      (S->Where == Space::Register || S->Where == Space::Param) &&
      S->Type.size() >=
          E.B.GetInsertBlock()->getDataLayout().getTypeSizeInBits(Ty))
    return S->Pointer;
  E.fail(
      "needs a register or parameter that is large enough for each argument");
  return PoisonValue::get(E.B.getPtrTy());
}

static void emitCall(Emitter &E) {
  E.take("uni");
  unsigned Next = 0;
  auto TakeList = [&] {
    return Next < E.numOperands() && E[Next].Kind == Operand::List
               ? ArrayRef(E[Next++].Elements)
               : ArrayRef<Operand>();
  };
  ArrayRef<Operand> Results = TakeList();
  StringRef Name = E[Next++].Name;
  ArrayRef<Operand> Arguments = TakeList();

  Function *Callee = E.B.GetInsertBlock()->getModule()->getFunction(Name);
  if (!Callee || Callee->getCallingConv() == CallingConv::PTX_Kernel)
    return E.fail("is not supported for '" + Name +
                  "', which is not a device function that C++ code defines");
  Type *ResultTy = Callee->getReturnType();
  if (Arguments.size() != Callee->arg_size() ||
      Results.size() != !ResultTy->isVoidTy())
    return E.fail("does not match the parameters of '" + Name + "'");
  if (ResultTy->isAggregateType() ||
      any_of(Callee->args(), std::mem_fn(&Argument::hasByValAttr)))
    return E.fail("is not supported with structures");

  SmallVector<Value *> Args;
  for (auto [Op, Ty] : zip(Arguments, Callee->getFunctionType()->params()))
    Args.push_back(E.B.CreateLoad(Ty, findArgument(E, Op, Ty)));
  CallInst *Call = E.B.CreateCall(Callee, Args);
  if (Results.empty())
    return;
  // PTX returns at least 32 bits.
  Value *Result = Call;
  if (ResultTy->isIntegerTy() && ResultTy->getIntegerBitWidth() < 32)
    Result = E.B.CreateIntCast(Call, E.B.getInt32Ty(),
                               Call->hasRetAttr(Attribute::SExt));
  E.B.CreateStore(Result, findArgument(E, Results[0], Result->getType()));
}

/// exit and ret, and trap and brkpt, for which there is no debugger to stop in.
static void emitEnd(Emitter &E) {
  if (E.opcode() == "ret") {
    E.take("uni");
    if (E.B.GetInsertBlock()->getParent()->getCallingConv() !=
        CallingConv::PTX_Kernel)
      E.fail("is not supported outside a kernel, where inlining decides what "
             "it leaves");
  }
  terminate(E, [&] {
    E.call(E.opcode() == "exit" || E.opcode() == "ret" ? "exit" : "trap");
    E.B.CreateUnreachable();
  });
}

static void emitSleep(Emitter &E) {
  E.call("sleep", E.read(0, E.expectType("u32")));
}

/// Only a profiler would see the event.
static void emitEvent(Emitter &E) {
  E.take("mask");
  E.immediate(0);
}

Handler ptx::findControlInstruction(StringRef Opcode) {
  return StringSwitch<Handler>(Opcode)
      .Case("bra", emitBranch)
      .Case("brx", emitIndexedBranch)
      .Case("call", emitCall)
      .Cases({"exit", "ret", "trap", "brkpt"}, emitEnd)
      .Case("nanosleep", emitSleep)
      .Case("pmevent", emitEvent)
      .Default(nullptr);
}
