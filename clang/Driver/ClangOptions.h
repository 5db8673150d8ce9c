//===- ClangOptions.h - The Clang options that Heddle interprets ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_DRIVER_CLANGOPTIONS_H
#define HEDDLE_CLANG_DRIVER_CLANGOPTIONS_H

#include "Driver/Driver.h"

namespace heddle {

/// Moves the options about device code from \p Args into \p Options. Returns
/// the command line on which Clang's driver plans the host's side alone.
llvm::Expected<std::vector<std::string>>
translateClangOptions(llvm::ArrayRef<const char *> Args,
                      DriverOptions &Options);

} // namespace heddle

#endif // HEDDLE_CLANG_DRIVER_CLANGOPTIONS_H
