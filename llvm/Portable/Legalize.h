//===- Legalize.h - Reduces a module to the portable subset ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_PORTABLE_LEGALIZE_H
#define HEDDLE_PORTABLE_LEGALIZE_H

#include "FatBinary/Module.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace heddle {

/// Reduces raised IR to the subset of Subset.h, and fills in the variables and
/// kernels of \p Contents. Fails with a SourceError for each construct that has
/// no portable form.
llvm::Error legalize(llvm::Module &M, unsigned OptLevel,
                     fatbin::Module &Contents);

} // namespace heddle

#endif // HEDDLE_PORTABLE_LEGALIZE_H
