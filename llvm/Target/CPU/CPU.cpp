//===- CPU.cpp - Lowering for the CPU -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Target/CPU/CPU.h"
#include "ABI/CPU.h"
#include "Support/Functions.h"
#include "Support/Optimizer.h"
#include "Support/SourceError.h"
#include "Target/Lowering.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include <dlfcn.h>
#include <link.h>

using namespace llvm;
using namespace heddle;

// Names shared with Library/Primitives.cpp.
static constexpr StringLiteral RunBlockName = "heddle_run_block";
static constexpr StringLiteral RunThreadName = "heddle_run_thread";
static constexpr StringLiteral KernelPlaceholder = "heddle_kernel";
static constexpr StringLiteral SuspendMarker = "heddle_may_suspend";

/// A GPU gives some value for these divisions; a CPU would raise a signal.
static void guardDivisions(Module &M) {
  for (BinaryOperator *I : collect<BinaryOperator>(M)) {
    if (!I->isIntDivRem() || isSafeToSpeculativelyExecute(I))
      continue;
    IRBuilder<> B(I);
    Type *T = I->getType();
    Value *Divisor = B.CreateFreeze(I->getOperand(1));
    Value *Traps = B.CreateIsNull(Divisor);
    if (I->getOpcode() == Instruction::SDiv ||
        I->getOpcode() == Instruction::SRem) {
      Value *IsMin = B.CreateICmpEQ(
          I->getOperand(0),
          B.getInt(APInt::getSignedMinValue(T->getIntegerBitWidth())));
      Value *IsMinusOne = B.CreateICmpEQ(Divisor, Constant::getAllOnesValue(T));
      Traps = B.CreateOr(Traps, B.CreateLogicalAnd(IsMinusOne, IsMin));
    }
    I->setOperand(1, B.CreateSelect(Traps, ConstantInt::get(T, 1), Divisor));
  }
}

/// Bytes of variables along the deepest chain of calls from each function.
static DenseMap<Function *, uint64_t> measureStacks(Module &M) {
  DenseMap<Function *, uint64_t> Depths;
  for (Function *F : calleesFirst(M)) {
    uint64_t Own = 0, Deepest = 0;
    for (Instruction &I : instructions(F))
      if (auto *Variable = dyn_cast<AllocaInst>(&I))
        Own += Variable->getAllocationSize(M.getDataLayout())
                   .value_or(TypeSize::getZero()) +
               Variable->getAlign().value();
      else if (auto *Call = dyn_cast<CallInst>(&I))
        Deepest = std::max(Deepest, Depths.lookup(Call->getCalledFunction()));
    Depths[F] = Own + Deepest;
  }
  return Depths;
}

/// Copies the library's \p Template, and has the copy call \p Kernel.
static Function *instantiate(Function &Template, Function &Kernel) {
  fatbin::Kernel Layout = describeKernel(Kernel);
  ValueToValueMapTy Map;
  Function *Entry = CloneFunction(&Template, Map);
  Entry->setName(Template.getName() + "." + Kernel.getName());
  Entry->addFnAttrs(
      AttrBuilder(Kernel.getContext())
          .addAttribute("denormal-fp-math-f32",
                        Kernel.getDenormalMode(APFloat::IEEEsingle()).str()));
  for (Instruction &I : make_early_inc_range(instructions(Entry))) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (!Call || Call->getCalledOperand()->getName() != KernelPlaceholder)
      continue;
    IRBuilder<> B(Call);
    SmallVector<Value *> Args;
    for (auto [Arg, Place] : zip_equal(Kernel.args(), Layout.Parameters)) {
      Value *Address = B.CreateInBoundsPtrAdd(Call->getArgOperand(1),
                                              B.getInt64(Place.Offset));
      if (Arg.hasByValAttr()) {
        Args.push_back(allocateBytes(*Entry, Place.Size,
                                     Arg.getParamAlign().valueOrOne()));
        B.CreateMemCpy(Args.back(), Arg.getParamAlign(), Address, Align(1),
                       Place.Size);
      } else {
        Args.push_back(B.CreateAlignedLoad(Arg.getType(), Address, Align(1)));
      }
    }
    Args.back() = Call->getArgOperand(0);
    B.CreateCall(&Kernel, Args);
    Call->eraseFromParent();
  }
  return Entry;
}

