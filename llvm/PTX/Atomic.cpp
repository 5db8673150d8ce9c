//===- Atomic.cpp - Atomics and fences ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PTX/Families.h"

using namespace llvm;
using namespace heddle;
using namespace heddle::ptx;

std::optional<ops::Scope> ptx::takeScope(Emitter &E) {
  return StringSwitch<std::optional<ops::Scope>>(E.takeOneOf("cta gpu sys"))
      .Case("cta", ops::BlockScope)
      .Case("gpu", ops::DeviceScope)
      .Case("sys", ops::SystemScope)
      .Default(std::nullopt);
}

AtomicOrdering ptx::orderingOf(StringRef Semantics) {
  return StringSwitch<AtomicOrdering>(Semantics)
      .Case("acquire", AtomicOrdering::Acquire)
      .Case("release", AtomicOrdering::Release)
      .Case("acq_rel", AtomicOrdering::AcquireRelease)
      .Case("sc", AtomicOrdering::SequentiallyConsistent)
      .Default(AtomicOrdering::Monotonic);
}

namespace {
struct AtomicAccess {
  Value *Pointer;
  AtomicOrdering Ordering;
  SyncScope::ID Scope;

  /// Returns the old value.
  Value *compareExchange(IRBuilderBase &B, Value *Expected, Value *New) const {
    return B.CreateExtractValue(
        B.CreateAtomicCmpXchg(
            Pointer, Expected, New, MaybeAlign(), Ordering,
            AtomicCmpXchgInst::getStrongestFailureOrdering(Ordering), Scope),
        0);
  }
};
} // namespace

/// Adds bfloat16s or pairs, for which there is no atomic operation.
static Value *addInLoop(Emitter &E, const AtomicAccess &A, DataType T,
                        Value *Addend) {
  IRBuilderBase &B = E.B;
  Type *Bits = B.getIntNTy(T.size());
  LoadInst *First = B.CreateLoad(Bits, A.Pointer);
  First->setAtomic(AtomicOrdering::Monotonic, A.Scope);

  BasicBlock *After = splitBlock(B), *Before = B.GetInsertBlock();
  auto *Loop =
      BasicBlock::Create(B.getContext(), "", After->getParent(), After);
  B.CreateBr(Loop);
  B.SetInsertPoint(Loop);
  PHINode *Expected = B.CreatePHI(Bits, 2);
  SmallVector<Value *, 2> Sums =
      unpack(E, B.CreateBitCast(Expected, E.typeOf(T)));
  constexpr uint16_t BFloatOne = 0x3f80;
  for (auto [Sum, Term] : zip(Sums, unpack(E, Addend)))
    Sum = T.Kind == DataType::BFloat
              ? E.call("fma_bf16", {Sum, B.getInt16(BFloatOne), Term})
              : B.CreateFAdd(Sum, Term);
  Value *Old =
      A.compareExchange(B, Expected, B.CreateBitCast(pack(E, Sums), Bits));
  Expected->addIncoming(First, Before);
  Expected->addIncoming(Old, Loop);
  B.CreateCondBr(B.CreateICmpEQ(Old, Expected), After, Loop);
  continueAt(B, After);
  return Old;
}

static AtomicRMWInst::BinOp updateOf(StringRef Name, DataType T) {
  return StringSwitch<AtomicRMWInst::BinOp>(Name)
      .Case("and", AtomicRMWInst::And)
      .Case("or", AtomicRMWInst::Or)
      .Case("xor", AtomicRMWInst::Xor)
      .Case("exch", AtomicRMWInst::Xchg)
      .Case("inc", AtomicRMWInst::UIncWrap)
      .Case("dec", AtomicRMWInst::UDecWrap)
      .Case("min", T.isSigned() ? AtomicRMWInst::Min : AtomicRMWInst::UMin)
      .Case("max", T.isSigned() ? AtomicRMWInst::Max : AtomicRMWInst::UMax)
      .Default(T.isFloat() ? AtomicRMWInst::FAdd : AtomicRMWInst::Add);
}

/// atom, and red, which has no result.
static void emitAtomic(Emitter &E) {
  bool HasResult = E.opcode() == "atom";
  StringRef Name =
      E.expect(HasResult ? "add and or xor inc dec min max exch cas"
                         : "add and or xor inc dec min max");
  DataType T =
      E.expectType(StringSwitch<StringRef>(Name)
                       .Case("add", "u32 s32 u64 f32 f64 f16 f16x2 bf16 bf16x2")
                       .Cases({"inc", "dec"}, "u32")
                       .Cases({"min", "max"}, "u32 s32 u64 s64")
                       .Case("cas", "b16 b32 b64")
                       .Default("b32 b64"));
  if (T.isFloat() && T.Width == 16)
    E.expect("noftz");

  unsigned Next = HasResult;
  AtomicAccess A{
      E.address(Next++, E.takeSpace("global shared")),
      orderingOf(E.takeOneOf(HasResult ? "relaxed acquire release acq_rel"
                                       : "relaxed release")),
      syncScopeOf(E.B.getContext(), takeScope(E).value_or(ops::DeviceScope))};
  Value *V = E.read(Next++, T), *Old;
  if (Name == "cas")
    Old = A.compareExchange(E.B, V, E.read(Next++, T));
  else if (T.Lanes == 2 || T.Kind == DataType::BFloat)
    Old = addInLoop(E, A, T, V);
  else
    Old = E.B.CreateAtomicRMW(updateOf(Name, T), A.Pointer, V, MaybeAlign(),
                              A.Ordering, A.Scope);
  if (takeCacheHints(E))
    E.read(Next, B64);
  if (HasResult)
    E.write(0, Old);
}

static void emitFence(Emitter &E) {
  bool IsLegacy = E.opcode() == "membar";
  AtomicOrdering Ordering = AtomicOrdering::SequentiallyConsistent;
  std::optional<ops::Scope> Scope;
  if (E.take("proxy")) {
    // Accesses through two mappings of the same memory.
    E.expect("alias");
    Scope = ops::SystemScope;
  } else {
    Scope = IsLegacy && E.take("gl") ? ops::DeviceScope : takeScope(E);
    if (!IsLegacy)
      Ordering = E.has("sc acquire release acq_rel")
                     ? orderingOf(E.expect("sc acquire release acq_rel"))
                     : AtomicOrdering::AcquireRelease;
  }
  if (!Scope)
    return E.fail("needs a scope");
  E.B.CreateFence(Ordering, syncScopeOf(E.B.getContext(), *Scope));
}

Handler ptx::findAtomicInstruction(StringRef Opcode) {
  return StringSwitch<Handler>(Opcode)
      .Cases({"atom", "red"}, emitAtomic)
      .Cases({"fence", "membar"}, emitFence)
      .Default(nullptr);
}
