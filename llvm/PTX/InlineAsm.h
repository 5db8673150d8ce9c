//===- InlineAsm.h - From inline PTX to IR --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_PTX_INLINEASM_H
#define HEDDLE_PTX_INLINEASM_H

namespace llvm {
class Module;
} // namespace llvm

namespace heddle::ptx {

/// Replaces every asm statement in \p M with plain IR and operations. One that
/// is malformed or unsupported gets a call of UnsupportedMarker.
void translateInlineAsm(llvm::Module &M);

/// Makes each kernel that may reach a named barrier prepare the barriers first.
/// \p M must hold the whole program.
void setUpNamedBarriers(llvm::Module &M);

} // namespace heddle::ptx

#endif // HEDDLE_PTX_INLINEASM_H
