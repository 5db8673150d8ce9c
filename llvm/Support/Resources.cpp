//===- Resources.cpp - Files that the toolkit installs --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Resources.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <dlfcn.h>
#include <link.h>

using namespace llvm;

/// The program that this code is in, or the plug-in.
static std::string findOwnFile() {
  Dl_info Unused;
  link_map *Map = nullptr;
  dladdr1(reinterpret_cast<void *>(findOwnFile), &Unused,
          reinterpret_cast<void **>(&Map), RTLD_DL_LINKMAP);
  SmallString<128> Plugin;
  if (*Map->l_name && !sys::fs::real_path(Map->l_name, Plugin))
    return std::string(Plugin);
  return sys::fs::getMainExecutable("", nullptr);
}

std::string heddle::toolkitPath(const Twine &Relative) {
  static const std::string File = findOwnFile();
  SmallString<128> Path(sys::path::parent_path(sys::path::parent_path(File)));
  if (!Relative.isTriviallyEmpty())
    sys::path::append(Path, Relative);
  return std::string(Path);
}

std::string heddle::llvmToolPath(StringRef Name) {
  // Clang looks for its headers beside this folder, which may be a link.
  SmallString<128> Path;
  if (std::string Tools = resourcePath("external/bin");
      sys::fs::real_path(Tools, Path))
    Path = Tools;
  sys::path::append(Path, Name);
  return std::string(Path);
}
