//===- InlineAsm.cpp - From inline PTX to IR ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// NVIDIA's compiler pastes the text of asm statements into the PTX of the
// function that they end up in. So scopes, labels, registers and the carry flag
// carry on from one statement to the next, and all of a function's statements
// are translated together, in order. ThreadState.h takes them across calls.
//
//===----------------------------------------------------------------------===//

#include "PTX/InlineAsm.h"
#include "PTX/FunctionTranslator.h"
#include "PTX/Parser.h"
#include "Portable/Unsupported.h"
#include "Support/SourceError.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;
using namespace heddle;
using namespace heddle::ptx;

namespace {

/// One of the operands that the text refers to by number.
struct AsmOperand {
  /// The letter of its constraint.
  char Letter = 0;
  Type *Ty = nullptr;
  /// Null for an output. It may be the result of a statement that is replaced.
  WeakTrackingVH Input;
  /// The output that shares its register, as with "+r".
  std::optional<unsigned> TiedTo;
  AllocaInst *Slot = nullptr;

  bool isImmediate() const { return Letter == 'n' || Letter == 'i'; }
};

struct AsmStatement {
  CallBase *Call;
  /// Outputs come first.
  SmallVector<AsmOperand> Operands;
  std::vector<Statement> Body;
  /// Why it cannot be translated, if that is known before trying.
  std::string Fault;
};

} // namespace

static const DataLayout &layoutOf(const AsmStatement &S) {
  return S.Call->getDataLayout();
}

/// The width of an operand's register, or 0 if its constraint is not PTX's.
static unsigned registerWidth(const AsmStatement &S, const AsmOperand &Op) {
  switch (Op.Letter) {
  case 'b':
    return 1;
  case 'c':
  case 'h':
    return 16;
  case 'r':
  case 'f':
    return 32;
  case 'l':
  case 'N':
  case 'd':
    return 64;
  case 'q':
    return 128;
  default:
    return Op.isImmediate() ? layoutOf(S).getTypeSizeInBits(Op.Ty) : 0;
  }
}

static void readConstraints(AsmStatement &S, const InlineAsm &Asm) {
  Type *Result = S.Call->getType();
  ArrayRef<Type *> Outputs =
      Result->isStructTy() ? Result->subtypes() : ArrayRef(Result);
  unsigned NextArgument = 0;
  for (const InlineAsm::ConstraintInfo &Info : Asm.ParseConstraints()) {
    if (Info.Type == InlineAsm::isClobber)
      continue;
    if (Info.isIndirect || Info.Type == InlineAsm::isLabel) {
      S.Fault = "an operand cannot be a label, or lie in memory";
      return;
    }
    AsmOperand Op;
    if (Info.Type == InlineAsm::isInput)
      Op.Input = S.Call->getArgOperand(NextArgument++);
    Op.Ty = Op.Input ? Op.Input->getType() : Outputs.consume_front();
    StringRef Code = Info.Codes.empty() ? StringRef("?") : Info.Codes[0];
    Op.Letter = Code[0];
    if (unsigned Output; !Code.getAsInteger(10, Output)) {
      Op.TiedTo = Output;
      Op.Letter = S.Operands[Output].Letter;
    }
    if (!Op.Ty->isSingleValueType() || !registerWidth(S, Op)) {
      S.Fault = ("the constraint '" + Code + "' does not fit PTX").str();
      return;
    }
    S.Operands.push_back(Op);
  }
}

/// Undoes LLVM's escapes. Immediates are pasted, since they may be part of a
/// name or an expression; other operands get their names in the source: %0.
static std::string expandTemplate(AsmStatement &S, StringRef Template,
                                  unsigned UniqueId) {
  std::string Text;
  while (true) {
    auto [Plain, Rest] = Template.split('$');
    Text += Plain;
    Template = Rest;
    if (Template.empty())
      return Text;
    if (size_t I = StringRef("$(|)").find(Template[0]); I != StringRef::npos) {
      Text += "${|}"[I];
      Template = Template.drop_front();
      continue;
    }
    if (Template.consume_front("{:uid}")) {
      Text += std::to_string(UniqueId);
      continue;
    }
    bool InBraces = Template.consume_front("{");
    unsigned Index;
    if (Template.consumeInteger(10, Index) || Index >= S.Operands.size()) {
      S.Fault = "the text refers to an operand that does not exist";
      return Text;
    }
    if (InBraces && !Template.consume_front("}")) {
      S.Fault = "operands have no modifiers; write %% before a register's name";
      return Text;
    }
    const AsmOperand &Op = S.Operands[Index];
    auto *Constant = dyn_cast_if_present<ConstantInt>(Op.Input);
    if (Op.isImmediate() && Constant)
      Text += toString(Constant->getValue(), 10, Constant->getBitWidth() > 1);
    else
      Text += "%" + std::to_string(Op.TiedTo.value_or(Index));
  }
}

static AsmStatement parseAsm(CallBase &Call, StringSaver &Saver,
                             unsigned UniqueId) {
  AsmStatement S{&Call};
  const auto &Asm = *cast<InlineAsm>(Call.getCalledOperand());
  readConstraints(S, Asm);
  if (!S.Fault.empty())
    return S;
  StringRef Text = Saver.save(expandTemplate(S, Asm.getAsmString(), UniqueId));
  if (S.Fault.empty())
    handleAllErrors(parseStatements(Text).moveInto(S.Body),
                    [&](const SourceError &E) { S.Fault = E.Message; });
  return S;
}

