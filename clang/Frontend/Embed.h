//===- Embed.h - Puts the fat binary into the host's code -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_FRONTEND_EMBED_H
#define HEDDLE_CLANG_FRONTEND_EMBED_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace heddle {

/// A host object with relocatable device code calls a function named with this
/// prefix and the object's id, which the device link defines. The name is all
/// that a user sees who forgets that link.
inline constexpr llvm::StringLiteral DeviceLinkPrefix =
    "__heddle_needs_device_link_";

/// Such an object also defines a symbol with this prefix and its id, by which
/// the device link can pull it out of an archive.
inline constexpr llvm::StringLiteral HostAnchorPrefix = "__heddle_host_side_";

/// Whether Clang gave \p Host a fat binary. It gives none to a source without
/// kernels or device variables.
bool hasFatBinary(const llvm::Module &Host);

/// Replaces the fat binary in \p Host with \p Bytes, in Heddle's section.
void embedFatBinary(llvm::Module &Host, llvm::StringRef Bytes);

/// Makes \p Host, whose fat binary is relocatable, rely on the device link.
void awaitDeviceLink(llvm::Module &Host, llvm::StringRef ID);

/// Replaces the fat binary in a finished ELF object. So the host's code can be
/// generated, around a placeholder, while the device's still is.
llvm::Error replaceFatBinary(llvm::SmallVectorImpl<char> &Object,
                             llvm::StringRef Bytes);

} // namespace heddle

#endif // HEDDLE_CLANG_FRONTEND_EMBED_H
