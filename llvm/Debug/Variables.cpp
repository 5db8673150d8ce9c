//===- Variables.cpp - Telling a debugger where variables lie -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Debug/DebugImage.h"
#include "Debug/Steps.h"
#include "Portable/Operations.h"
#include "Portable/Subset.h"
#include "Support/Functions.h"
#include "Support/Optimizer.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;
using namespace heddle;

/// Each with its type, and what the names of its operations start with.
static constexpr struct {
  StringLiteral Name, Type, Prefix;
} Builtins[] = {{"threadIdx", "uint3", "thread_id_"},
                {"blockIdx", "uint3", "block_id_"},
                {"blockDim", "dim3", "block_dim_"},
                {"gridDim", "dim3", "grid_dim_"}};

static DIType *createTriple(DIBuilder &DI, StringRef Name) {
  constexpr unsigned Bits = 32;
  DIType *Unsigned =
      DI.createBasicType("unsigned int", Bits, dwarf::DW_ATE_unsigned);
  SmallVector<Metadata *> Members;
  for (StringRef Axis : {"x", "y", "z"})
    Members.push_back(DI.createMemberType(nullptr, Axis, nullptr, 0, Bits, 0,
                                          Members.size() * Bits,
                                          DINode::FlagZero, Unsigned));
  return DI.createStructType(nullptr, Name, nullptr, 0, 3 * Bits, 0,
                             DINode::FlagZero, nullptr,
                             DI.getOrCreateArray(Members));
}

/// Has \p Change edit the list of the variables that \p Unit describes.
static void editGlobals(DICompileUnit &Unit,
                        function_ref<void(SmallVector<Metadata *> &)> Change) {
  SmallVector<Metadata *> Variables(Unit.getGlobalVariables().begin(),
                                    Unit.getGlobalVariables().end());
  Change(Variables);
  Unit.replaceGlobalVariables(MDTuple::get(Unit.getContext(), Variables));
}

namespace {
/// What a debugger shows as a frame: a function, and the call that it was
/// inlined at, if any.
using Frame = std::pair<DISubprogram *, DILocation *>;

class Describer {
public:
  explicit Describer(Module &M) : DI(M), B(M.getContext()) {}

  void describeBuiltins(Function &F) {
    SetVector<Frame> Frames;
    for (Instruction &I : instructions(F))
      for (DILocation *At = I.getDebugLoc(); At; At = At->getInlinedAt())
        Frames.insert(frameOf(*At));
    for (auto [Name, Type, Prefix] : Builtins) {
      AllocaInst *Copy = createSlot(F, 3 * sizeof(uint32_t));
      for (auto [I, Axis] : enumerate(StringRef("xyz")))
        B.CreateStore(callOperation(B, Prefix + Twine(Axis)),
                      B.CreateConstGEP1_32(B.getInt32Ty(), Copy, I));
      for (Frame In : Frames)
        declare(*Copy, Name, createTriple(DI, Type), DI.createExpression(), In);
    }
  }

  /// Shows \p V in each frame that uses it.
  void describeShared(GlobalVariable &V, const DIGlobalVariable &Description) {
    convertUsersOfConstantsToInstructions(&V);
    MapVector<Function *, SetVector<Frame>> Users;
    for (User *U : V.users())
      if (auto *I = dyn_cast<Instruction>(U); I && I->getDebugLoc())
        Users[I->getFunction()].insert(frameOf(*I->getDebugLoc()));
    for (auto &[F, Frames] : Users) {
      AllocaInst *Slot = storeAddress(*F, V);
      for (Frame In : Frames)
        declare(*Slot, Description.getName(), Description.getType(),
                DI.createExpression(dwarf::DW_OP_deref), In);
    }
  }

  /// A variable in the caller's memory is known by an argument, whose register
  /// is soon reused.
  void keepAddressesOfArguments(Function &F) {
    for (Argument &Arg : F.args())
      for (DbgVariableRecord *Record : findDVRDeclares(&Arg)) {
        Record->replaceVariableLocationOp(&Arg, storeAddress(F, Arg));
        Record->setExpression(DIExpression::prepend(Record->getExpression(),
                                                    DIExpression::DerefBefore));
      }
  }

private:
  static Frame frameOf(const DILocation &At) {
    return {At.getScope()->getSubprogram(), At.getInlinedAt()};
  }

  /// Leaves the builder where the slot can be filled.
  AllocaInst *createSlot(Function &F, uint64_t Bytes) {
    AllocaInst *Slot = allocateBytes(F, Bytes, Align(8));
    B.SetInsertPointPastAllocas(&F);
    B.SetCurrentDebugLocation({});
    return Slot;
  }

