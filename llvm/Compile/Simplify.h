//===- Simplify.h - Target-neutral optimisation ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_COMPILE_SIMPLIFY_H
#define HEDDLE_COMPILE_SIMPLIFY_H

namespace llvm {
class Module;
} // namespace llvm

namespace heddle {

/// Optimises a whole program's raised device code as far as all targets agree,
/// so that this work is done once, and not again for each of them.
void simplifyProgram(llvm::Module &M, unsigned OptLevel);

} // namespace heddle

#endif // HEDDLE_COMPILE_SIMPLIFY_H
