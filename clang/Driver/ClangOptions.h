//===- ClangOptions.h - The Clang options that Heddle interprets ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_DRIVER_CLANGOPTIONS_H
#define HEDDLE_CLANG_DRIVER_CLANGOPTIONS_H

#include "Driver/Driver.h"
#include "llvm/Option/Arg.h"

namespace heddle {

/// Calls \p Visit with each option in \p Args, and the words that spell it.
llvm::Error
forEachClangOption(llvm::ArrayRef<const char *> Args,
                   llvm::function_ref<llvm::Error(const llvm::opt::Arg &,
                                                  llvm::ArrayRef<const char *>)>
                       Visit);

/// Moves the options about device code from \p Args into \p Options. Returns
/// the command line on which Clang's driver plans the host's side alone.
llvm::Expected<std::vector<std::string>>
translateClangOptions(llvm::ArrayRef<const char *> Args,
                      DriverOptions &Options);

} // namespace heddle

#endif // HEDDLE_CLANG_DRIVER_CLANGOPTIONS_H
