//===- DebugImage.h - A CPU image for gdb and the sanitizer ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_DEBUG_DEBUGIMAGE_H
#define HEDDLE_DEBUG_DEBUGIMAGE_H

#include "FatBinary/Module.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace heddle {

/// The portable IR has no room for variables' descriptions or for checks, and
/// is optimised. So a debug image is lowered from a copy of the program as it
/// was written, which shares only its data segment with the other images.
class DebugImage {
public:
  /// Takes the copy of \p M, a whole program's raised code, and pins down the
  /// variables of \p M for the optimiser. With \p ChecksMemory, the image
  /// checks each access.
  DebugImage(llvm::Module &M, bool ChecksMemory);

  /// Adds the image to \p Contents, which was made from the same module.
  llvm::Error addTo(fatbin::Module &Contents) const;

private:
  bool ChecksMemory;
  llvm::SmallString<0> Bitcode;
  /// The variables that are symbols only so that their offsets become known.
  std::vector<std::string> Hidden;
};

/// Names threadIdx and its kin in the debug information of \p Host, if it has
/// any. Until the program runs, gdb takes a kernel's line for one of the
/// host's, and would refuse a breakpoint whose condition uses them.
void nameBuiltinsOnHost(llvm::Module &Host);

} // namespace heddle

#endif // HEDDLE_DEBUG_DEBUGIMAGE_H
