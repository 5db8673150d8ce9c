//===- JIT.h - Compiling portable images in a helper process --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_IMAGE_JIT_H
#define HEDDLE_RUNTIME_IMAGE_JIT_H

#include "Backend/Error.h"

namespace heddle::backend {

/// Runs `heddle compile`. A process of its own keeps Heddle's LLVM apart from
/// the copies in vendors' drivers, and contains a crash.
class JIT {
public:
  /// The one in the toolkit that this runtime belongs to.
  static const JIT &installed();

  /// Names all that decides the result of compiling \p Portable for \p Arch:
  /// the whole of it, or just \p Kernel if that is not empty.
  std::string keyFor(const fatbin::ImageEntry &Portable,
                     const std::string &Arch, const std::string &Kernel) const;

  struct Output {
    std::string Image;
    /// The same, wrapped for the cache.
    std::string Entry;
  };
  /// \p SourceName is shown on a terminal if the work takes long.
  Result<Output> compile(std::string_view SPIRV, const std::string &Arch,
                         const std::string &Kernel, const std::string &Key,
                         const std::string &SourceName) const;

private:
  JIT();

  /// Changes whenever any part of the compiler does.
  std::string Identity;
};

} // namespace heddle::backend

#endif // HEDDLE_RUNTIME_IMAGE_JIT_H
