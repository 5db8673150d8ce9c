//===- HeaderCache.h - Precompiled headers, kept on disk ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_FRONTEND_HEADERCACHE_H
#define HEDDLE_CLANG_FRONTEND_HEADERCACHE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/MemoryBuffer.h"

#include <optional>
#include <vector>

namespace heddle {

/// A precompiled header, with all that must be checked before it is used.
struct PrecompiledHeader {
  struct Probe {
    llvm::StringRef Path;
    /// What stampOf() gave.
    uint64_t Stamp;
  };
  /// Each path that the compiler looked at, whether it was there or not.
  std::vector<Probe> Probes;
  /// Each name that it looked for along the include path.
  std::vector<llvm::StringRef> Lookups;
  /// Each identifier that it met, with a newline before and after.
  llvm::StringRef Identifiers;
  /// Empty if these headers cannot be precompiled.
  llvm::StringRef AST;

  /// Changes whenever the file at \p Path does, or appears or disappears.
  static uint64_t stampOf(const llvm::Twine &Path);
};

class HeaderCache {
public:
  /// Fails if there is no folder that only this user can write to.
  static std::optional<HeaderCache> open();

  /// Finds an entry that is intact and whose files are unchanged. Its memory
  /// lasts as long as the process.
  std::optional<PrecompiledHeader> load(llvm::StringRef Key) const;
  /// Stores and returns what \p Precompile gives, unless another compiler is
  /// already at that work: then it takes that one's.
  PrecompiledHeader
  make(llvm::StringRef Key,
       llvm::function_ref<PrecompiledHeader()> Precompile) const;

  /// Notes that \p Key was wanted, and returns whether it was before.
  bool wasWantedBefore(llvm::StringRef Key) const;

private:
  /// A failure costs only time, and is not reported.
  void store(llvm::StringRef Key, const PrecompiledHeader &Header) const;
  std::string pathOf(llvm::StringRef Key) const;

  llvm::SmallString<128> Folder;
};

} // namespace heddle

#endif // HEDDLE_CLANG_FRONTEND_HEADERCACHE_H
