//===- SPIRV.cpp - Writes and reads portable SPIR-V -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Portable/SPIRV.h"
#include "Portable/Binary.h"
#include "Portable/Passes.h"
#include "Portable/Subset.h"
#include "Support/Functions.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Target/TargetMachine.h"
#include <mutex>
#include <sstream>

// SPIRV-LLVM-Translator's interface; its packages ship no header.
namespace llvm {
bool writeSpirv(Module *M, std::ostream &OS, std::string &Message);
bool readSpirv(LLVMContext &Ctx, std::istream &IS, Module *&M,
               std::string &Message);
} // namespace llvm
namespace SPIRV {
extern int SPIRVDbgError;
} // namespace SPIRV

using namespace llvm;
using namespace heddle;

/// By default the translator exits the process on an error.
static void makeTranslatorReturnErrors() {
  static std::once_flag Once;
  std::call_once(Once, [] { SPIRV::SPIRVDbgError = 2; });
}

/// Sets the calling conventions, and of the attributes keeps only those that
/// belong to the subset.
static void resetAttributes(Module &M, CallingConv::ID Convention) {
  LLVMContext &Ctx = M.getContext();
  for (Function &F : M) {
    AttributeList Old = F.getAttributes();
    F.setAttributes({});
    if (Old.hasFnAttr(Attribute::NoInline))
      F.addFnAttr(Attribute::NoInline);
    for (Argument &Arg : F.args()) {
      AttributeSet Attrs = Old.getParamAttrs(Arg.getArgNo());
      if (Attrs.hasAttribute(Attribute::ByVal))
        Arg.addAttrs(AttrBuilder(Ctx)
                         .addByValAttr(Attrs.getByValType())
                         .addAlignmentAttr(Attrs.getAlignment()));
      else if (Attrs.hasAttribute(Attribute::NoAlias))
        Arg.addAttr(Attribute::NoAlias);
    }
    F.setCallingConv(isKernel(F) ? CallingConv::SPIR_KERNEL : Convention);
    DISubprogram *Subprogram = F.isDeclaration() ? nullptr : F.getSubprogram();
    F.clearMetadata();
    F.setSubprogram(Subprogram);

    for (Instruction &I : instructions(F)) {
      I.dropUnknownNonDebugMetadata(LLVMContext::MD_nontemporal);
      if (auto *Call = dyn_cast<CallInst>(&I)) {
        Call->setAttributes({});
        Call->setCallingConv(Convention);
        Call->setTailCallKind(CallInst::TCK_None);
      }
    }
  }
  for (NamedMDNode &Node : make_early_inc_range(M.named_metadata()))
    if (!Node.getName().starts_with("llvm.") || Node.getName() == "llvm.ident")
      Node.eraseFromParent();
}

/// Leaves only kernels and operations visible. The prefix keeps the translator
/// from taking a function of the program for one of OpenCL's.
static void resetSymbols(Module &M) {
  for (GlobalObject &G : M.global_objects()) {
    auto *F = dyn_cast<Function>(&G);
    bool IsVisible = F && (isKernel(*F) || F->isDeclaration());
    G.setLinkage(IsVisible ? GlobalValue::ExternalLinkage
                           : GlobalValue::InternalLinkage);
    G.setVisibility(GlobalValue::DefaultVisibility);
    G.setComdat(nullptr);
    G.setSection("");
    if (F)
      F->setAlignment(MaybeAlign());
    if (!IsVisible)
      G.setName(LocalPrefix + G.getName().str());
  }
}

/// Prepares instructions that the translator would weaken or bloat.
static void adjustInstructions(Module &M) {
  for (Instruction *I : collect<Instruction>(M)) {
    I->setName("");
    // These flags need a vendor's extension. Contraction is the default anyway.
    if (isa<FPMathOperator>(I)) {
      I->setHasAllowContract(false);
      I->setHasAllowReassoc(false);
    }
    auto *Or = dyn_cast<PossiblyDisjointInst>(I);
    if (!Or || !Or->isDisjoint() || Or->getType()->isIntegerTy(1))
      continue;
    // Address arithmetic folds into instructions only if it is known to add.
    replaceInstruction(*I, IRBuilder<>(I).CreateAdd(I->getOperand(0),
                                                    I->getOperand(1), "",
                                                    /*HasNUW=*/true,
                                                    /*HasNSW=*/true));
  }
  for (Function &F : M) {
    for (BasicBlock &BB : F)
      BB.setName("");
    for (Argument &Arg : F.args())
      Arg.setName("");
  }
}

