//===- Binary.h - The words of a portable SPIR-V file ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_PORTABLE_BINARY_H
#define HEDDLE_PORTABLE_BINARY_H

#include "llvm/Support/Error.h"

namespace heddle {

/// Checks that the translator's \p Output keeps to the subset's instructions,
/// capabilities and extensions, and adds a checksum of it.
llvm::Expected<std::string> sealBinary(llvm::StringRef Output);

/// The inverse of sealBinary, with the same checks. The translator trusts its
/// input, and a changed constant is still valid SPIR-V, so damage must stop
/// here.
llvm::Expected<std::string> unsealBinary(llvm::StringRef Binary);

} // namespace heddle

#endif // HEDDLE_PORTABLE_BINARY_H