  AllocaInst *storeAddress(Function &F, Value &Pointer) {
    AllocaInst *Slot = createSlot(F, sizeof(uint64_t));
    B.CreateStore(B.CreateAddrSpaceCast(&Pointer, B.getPtrTy()), Slot);
    return Slot;
  }

  void declare(AllocaInst &Slot, StringRef Name, DIType *Type,
               DIExpression *Location, Frame In) {
    auto [Scope, Call] = In;
    if (Scope->getUnit()->getEmissionKind() != DICompileUnit::FullDebug)
      return;
    unsigned Line = Scope->getLine();
    DI.insertDeclare(
        &Slot, DI.createAutoVariable(Scope, Name, Scope->getFile(), Line, Type),
        Location, DILocation::get(B.getContext(), Line, 0, Scope, Call),
        B.GetInsertPoint());
  }

  DIBuilder DI;
  IRBuilder<> B;
};
} // namespace

void debug::describeThreadState(Module &M) {
  Describer D(M);
  for (Function &F : M)
    if (hasDescribedVariables(F)) {
      D.describeBuiltins(F);
      D.keepAddressesOfArguments(F);
    }

  SmallPtrSet<const Metadata *, 16> Moved;
  for (GlobalVariable &V : M.globals())
    if (auto *Attached = cast_or_null<DIGlobalVariableExpression>(
            V.getMetadata(LLVMContext::MD_dbg));
        Attached && V.getAddressSpace() == SharedSpace) {
      D.describeShared(V, *Attached->getVariable());
      V.eraseMetadata(LLVMContext::MD_dbg);
      Moved.insert(Attached);
    }
  for (DICompileUnit *Unit : M.debug_compile_units())
    editGlobals(*Unit, [&](SmallVector<Metadata *> &Variables) {
      erase_if(Variables, [&](Metadata *V) { return Moved.contains(V); });
    });
}

void debug::describeAt(DIGlobalVariableExpression &Variable,
                       GlobalVariable &Base, uint64_t Offset) {
  LLVMContext &Ctx = Base.getContext();
  SmallVector<uint64_t> Steps = {dwarf::DW_OP_deref, dwarf::DW_OP_plus_uconst,
                                 Offset};
  // Any other step names one of NVPTX's address spaces.
  if (Variable.getExpression()->startsWithDeref())
    Steps.push_back(dwarf::DW_OP_deref);
  Base.addDebugInfo(DIGlobalVariableExpression::get(
      Ctx, Variable.getVariable(), DIExpression::get(Ctx, Steps)));
}

void debug::shareVariablesAmongUnits(Module &M) {
  SetVector<Metadata *> External;
  for (DICompileUnit *Unit : M.debug_compile_units())
    for (DIGlobalVariableExpression *Description : Unit->getGlobalVariables())
      if (DIGlobalVariable *V = Description->getVariable();
          !V->isLocalToUnit() && !isa_and_present<DILocalScope>(V->getScope()))
        External.insert(Description);
  for (DICompileUnit *Unit : M.debug_compile_units())
    if (Unit->getEmissionKind() == DICompileUnit::FullDebug)
      editGlobals(*Unit, [&](SmallVector<Metadata *> &Variables) {
        erase_if(Variables, [&](Metadata *V) { return External.contains(V); });
        append_range(Variables, External);
      });
}

void debug::hideCompositeResults(Module &M) {
  constexpr unsigned TypeOperand = 4;
  for (Function &F : M) {
    if (!hasDescribedVariables(F) || isPortableType(F.getReturnType()))
      continue;
    for (DISubprogram *SP = F.getSubprogram(); SP; SP = SP->getDeclaration())
      SP->replaceOperandWith(
          TypeOperand, MDNode::replaceWithUniqued(
                           SP->getType()->cloneWithCC(dwarf::DW_CC_nocall)));
  }
}

void heddle::nameBuiltinsOnHost(Module &Host) {
  DIBuilder DI(Host);
  for (DICompileUnit *Unit : Host.debug_compile_units())
    editGlobals(*Unit, [&](SmallVector<Metadata *> &Variables) {
      if (Unit->getEmissionKind() != DICompileUnit::FullDebug)
        return;
      for (auto [Name, Type, Prefix] : Builtins)
        Variables.push_back(DI.createGlobalVariableExpression(
            Unit, Name, "", Unit->getFile(), 0, createTriple(DI, Type),
            /*IsLocalToUnit=*/true));
    });
}
