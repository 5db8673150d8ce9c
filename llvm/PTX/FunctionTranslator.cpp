//===- FunctionTranslator.cpp - Scopes, names and control flow ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PTX/FunctionTranslator.h"
#include "PTX/Families.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/NVPTXAddrSpace.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace heddle;
using namespace heddle::ptx;

BasicBlock *ptx::splitBlock(IRBuilderBase &B) {
  // The part before B moves, not the rest: a long block with many splits then
  // costs no more than its length.
  BasicBlock *Second = B.GetInsertBlock();
  BasicBlock *First = Second->splitBasicBlockBefore(B.GetInsertPoint());
  First->getTerminator()->eraseFromParent();
  B.SetInsertPoint(First);
  return Second;
}

void ptx::continueAt(IRBuilderBase &B, BasicBlock *Block) {
  DebugLoc Location = B.getCurrentDebugLocation();
  B.SetInsertPoint(Block, Block->begin());
  B.SetCurrentDebugLocation(Location);
}

void ptx::emitIf(IRBuilderBase &B, Value *Condition,
                 function_ref<void()> Emit) {
  BasicBlock *After = splitBlock(B);
  auto *Then =
      BasicBlock::Create(B.getContext(), "", After->getParent(), After);
  B.CreateCondBr(Condition, Then, After);
  B.SetInsertPoint(Then);
  B.CreateBr(After);
  continueAt(B, Then);
  Emit();
  continueAt(B, After);
}

FunctionTranslator::FunctionTranslator(Function &F, ThreadState &State)
    : F(F), State(State), Scopes(1), LabelStack{&Scopes[0]}, Stack(LabelStack) {
}

AllocaInst *FunctionTranslator::createSlot(Type *Ty) {
  return new AllocaInst(Ty, /*AddrSpace=*/0, "", F.getEntryBlock().begin());
}

Value *FunctionTranslator::carryFlag() {
  if (!Carry) {
    Carry = createSlot(Type::getInt1Ty(F.getContext()));
    State.addSlot(ThreadState::Carry, Carry);
  }
  return Carry;
}

/// The bytes that \p D takes, or the largest number if that overflows.
static uint64_t storageSize(const Declaration &D) {
  uint64_t Size = divideCeil(D.Type.size(), 8) * D.VectorLength;
  for (uint64_t Extent : D.Extents)
    Size = SaturatingMultiply(Size, Extent);
  return Size;
}

Symbol FunctionTranslator::materialize(const Declaration &D) {
  LLVMContext &Ctx = F.getContext();
  Symbol S{nullptr, D.Type, D.VectorLength, D.Where};
  Type *Ty = IntegerType::get(Ctx, D.Type.size());
  if (D.Where == Space::Register) {
    S.Pointer = createSlot(
        D.VectorLength == 1 ? Ty : FixedVectorType::get(Ty, D.VectorLength));
    return S;
  }
  Ty = ArrayType::get(Type::getInt8Ty(Ctx), storageSize(D));
  Align Alignment(std::max(D.Alignment, divideCeil(D.Type.size(), 8) *
                                            uint64_t(D.VectorLength)));
  if (D.Where != Space::Shared) {
    AllocaInst *Slot = createSlot(Ty);
    Slot->setAlignment(Alignment);
    S.Pointer = Slot;
    return S;
  }
  bool IsDynamic = D.Linkage == "extern";
  auto *Variable = new GlobalVariable(
      *F.getParent(), Ty, /*isConstant=*/false,
      IsDynamic ? GlobalValue::ExternalLinkage : GlobalValue::InternalLinkage,
      IsDynamic ? nullptr : PoisonValue::get(Ty), "ptx." + D.Name, nullptr,
      GlobalValue::NotThreadLocal, NVPTXAS::ADDRESS_SPACE_SHARED);
  Variable->setAlignment(Alignment);
  S.Pointer =
      ConstantExpr::getAddrSpaceCast(Variable, PointerType::getUnqual(Ctx));
  return S;
}

static std::optional<Symbol> findVariable(Module &M, StringRef Name) {
  GlobalVariable *G = M.getNamedGlobal(Name);
  if (!G)
    return std::nullopt;
  Constant *Pointer = ConstantExpr::getPointerBitCastOrAddrSpaceCast(
      G, PointerType::getUnqual(M.getContext()));
  bool IsShared = G->getAddressSpace() == NVPTXAS::ADDRESS_SPACE_SHARED;
  return Symbol{Pointer,
                {DataType::Bits, 8},
                1,
                IsShared ? Space::Shared : Space::Global};
}

std::optional<Symbol> FunctionTranslator::findSymbol(StringRef Name) {
  if (auto Found = Operands->find(Name); Found != Operands->end())
    return Found->second;
  auto Use = [&](Scope &In, const Declaration &D) {
    Symbol &S = In.Symbols[Name];
    if (!S.Pointer)
      S = materialize(D);
    return S;
  };
  for (Scope *In : reverse(Stack))
    if (const Declaration *D = In->Declarations.find(Name))
      return Use(*In, *D);
  if (std::optional<Symbol> Variable = findVariable(*F.getParent(), Name))
    return Variable;
  if (const Declaration *D = State.findDeclaration(Name);
      D && D->Extents.empty())
    return Use(Scopes[0], *D);
  return std::nullopt;
}

BasicBlock *FunctionTranslator::findLabel(StringRef Name) {
  for (Scope *In : reverse(Stack))
    if (auto Found = In->Labels.find(Name); Found != In->Labels.end()) {
      BranchesBetweenParts |= Found->second.Part != CurrentPart;
      return Found->second.Block;
    }
  return nullptr;
}