/// The path of a library that this process, like any C++ program, has loaded.
static Expected<std::string> findLibrary(const char *Name) {
  link_map *Map = nullptr;
  void *Handle = dlopen(Name, RTLD_LAZY);
  if (!Handle || dlinfo(Handle, RTLD_DI_LINKMAP, &Map))
    return createStringError(dlerror());
  return Map->l_name;
}

namespace {
class CPULowering : public Lowering {
public:
  std::unique_ptr<TargetMachine> createMachine() const override {
    return createTargetMachine("x86_64-unknown-linux-gnu", Target.processor(),
                               "", CodeGenOptLevel::Default);
  }

  StringRef libraryName() const override { return "cpu.bc"; }

  Error lowerProgram(Module &M) override {
    guardDivisions(M);
    cpu::insertSchedulingPoints(M);
    SharedBytes = layOutSharedMemory(M);
    for (Function *Kernel : kernels(M))
      if (SharedBytes.lookup(Kernel->getName()) > abi::cpu::MaxSharedBytes)
        return Target.checkSharedMemory(*Kernel,
                                        SharedBytes[Kernel->getName()]);
    LLVMContext &Ctx = M.getContext();
    for (StringRef Name : {RunBlockName, RunThreadName})
      M.getOrInsertFunction(Name, Type::getVoidTy(Ctx),
                            PointerType::getUnqual(Ctx));
    return Error::success();
  }

  Error createEntryPoints(Module &M) override {
    passContext(M, PointerType::getUnqual(M.getContext()));
    Function *Marker = M.getFunction(SuspendMarker);
    FunctionSet Suspending = functionsReaching(M, [&](Instruction &I) {
      return isa<CallInst>(I) && cast<CallInst>(I).getCalledOperand() == Marker;
    });
    while (Marker && !Marker->use_empty())
      cast<Instruction>(Marker->user_back())->eraseFromParent();
    DenseMap<Function *, uint64_t> Stacks = measureStacks(M);

    for (GlobalObject &G : M.global_objects()) {
      if (G.isDeclaration())
        continue;
      G.setLinkage(GlobalValue::InternalLinkage);
      // Probes keep a large frame from jumping over its stack's guard page.
      if (auto *F = dyn_cast<Function>(&G))
        F->addFnAttr("probe-stack", "inline-asm");
    }
    for (Function *Kernel : kernels(M))
      exportKernel(*Kernel, Suspending.contains(Kernel), Stacks.lookup(Kernel));
    return Error::success();
  }

  Expected<std::string> emit(Module &M, TargetMachine &TM,
                             OutputKind Kind) override {
    std::vector<std::string> Libraries;
    for (const char *Name : {"libm.so.6", "libgcc_s.so.1", "libc.so.6"})
      if (Error E = findLibrary(Name).moveInto(Libraries.emplace_back()))
        return E;
    return generateCode(M, TM, Kind, Libraries);
  }

private:
  /// Defines the abi::cpu::Kernel that the runtime looks up.
  void exportKernel(Function &Kernel, bool Suspends, uint64_t LocalBytes) {
    Module &M = *Kernel.getParent();
    IRBuilder<> B(M.getContext());
    std::string Name = Kernel.getName().str();
    bool IsRecursive = any_of(reachableFrom(Kernel),
                              [](Function *F) { return isRecursive(*F); });
    LocalBytes += describeKernel(Kernel).ParameterBytes;
    Constant *Entry = instantiate(
        *M.getFunction(Suspends ? RunThreadName : RunBlockName), Kernel);
    for (Argument &Arg : Kernel.args())
      Arg.removeAttr(Attribute::ByVal);
    Kernel.setCallingConv(CallingConv::C);
    Kernel.removeFnAttr(Attribute::NoInline);
    Kernel.addFnAttr(Attribute::AlwaysInline);

    Constant *Null = ConstantPointerNull::get(B.getPtrTy());
    Constant *Fields = ConstantStruct::getAnon(
        {Suspends ? Null : Entry, Suspends ? Entry : Null,
         B.getInt64(LocalBytes), B.getInt32(SharedBytes.lookup(Name)),
         B.getInt8(IsRecursive),
         B.getInt8(Properties.lookup(Name).FlushDenormals != 0)});
    new GlobalVariable(M, Fields->getType(), /*isConstant=*/true,
                       GlobalValue::ExternalLinkage, Fields,
                       abi::cpu::KernelPrefix + Name);
  }

  StringMap<uint64_t> SharedBytes;
};
} // namespace

std::unique_ptr<Lowering> heddle::createCPULowering() {
  return std::make_unique<CPULowering>();
}
