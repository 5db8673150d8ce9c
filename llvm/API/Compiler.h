//===- Compiler.h - The C++ interface of Heddle's compiler ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Installed as <heddle/Compiler.h>; docs/embedding.md describes it. It needs
// C++17, and nothing of LLVM.
//
// Any thread may call any function at any time. None prints or exits, and none
// throws anything but std::bad_alloc.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_API_COMPILER_H
#define HEDDLE_API_COMPILER_H

#include "FatBinary/Module.h"

#include <optional>
#include <string_view>

#pragma GCC visibility push(default)
namespace heddle::api {

using fatbin::Image;
using fatbin::ImageKind;
using fatbin::Module;

struct Diagnostic {
  /// A note belongs to the warning or error before it, if there is one.
  enum Severity { Note, Warning, Error };
  Severity Kind = Error;
  std::string Message;
  /// Empty or 0 where they are not known. Lines and columns count from 1.
  std::string File;
  unsigned Line = 0, Column = 0;
  /// The symbol of the function for which no code could be generated.
  std::string Function;
  /// All of it as a compiler prints it, with the line of source.
  std::string Text;
};

/// Holds a value, unless one of its diagnostics is an error.
template <typename T> struct [[nodiscard]] Result {
  std::optional<T> Value;
  std::vector<Diagnostic> Diagnostics;

  explicit operator bool() const { return Value.has_value(); }
  T &operator*() { return *Value; }
  T *operator->() { return &*Value; }
};

/// Compiles the device code of the CUDA source \p Source, which messages call
/// \p Name. The module's first image is its portable SPIR-V. \p Options are
/// words of heddle-clang's command line, such as "-DN=4" or "-std=c++20".
Result<Module> compileSource(std::string_view Source, const std::string &Name,
                             const std::vector<std::string> &Options = {});

/// Compiles portable SPIR-V for \p Target, such as "gfx1100" or "cpu". If
/// \p Kernel is a kernel's symbol, the image holds that kernel alone.
Result<Image> compileImage(std::string_view SPIRV, const std::string &Target,
                           const std::string &Kernel = "");

/// Checks and decodes a fat binary, or the several that lie in a section named
/// fatbin::SectionName.
Result<std::vector<Module>> readFatBinaries(std::string_view Bytes);

/// Fails if \p M is past a limit, or if its tables contradict each other.
Result<std::string> writeFatBinary(const Module &M);

} // namespace heddle::api
#pragma GCC visibility pop

#endif // HEDDLE_API_COMPILER_H
