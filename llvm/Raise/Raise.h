//===- Raise.h - From NVVM IR to target-neutral IR ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RAISE_RAISE_H
#define HEDDLE_RAISE_RAISE_H

#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace heddle {

/// Rewrites the unoptimised IR of Clang's nvptx64 pass so that it holds no NVVM
/// intrinsic, inline PTX or C library call: only plain IR, LLVM's generic
/// intrinsics and Heddle operations.
///
/// What cannot be raised is not yet an error, since it may be unreachable. It
/// becomes a call of UnsupportedMarker, which the legaliser reports if it
/// survives optimisation.
void raiseModule(llvm::Module &M);

} // namespace heddle

#endif // HEDDLE_RAISE_RAISE_H