/// The translator writes types that are not valid SPIR-V, and passes a file's
/// checksum off as its text.
static void reduceToLineTables(Module &M) {
  stripNonLineTableDebugInfo(M);
  DebugInfoFinder Finder;
  Finder.processModule(M);
  auto RemoveChecksum = [](DIScope *Scope) {
    constexpr unsigned FileOperand = 0;
    if (DIFile *File = Scope->getFile();
        File && File != Scope && File->getChecksum())
      Scope->replaceOperandWith(FileOperand, DIFile::get(File->getContext(),
                                                         File->getFilename(),
                                                         File->getDirectory()));
  };
  for_each(Finder.compile_units(), RemoveChecksum);
  for_each(Finder.subprograms(), RemoveChecksum);
  for_each(Finder.scopes(), RemoveChecksum);
}

Expected<std::string> heddle::writePortable(Module &M, bool LineInfo) {
  if (LineInfo)
    reduceToLineTables(M);
  else
    StripDebugInfo(M);
  resetSymbols(M);
  resetAttributes(M, CallingConv::SPIR_FUNC);
  adjustInstructions(M);
  assignAddressSpaces(M, {.Generic = 4, .Local = 0});
  M.setModuleInlineAsm("");
  M.setTargetTriple(Triple("spirv64v1.4-unknown-unknown"));
  M.setDataLayout(M.getTargetTriple().computeDataLayout());
  if (Error E = verifySubset(M))
    return E;

  makeTranslatorReturnErrors();
  std::ostringstream OS;
  std::string Message;
  if (!writeSpirv(&M, OS, Message))
    return createStringError("cannot write portable SPIR-V: " + Message);
  return sealBinary(OS.view());
}

/// Erases the other kernels, and the functions and variables only they use.
static void keepOnly(Module &M, const Part &Wanted) {
  DenseSet<StringRef> Names(from_range, Wanted);
  FunctionSet Needed;
  for (Function *Kernel : kernels(M))
    if (Names.contains(Kernel->getName()))
      Needed.insert_range(reachableFrom(*Kernel));
  for (Function &F : make_early_inc_range(M))
    if (!Needed.contains(&F) && F.use_empty())
      F.eraseFromParent();
  for (GlobalVariable &V : make_early_inc_range(M.globals()))
    if (V.use_empty())
      V.eraseFromParent();
}

static Error adaptToTarget(Module &M, const TargetMachine &TM) {
  resetAttributes(M, CallingConv::C);
  for (BinaryOperator *I : collect<BinaryOperator>(M))
    if (isFusable(*I))
      I->setHasAllowContract(true);
  M.setTargetTriple(TM.getTargetTriple());
  M.setDataLayout(TM.createDataLayout());
  assignAddressSpaces(
      M, {.Generic = 0, .Local = M.getDataLayout().getAllocaAddrSpace()});
  std::string Message;
  raw_string_ostream OS(Message);
  if (verifyModule(M, &OS))
    return createStringError("portable SPIR-V is not valid: " + Message);
  return Error::success();
}

Expected<std::unique_ptr<Module>>
heddle::readPortable(const PortableIndex &Index, const Part &Wanted,
                     LLVMContext &Ctx, const TargetMachine &TM) {
  makeTranslatorReturnErrors();
  std::istringstream IS(Index.extract(Wanted));
  std::string Message;
  Module *Read = nullptr;
  if (!readSpirv(Ctx, IS, Read, Message))
    return createStringError("cannot read portable SPIR-V: " + Message);
  std::unique_ptr<Module> M(Read);
  M->setSourceFileName("portable SPIR-V");
  keepOnly(*M, Wanted);
  if (Error E = verifySubset(*M))
    return E;

  if (Error E = adaptToTarget(*M, TM))
    return E;
  return M;
}

Error heddle::skipPortableForm(Module &M, const TargetMachine &TM) {
  resetSymbols(M);
  return adaptToTarget(M, TM);
}
