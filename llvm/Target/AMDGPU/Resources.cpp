//===- Resources.cpp - Reads a code object's metadata ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Target/Lower.h"
#include "llvm/BinaryFormat/MsgPackDocument.h"
#include "llvm/Object/ELF.h"

using namespace llvm;
using namespace heddle;

/// An image has a note from each object that went into it.
static Expected<SmallVector<StringRef>> findMetadata(StringRef Image) {
  auto File = object::ELF64LEFile::create(Image);
  if (!File)
    return File.takeError();
  auto Sections = File->sections();
  if (!Sections)
    return Sections.takeError();
  SmallVector<StringRef> Metadata;
  for (const auto &Section : *Sections) {
    if (Section.sh_type != ELF::SHT_NOTE)
      continue;
    Error E = Error::success();
    for (const auto &Note : File->notes(Section, E))
      if (Note.getType() == ELF::NT_AMDGPU_METADATA)
        Metadata.push_back(Note.getDescAsStringRef(Section.sh_addralign));
    if (E)
      return E;
  }
  return Metadata;
}

static Error readKernels(StringRef Metadata,
                         std::vector<KernelResources> &Kernels) {
  msgpack::Document Document;
  if (!Document.readFromBlob(Metadata, /*Multi=*/false))
    return createStringError("the code object has no readable metadata");

  auto Root = Document.getRoot().getMap(/*Convert=*/true);
  for (msgpack::DocNode &Node : Root["amdhsa.kernels"].getArray(true)) {
    msgpack::MapDocNode Fields = Node.getMap(/*Convert=*/true);
    auto Number = [&](StringRef Key) -> unsigned {
      msgpack::DocNode Field = Fields[Key];
      return Field.getKind() == msgpack::Type::UInt ? Field.getUInt() : 0;
    };
    if (Fields[".name"].isString())
      Kernels.push_back(
          {Fields[".name"].getString().str(), Number(".vgpr_count"),
           Number(".sgpr_count"), Number(".group_segment_fixed_size"),
           Number(".private_segment_fixed_size"), Number(".vgpr_spill_count")});
  }
  return Error::success();
}

Expected<std::vector<KernelResources>>
heddle::readKernelResources(StringRef Image, const Arch &Target) {
  std::vector<KernelResources> Kernels;
  if (Target.family() != Arch::AMDGPU)
    return Kernels;
  SmallVector<StringRef> Notes;
  if (Error E = findMetadata(Image).moveInto(Notes))
    return E;
  for (StringRef Metadata : Notes)
    if (Error E = readKernels(Metadata, Kernels))
      return E;
  return Kernels;
}
