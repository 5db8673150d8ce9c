//===- Input.cpp - The fat binaries in a file -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Input.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/ObjectFile.h"

using namespace heddle;
using namespace heddle::tool;
using namespace llvm;

Error Input::addContainers(StringRef Bytes, StringRef Member) {
  auto Readers = toExpected(fatbin::Reader::openAll(Bytes));
  if (!Readers)
    return Readers.takeError();
  for (fatbin::Reader &R : *Readers)
    Modules.push_back({std::move(R), Member.str()});
  return Error::success();
}

Error Input::addArchive(MemoryBufferRef Contents) {
  auto Opened = object::Archive::create(Contents);
  if (!Opened)
    return Opened.takeError();
  auto AddMember = [&](const object::Archive::Child &Child) -> Error {
    Expected<MemoryBufferRef> Member = Child.getMemoryBufferRef();
    if (!Member)
      return Member.takeError();
    if (Error E = addFile(*Member, Member->getBufferIdentifier()))
      return createFileError(Member->getBufferIdentifier(), std::move(E));
    return Error::success();
  };
  Error Failure = Error::success();
  for (const object::Archive::Child &Child : (*Opened)->children(Failure))
    if (Error E = AddMember(Child))
      return joinErrors(std::move(E), std::move(Failure));
  Archive = std::move(*Opened);
  return Failure;
}

Error Input::addFile(MemoryBufferRef Contents, StringRef Member) {
  if (!Contents.getBuffer().starts_with("\177ELF")) {
    // An archive may hold anything.
    if (!Member.empty())
      return Error::success();
    if (identify_magic(Contents.getBuffer()) == file_magic::archive)
      return addArchive(Contents);
    if (fatbin::looksLikeFatBinary(Contents.getBuffer()))
      return addContainers(Contents.getBuffer(), Member);
    return createStringError(
        "not an executable, library, object, archive or fat binary");
  }

  auto Object = object::ObjectFile::createELFObjectFile(Contents);
  if (!Object)
    return Object.takeError();
  for (const object::SectionRef &Section : (*Object)->sections()) {
    Expected<StringRef> Name = Section.getName();
    if (!Name)
      return Name.takeError();
    if (is_contained({".nv_fatbin", "__nv_relfatbin", ".hip_fatbin"}, *Name))
      ForeignSection = *Name;
    if (*Name != fatbin::SectionName)
      continue;
    Expected<StringRef> Bytes = Section.getContents();
    if (!Bytes)
      return Bytes.takeError();
    if (Error E = addContainers(*Bytes, Member))
      return E;
  }
  return Error::success();
}

Expected<Input> Input::open(StringRef Path) {
  auto Contents = MemoryBuffer::getFileOrSTDIN(
      Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!Contents)
    return errorCodeToError(Contents.getError());
  Input In;
  In.Buffer = std::move(*Contents);
  if (Error E = In.addFile(*In.Buffer, ""))
    return E;
  if (!In.Modules.empty())
    return In;
  if (In.ForeignSection.empty())
    return createStringError("it holds no device code");
  return createStringError(
      fatbin::foreignCodeError(In.ForeignSection != ".hip_fatbin").Message);
}
