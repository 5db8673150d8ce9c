//===- DebugImage.cpp - A CPU image for gdb and the sanitizer -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Debug/DebugImage.h"
#include "ABI/Debug.h"
#include "ABI/Version.h"
#include "Debug/Steps.h"
#include "Portable/Legalize.h"
#include "Portable/Operations.h"
#include "Portable/Passes.h"
#include "Portable/SPIRV.h"
#include "Portable/Subset.h"
#include "Support/Functions.h"
#include "Support/Optimizer.h"
#include "Target/Lowering.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DebugInfo.h"

using namespace llvm;
using namespace heddle;

static SmallVector<GlobalVariable *> segmentVariables(Module &M) {
  SmallVector<GlobalVariable *> Variables;
  for (GlobalVariable &V : M.globals())
    if (!V.isDeclaration() && V.getAddressSpace() != SharedSpace &&
        !V.getName().starts_with("llvm."))
      Variables.push_back(&V);
  return Variables;
}

DebugImage::DebugImage(Module &M, bool ChecksMemory)
    : ChecksMemory(ChecksMemory) {
  for (GlobalVariable *V : segmentVariables(M))
    if (!V->hasName())
      V->setName("unnamed");
  raw_svector_ostream OS(Bitcode);
  WriteBitcodeToFile(M, OS);

  stripNonLineTableDebugInfo(M);
  if (ChecksMemory)
    debug::separateVariables(M);
  for (GlobalVariable *V : segmentVariables(M))
    if (!V->isExternallyInitialized()) {
      V->setExternallyInitialized(true);
      Hidden.emplace_back(V->getName());
    }
}

/// Moves the code of \p Kernel to a function that it calls. Entry points absorb
/// their kernels, which would leave a debugger no frame.
static void outlineBody(Function &Kernel) {
  Function *Body =
      Function::Create(Kernel.getFunctionType(), GlobalValue::InternalLinkage,
                       LocalPrefix + Kernel.getName(), Kernel.getParent());
  KernelProperties Properties = takeProperties(Kernel);
  Body->splice(Body->begin(), &Kernel);
  if (DISubprogram *Description = Kernel.getSubprogram()) {
    Body->setSubprogram(Description);
    if (StringRef Name = Description->getLinkageName(); !Name.empty())
      Description->replaceLinkageName(
          MDString::get(Kernel.getContext(), fatbin::withoutSourceID(Name)));
  }
  Kernel.setSubprogram(nullptr);
  for (auto [Old, New] : zip_equal(Kernel.args(), Body->args()))
    Old.replaceAllUsesWith(&New);

  IRBuilder<> B(BasicBlock::Create(Kernel.getContext(), "", &Kernel));
  B.CreateCall(Body, to_vector_of<Value *>(make_pointer_range(Kernel.args())));
  B.CreateRetVoid();
  writeProperties(Kernel, Properties);
}

static void keepFramesVisible(Module &M) {
  M.setUwtable(UWTableKind::Async);
  for (Function &F : M) {
    if (F.isDeclaration() || isKernel(F))
      continue;
    // A mangled name is readable in a stack trace, and clashes with no
    // library's.
    std::string Name = F.getName().drop_front(LocalPrefix.size()).str();
    if (Name.starts_with("_Z"))
      F.setName(M.getFunction(Name) ? Name + ".kernel" : Name);
    F.addFnAttr(Attribute::NoInline);
    F.addFnAttr("frame-pointer", "all");
    if (hasDescribedVariables(F))
      F.addFnAttr(Attribute::OptimizeNone);
  }
}

/// Creates a variable in which each kernel leaves the data segment's address.
static GlobalVariable *recordDataAddress(Module &M) {
  auto *Pointer = PointerType::getUnqual(M.getContext());
  auto *Address = new GlobalVariable(M, Pointer, /*isConstant=*/false,
                                     GlobalValue::InternalLinkage,
                                     ConstantPointerNull::get(Pointer));
  for (Function *Kernel : kernels(M)) {
    IRBuilder<> B(Kernel->getEntryBlock().getTerminator()->getPrevNode());
    B.CreateStore(callOperation(B, "data"), Address);
  }
  return Address;
}

