//===- Extract.cpp - The extract command ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Commands.h"
#include "Input.h"
#include "Support/WriteFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace heddle;
using namespace llvm;

static std::string fileSuffix(const fatbin::ImageEntry &Image) {
  if (Image.Kind == fatbin::ImageKind::Portable)
    return "portable.spv";
  if (Image.Kind == fatbin::ImageKind::Relocatable)
    return "relocatable.bc";
  // The name comes from the input, and must not lead out of the folder.
  std::string Name = Image.Arch;
  std::ranges::replace_if(
      Name, [](char C) { return C == '/' || !isPrint(C); }, '_');
  return Name + ".bin";
}

Error tool::extract(StringRef Path, StringRef Folder) {
  Expected<Input> In = Input::open(Path);
  if (!In)
    return createFileError(Path, In.takeError());

  // A damaged input leaves no files. Reading twice keeps one image in memory.
  for (const Input::Module &M : In->modules())
    for (const fatbin::ImageEntry &Image : M.Reader.images())
      if (auto Bytes = toExpected(M.Reader.readImage(Image)); !Bytes)
        return createFileError(Path, Bytes.takeError());

  if (std::error_code EC = sys::fs::create_directories(Folder))
    return createFileError(Folder, EC);
  for (auto [Index, M] : enumerate(In->modules())) {
    for (const fatbin::ImageEntry &Image : M.Reader.images()) {
      Expected<std::string> Bytes = toExpected(M.Reader.readImage(Image));
      if (!Bytes)
        return createFileError(Path, Bytes.takeError());
      if (Error E = writeFile(
              (Folder + "/" + Twine(Index) + "." + fileSuffix(Image)).str(),
              *Bytes))
        return E;
    }
  }
  return Error::success();
}
