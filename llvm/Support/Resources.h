//===- Resources.h - Files that the toolkit installs ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_SUPPORT_RESOURCES_H
#define HEDDLE_SUPPORT_RESOURCES_H

#include "llvm/ADT/Twine.h"

namespace heddle {

/// The toolkit that this code belongs to, or a path inside it.
std::string toolkitPath(const llvm::Twine &Relative = "");

inline std::string resourcePath(llvm::StringRef Name) {
  return toolkitPath("lib/heddle/" + Name);
}

/// A program of the LLVM that Heddle is built on.
std::string llvmToolPath(llvm::StringRef Name);

} // namespace heddle

#endif // HEDDLE_SUPPORT_RESOURCES_H
