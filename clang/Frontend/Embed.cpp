//===- Embed.cpp - Puts the fat binary into the host's code ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Frontend/Embed.h"
#include "FatBinary/Container.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Object/ELF.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace heddle;

static constexpr StringLiteral WrapperName = "__cuda_fatbin_wrapper";
static constexpr StringLiteral DataName = "__heddle_fatbin";

bool heddle::hasFatBinary(const Module &Host) {
  return Host.getNamedGlobal(WrapperName);
}

/// Static constructors may launch kernels, so registration must come first.
static void registerEarly(Module &Host) {
  constexpr unsigned FirstUserPriority = 101;
  transformGlobalCtors(Host, [](Constant *Entry) -> Constant * {
    Constant *Function = Entry->getAggregateElement(1);
    if (Function->getName() != "__cuda_module_ctor")
      return Entry;
    auto *Type = cast<StructType>(Entry->getType());
    return ConstantStruct::get(
        Type, ConstantInt::get(Type->getElementType(0), FirstUserPriority),
        Function, Entry->getAggregateElement(2));
  });
}

/// NVIDIA's runtime has all the other symbols that an object needs, and would
/// fail only at the first launch. The wrapper's last field is unused.
static void requireOwnRuntime(GlobalVariable &Wrapper) {
  Module &Host = *Wrapper.getParent();
  auto *Old = cast<ConstantStruct>(Wrapper.getInitializer());
  auto Fields = to_vector_of<Constant *>(map_range(
      Old->operand_values(), [](Value *V) { return cast<Constant>(V); }));
  Fields.back() = cast<Constant>(
      Host.getOrInsertFunction("__cudaHeddleObjectNeedsHeddlesLibcudart",
                               Type::getVoidTy(Host.getContext()))
          .getCallee());
  Wrapper.setInitializer(ConstantStruct::get(Old->getType(), Fields));
}

void heddle::embedFatBinary(Module &Host, StringRef Bytes) {
  GlobalVariable *Wrapper = Host.getNamedGlobal(WrapperName);
  // Clang's section would make tools look for NVIDIA's format.
  Wrapper->setSection("");
  auto *Old =
      cast<GlobalVariable>(Wrapper->getInitializer()->getAggregateElement(2));

  Constant *Data =
      ConstantDataArray::getString(Host.getContext(), Bytes, /*AddNull=*/false);
  auto *New = new GlobalVariable(Host, Data->getType(), /*isConstant=*/true,
                                 GlobalValue::PrivateLinkage, Data, DataName);
  New->setSection(fatbin::SectionName);
  New->setAlignment(Align(fatbin::Alignment));
  // A red zone would come between the section's containers.
  New->setNoSanitizeMetadata();
  Old->replaceAllUsesWith(New);
  Old->eraseFromParent();
  requireOwnRuntime(*Wrapper);
  registerEarly(Host);
}

void heddle::awaitDeviceLink(Module &Host, StringRef ID) {
  // Only the device link reads the bitcode, so the host's linker may drop it.
  GlobalVariable *Data = Host.getNamedGlobal(DataName);
  Data->replaceAllUsesWith(Constant::getNullValue(Data->getType()));
  Data->setMetadata(LLVMContext::MD_exclude,
                    MDNode::get(Host.getContext(), {}));
  appendToCompilerUsed(Host, Data);

  // Clang's names for these come from the source's name alone, which two
  // objects may share. They are hidden, as each shared library is linked apart.
  auto Rename = [&](StringRef Old, StringRef New) {
    GlobalValue &Symbol = *find_if(Host.global_values(), [&](GlobalValue &G) {
      return G.getName().starts_with(Old);
    });
    Symbol.setName(New + ID);
    Symbol.setVisibility(GlobalValue::HiddenVisibility);
  };
  Rename("__cudaRegisterLinkedBinary", DeviceLinkPrefix);
  Rename("__fatbinwrap", HostAnchorPrefix);
  for (GlobalVariable &Var : Host.globals())
    if (Var.getSection() == "__nv_module_id")
      Var.setSection("");
}

Error heddle::replaceFatBinary(SmallVectorImpl<char> &Object, StringRef Bytes) {
  using ELFFile = object::ELF64LEFile;
  Expected<ELFFile> File = ELFFile::create({Object.data(), Object.size()});
  if (!File)
    return File.takeError();
  for (const ELFFile::Elf_Shdr &Section : cantFail(File->sections())) {
    if (cantFail(File->getSectionName(Section)) != fatbin::SectionName)
      continue;
    // References are relative to the section, which can lie anywhere.
    uint64_t Offset = alignTo(Object.size(), fatbin::Alignment);
    auto &Header = const_cast<ELFFile::Elf_Shdr &>(Section);
    Header.sh_offset = Offset;
    Header.sh_size = Bytes.size();
    Object.resize(Offset);
    Object.append(Bytes.begin(), Bytes.end());
    break;
  }
  return Error::success();
}