const Directive *FunctionTranslator::findBranchTargets(StringRef Name) const {
  for (Scope *In : reverse(Stack))
    if (const Directive *List = In->TargetLists.lookup(Name))
      return List;
  return nullptr;
}

void FunctionTranslator::declareLabels(ArrayRef<Statement> Part) {
  for (const Statement &S : Part) {
    if (std::holds_alternative<OpenScope>(S))
      LabelStack.push_back(&Scopes.emplace_back());
    // A scope that was opened in another function ends nothing in this one.
    if (std::holds_alternative<CloseScope>(S) && LabelStack.size() > 1)
      LabelStack.pop_back();
    if (const auto *L = std::get_if<Label>(&S);
        L && !LabelStack.back()->Labels.contains(L->Name))
      LabelStack.back()->Labels[L->Name] = {
          BasicBlock::Create(F.getContext(), L->Name, &F), L, Part.data()};
  }
}

void FunctionTranslator::translate(IRBuilderBase &B, OpenScope) {
  Stack.push_back(&Scopes[NextScope++]);
  if (Stack.size() > MaxScopeDepth)
    fail("braces are nested too deeply");
}

void FunctionTranslator::translate(IRBuilderBase &B, CloseScope) {
  if (Stack.size() > 1)
    Stack.pop_back();
}

void FunctionTranslator::translate(IRBuilderBase &B, const Label &L) {
  const Target &T = Stack.back()->Labels.at(L.Name);
  if (T.Definition != &L)
    return fail("the label '" + L.Name + "' is defined twice");
  BasicBlock *After = splitBlock(B);
  B.CreateBr(T.Block);
  T.Block->moveBefore(After);
  B.SetInsertPoint(T.Block);
  B.CreateBr(After);
  continueAt(B, After);
}

void FunctionTranslator::translate(IRBuilderBase &B, const Directive &D) {
  if (D.Name == "branchtargets")
    Stack.back()->TargetLists[D.Label] = &D;
  else if (D.Name != "pragma" && D.Name != "loc" && D.Label.empty())
    fail("'." + D.Name + "' cannot stand in a function");
}

void FunctionTranslator::translate(IRBuilderBase &B, const Declaration &D) {
  constexpr uint64_t MaxBytes = 1 << 24;
  if (D.Where == Space::Global || D.Where == Space::Constant || D.Initializer)
    return fail("'" + D.Name +
                "' needs static storage or an initialiser; declare it in C++");
  if ((D.Where == Space::Register && !D.Extents.empty()) ||
      (D.Type == Pred && (D.VectorLength != 1 || D.Where != Space::Register)))
    return fail("'" + D.Name + "' cannot have this type in this state space");
  if (storageSize(D) > MaxBytes || D.Alignment > MaxBytes)
    return fail("'" + D.Name + "' is too large");
  Stack.back()->Declarations.add(D);
  // Each of a function's statements may declare the name anew.
  if (auto Old = Stack.back()->Symbols.find(D.Name);
      Old != Stack.back()->Symbols.end())
    Stack.back()->Symbols.erase(Old);
}

static Handler findHandler(const Emitter &E) {
  // Only the arithmetic families share opcodes.
  if (Handler Float = findFloatInstruction(E.opcode());
      Float && E.hasFloatType())
    return Float;
  for (auto *Find :
       {findIntegerInstruction, findFloatInstruction, findBitInstruction,
        findCompareInstruction, findConvertInstruction, findMoveInstruction,
        findMemoryInstruction, findAtomicInstruction, findBarrierInstruction,
        findWarpInstruction, findControlInstruction, findMatrixInstruction,
        findTextureInstruction, findVideoInstruction})
    if (Handler Found = Find(E.opcode()))
      return Found;
  return nullptr;
}

void FunctionTranslator::translate(IRBuilderBase &B,
                                   const InstructionSyntax &I) {
  if (!Fault.empty())
    return;
  Emitter E(B, *this, I);
  Handler Handle = findHandler(E);
  if (!Handle)
    return fail("'" + I.mnemonic() + "' is not a supported instruction");
  if (I.Guard)
    emitIf(B, E.read(*I.Guard, Pred), [&] { Handle(E); });
  else
    Handle(E);
  if (std::string Message = E.finish(); !Message.empty())
    fail("'" + I.mnemonic() + "' " + Message);
}

void FunctionTranslator::fail(const Twine &Message) {
  if (Fault.empty())
    Fault = Message.str();
}

std::string FunctionTranslator::translate(IRBuilderBase &B,
                                          ArrayRef<Statement> Part,
                                          const StringMap<Symbol> &PartOperands,
                                          bool PartIsVolatile) {
  CurrentPart = Part.data();
  Operands = &PartOperands;
  IsVolatile = PartIsVolatile;
  for (const Statement &S : Part)
    std::visit([&](const auto &Node) { translate(B, Node); }, S);
  return std::exchange(Fault, {});
}

/// A branch over C++ code may skip the definition of a value that is used
/// later.
static void demoteSkippedValues(Function &F) {
  DominatorTree Tree(F);
  SmallVector<Instruction *> Skipped;
  for (Instruction &I : instructions(F))
    if (any_of(I.uses(), [&](const Use &U) { return !Tree.dominates(&I, U); }))
      Skipped.push_back(&I);
  for (Instruction *I : Skipped)
    DemoteRegToStack(*I);
}

void FunctionTranslator::finish() {
  if (BranchesBetweenParts)
    demoteSkippedValues(F);
  for (Scope *Open : Stack)
    for (const auto &[Name, S] : Open->Symbols)
      if (S.Where == Space::Register)
        State.addSlot(Name, cast<AllocaInst>(S.Pointer));
}