/// Extends or truncates the bits of \p V to give a \p To.
static Value *resize(IRBuilderBase &B, const DataLayout &DL, Value *V,
                     Type *To) {
  if (V->getType() == To)
    return V;
  V = B.CreateBitOrPointerCast(V,
                               B.getIntNTy(DL.getTypeSizeInBits(V->getType())));
  V = B.CreateZExtOrTrunc(V, B.getIntNTy(DL.getTypeSizeInBits(To)));
  return B.CreateBitOrPointerCast(V, To);
}

static void reportFault(Instruction &At, StringRef Fault) {
  IRBuilder<> B(&At);
  markUnsupported(B, "inline PTX: " + Fault);
}

/// Replaces a statement that could not even be read.
static void discard(const AsmStatement &S) {
  reportFault(*S.Call, S.Fault);
  if (auto *Goto = dyn_cast<CallBrInst>(S.Call)) {
    for (BasicBlock *Target : Goto->getIndirectDests())
      Target->removePredecessor(Goto->getParent());
    IRBuilder<>(Goto).CreateBr(Goto->getDefaultDest());
  }
  if (!S.Call->use_empty())
    S.Call->replaceAllUsesWith(PoisonValue::get(S.Call->getType()));
  S.Call->eraseFromParent();
}

/// Gives each operand a register. It keeps the operand's type where that fits,
/// so that a pointer stays one.
static StringMap<Symbol> bindOperands(IRBuilderBase &B,
                                      FunctionTranslator &Translator,
                                      AsmStatement &S) {
  StringMap<Symbol> Registers;
  for (auto [Index, Op] : enumerate(S.Operands)) {
    unsigned Width = registerWidth(S, Op);
    Type *Ty = layoutOf(S).getTypeSizeInBits(Op.Ty) == Width
                   ? Op.Ty
                   : B.getIntNTy(Width);
    Op.Slot =
        Op.TiedTo ? S.Operands[*Op.TiedTo].Slot : Translator.createSlot(Ty);
    Registers["%" + std::to_string(Index)] = {
        Op.Slot, Width == 1 ? Pred : DataType{DataType::Bits, Width}};
    B.CreateStore(Op.Input ? resize(B, layoutOf(S), Op.Input, Ty)
                           : Constant::getNullValue(Ty),
                  Op.Slot);
  }
  return Registers;
}

/// The local variable that \p Op was read from, if the text writes to that
/// input. With nvcc the two are one register, and some programs count on it.
static Value *overwrittenVariable(const AsmOperand &Op) {
  auto *Load = dyn_cast<LoadInst>(Op.Input);
  if (!Load || Op.TiedTo || count_if(Op.Slot->users(), IsaPred<StoreInst>) == 1)
    return nullptr;
  Value *Variable = Load->getPointerOperand();
  return isa<AllocaInst>(getUnderlyingObject(Variable)) ? Variable : nullptr;
}

static void collectResults(IRBuilderBase &B, const AsmStatement &S) {
  Type *Ty = S.Call->getType();
  Value *Result = Ty->isStructTy() ? PoisonValue::get(Ty) : nullptr;
  for (auto [Index, Op] : enumerate(S.Operands)) {
    Value *Variable = Op.Input ? overwrittenVariable(Op) : nullptr;
    if (Op.Input && !Variable)
      continue;
    Value *V =
        resize(B, layoutOf(S),
               B.CreateLoad(Op.Slot->getAllocatedType(), Op.Slot), Op.Ty);
    if (Variable)
      B.CreateAlignedStore(V, Variable, cast<LoadInst>(Op.Input)->getAlign());
    else
      Result = Result ? B.CreateInsertValue(Result, V, Index) : V;
  }
  if (Result)
    S.Call->replaceAllUsesWith(Result);
}

static void translate(FunctionTranslator &Translator, AsmStatement &S) {
  if (!S.Fault.empty())
    return discard(S);
  IRBuilder<> B(S.Call);
  StringMap<Symbol> Registers = bindOperands(B, Translator, S);
  const auto &Asm = *cast<InlineAsm>(S.Call->getCalledOperand());

  // A fault is marked here, where no branch or trap in the text can hide it.
  Instruction *Start = B.Insert(new FreezeInst(B.getFalse()));
  std::string Fault =
      Translator.translate(B, S.Body, Registers, Asm.hasSideEffects());
  if (!Fault.empty())
    reportFault(*Start, Fault);
  Start->eraseFromParent();

  // A statement of nothing but a memory clobber is a barrier to the compiler.
  if (S.Body.empty() &&
      StringRef(Asm.getConstraintString()).contains("~{memory}"))
    B.CreateFence(AtomicOrdering::SequentiallyConsistent,
                  SyncScope::SingleThread);
  collectResults(B, S);
  S.Call->eraseFromParent();
}

void ptx::translateInlineAsm(Module &M) {
  BumpPtrAllocator Storage;
  StringSaver Saver(Storage);
  MapVector<Function *, std::vector<AsmStatement>> Statements;
  unsigned Count = 0;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I); Call && Call->isInlineAsm())
        Statements[&F].push_back(parseAsm(*Call, Saver, Count++));

  ThreadState State;
  for (auto &[F, List] : Statements)
    for (const AsmStatement &S : List)
      State.noteDeclarations(S.Body);
  for (auto &[F, List] : Statements) {
    FunctionTranslator Translator(*F, State);
    for (const AsmStatement &S : List)
      Translator.declareLabels(S.Body);
    for (AsmStatement &S : List)
      translate(Translator, S);
    Translator.finish();
  }
  State.passBetweenFunctions();
}
