//===- Resources.h - Files that the toolkit installs ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_SUPPORT_RESOURCES_H
#define HEDDLE_SUPPORT_RESOURCES_H

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace heddle {

/// The path of lib/heddle/\p Name in the toolkit of the running program.
inline std::string resourcePath(llvm::StringRef Name) {
  llvm::SmallString<256> Path(llvm::sys::fs::getMainExecutable("", nullptr));
  llvm::sys::path::remove_filename(Path);
  llvm::sys::path::remove_filename(Path);
  llvm::sys::path::append(Path, "lib", "heddle", Name);
  return std::string(Path);
}

} // namespace heddle

#endif // HEDDLE_SUPPORT_RESOURCES_H
