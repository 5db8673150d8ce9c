//===- Link.h - The link, in process --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_DRIVER_LINK_H
#define HEDDLE_CLANG_DRIVER_LINK_H

#include "Driver/Driver.h"
#include "clang/Driver/Compilation.h"

namespace heddle {

/// Clang's link command \p Planned, with Heddle's runtime added. It runs LLD in
/// this process, unless the user chose another linker.
std::unique_ptr<clang::driver::Command>
makeLinkCommand(const clang::driver::Command &Planned,
                clang::driver::Compilation &C, const DriverOptions &Options);

} // namespace heddle

#endif // HEDDLE_CLANG_DRIVER_LINK_H