namespace {
/// Takes the copy of the program to where lowering starts.
class Preparer {
public:
  Preparer(Module &M, const fatbin::Module &Contents)
      : M(M), Contents(Contents) {}

  Error run(const TargetMachine &TM, bool ChecksMemory) {
    StringSet<> Exempt;
    for (Function &F : M)
      if (F.hasFnAttribute(Attribute::DisableSanitizerInstrumentation))
        Exempt.insert(((isKernel(F) ? "" : LocalPrefix) + F.getName()).str());
    placeVariables();
    debug::describeThreadState(M);
    debug::shareVariablesAmongUnits(M);
    debug::hideCompositeResults(M);
    fatbin::Module Unused;
    if (Error E = legalize(M, /*OptLevel=*/0, Unused))
      return E;
    if (Error E = skipPortableForm(M, TM))
      return E;
    if (Error E = lowerExits(M))
      return E;

    for (Function *Kernel : kernels(M)) {
      if (Exempt.contains(Kernel->getName()))
        Exempt.insert((LocalPrefix + Kernel->getName()).str());
      outlineBody(*Kernel);
    }
    if (ChecksMemory)
      debug::insertChecks(M, Exempt, Variables, Contents.Data.Size);
    keepFramesVisible(M);
    GlobalVariable *Data = recordDataAddress(M);
    for (auto [Description, Offset] : Descriptions)
      debug::describeAt(*Description, *Data, Offset);
    // Lowering makes all but aliases internal.
    GlobalAlias::create(GlobalValue::ExternalLinkage, abi::debug::ImageMarker,
                        Data);
    if (ChecksMemory)
      GlobalAlias::create(GlobalValue::ExternalLinkage,
                          abi::debug::ChecksMarker, Data);
    return Error::success();
  }

private:
  /// Gives each variable the offset that it has in the other images.
  void placeVariables() {
    for (const fatbin::Symbol &Symbol : Contents.Symbols) {
      GlobalVariable *V = M.getNamedGlobal(Symbol.Name);
      // The copy has no red zones.
      if (!V)
        continue;
      Variables.push_back(Symbol);
      SmallVector<DIGlobalVariableExpression *, 1> Attached;
      V->getDebugInfo(Attached);
      for (DIGlobalVariableExpression *Description : Attached)
        Descriptions.emplace_back(Description, Symbol.Offset);
      replaceInFunctions(*V, [&](IRBuilderBase &B) {
        return B.CreateAddrSpaceCast(
            B.CreatePtrAdd(callOperation(B, "data"), B.getInt64(Symbol.Offset)),
            V->getType());
      });
    }
  }

  Module &M;
  const fatbin::Module &Contents;
  std::vector<fatbin::Symbol> Variables;
  SmallVector<std::pair<DIGlobalVariableExpression *, uint64_t>> Descriptions;
};
} // namespace

Error DebugImage::addTo(fatbin::Module &Contents) const {
  auto Read =
      [&](LLVMContext &Ctx,
          const TargetMachine &TM) -> Expected<std::unique_ptr<Module>> {
    std::unique_ptr<Module> M;
    if (Error E = parseBitcodeFile({Bitcode, Contents.Name}, Ctx).moveInto(M))
      return E;
    if (Error E = Preparer(*M, Contents).run(TM, ChecksMemory))
      return E;
    return M;
  };
  Expected<std::string> Image =
      lowerForCPU(Read, cantFail(Arch::parse(abi::debug::Arch)));
  if (!Image)
    return Image.takeError();
  Contents.Images.push_back({fatbin::ImageKind::Native, abi::debug::Arch,
                             NativeABIVersion, std::move(*Image)});
  StringSet<> Names(from_range, Hidden);
  erase_if(Contents.Symbols,
           [&](const fatbin::Symbol &S) { return Names.contains(S.Name); });
  return Error::success();
}
