//===- Unsupported.h - Errors that wait for optimisation ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_PORTABLE_UNSUPPORTED_H
#define HEDDLE_PORTABLE_UNSUPPORTED_H

#include "llvm/IR/IRBuilder.h"

namespace heddle {

/// A function that stands for code that cannot be compiled. A call of it has
/// the message in an attribute of the same name.
inline constexpr llvm::StringLiteral UnsupportedMarker = "heddle.unsupported";

/// Makes it an error, with \p Message, for a kernel to reach this place.
inline void markUnsupported(llvm::IRBuilderBase &B,
                            const llvm::Twine &Message) {
  llvm::CallInst *Call =
      B.CreateCall(B.GetInsertBlock()->getModule()->getOrInsertFunction(
          UnsupportedMarker, B.getVoidTy()));
  Call->addFnAttr(llvm::Attribute::NoMerge);
  Call->addFnAttr(
      llvm::Attribute::get(B.getContext(), UnsupportedMarker, Message.str()));
}

} // namespace heddle

#endif // HEDDLE_PORTABLE_UNSUPPORTED_H
