//===- WriteFile.h - Writes an output, all or nothing ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_SUPPORT_WRITEFILE_H
#define HEDDLE_SUPPORT_WRITEFILE_H

#include "llvm/Support/Error.h"

namespace heddle {

/// Writes \p Bytes to \p Path, or to standard output for "-". A plain file
/// appears only when it is complete.
llvm::Error writeFile(const llvm::Twine &Path, llvm::StringRef Bytes);

} // namespace heddle

#endif // HEDDLE_SUPPORT_WRITEFILE_H
