//===- Input.h - The fat binaries in a file -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_TOOLS_HEDDLE_INPUT_H
#define HEDDLE_TOOLS_HEDDLE_INPUT_H

#include "FatBinary/Container.h"
#include "llvm/Object/Binary.h"

namespace heddle::tool {

template <typename T> llvm::Expected<T> toExpected(fatbin::Result<T> Result) {
  if (!Result)
    return llvm::createStringError(Result.error().Message);
  return std::move(*Result);
}

/// An executable, shared library, object, archive or bare fat binary.
class Input {
public:
  /// Fails if the file holds no module.
  static llvm::Expected<Input> open(llvm::StringRef Path);

  struct Module {
    fatbin::Reader Reader;
    /// The archive member that holds it, if any.
    std::string Member;
  };
  llvm::ArrayRef<Module> modules() const { return Modules; }

private:
  llvm::Error addFile(llvm::MemoryBufferRef Contents, llvm::StringRef Member);
  llvm::Error addArchive(llvm::MemoryBufferRef Contents);
  llvm::Error addContainers(llvm::StringRef Bytes, llvm::StringRef Member);

  /// These own the bytes that the readers view.
  std::unique_ptr<llvm::MemoryBuffer> Buffer;
  std::unique_ptr<llvm::object::Binary> Archive;
  std::vector<Module> Modules;
  /// The first section seen of another compiler's device code.
  std::string ForeignSection;
};

} // namespace heddle::tool

#endif // HEDDLE_TOOLS_HEDDLE_INPUT_H
