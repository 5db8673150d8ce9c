//===- Toolkit.cpp - Where Heddle's files are -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Driver/Toolkit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

std::string heddle::toolkitPath(const Twine &Relative) {
  static const std::string Program = sys::fs::getMainExecutable("", nullptr);
  SmallString<128> Path(
      sys::path::parent_path(sys::path::parent_path(Program)));
  if (!Relative.isTriviallyEmpty())
    sys::path::append(Path, Relative);
  return Path.str().str();
}

std::string heddle::llvmToolPath(StringRef Name) {
  return (HEDDLE_LLVM_TOOLS_DIR "/" + Name).str();
}
