//===- NVPTX.h - The steps of lowering for NVIDIA's GPUs ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_TARGET_NVPTX_NVPTX_H
#define HEDDLE_TARGET_NVPTX_NVPTX_H

namespace llvm {
class Module;
} // namespace llvm

namespace heddle::nvptx {

/// Turns operations into the instructions that not every generation has, where
/// that of \p Capability has them. The others keep their portable definitions.
void selectInstructions(llvm::Module &M, unsigned Capability);

} // namespace heddle::nvptx

#endif // HEDDLE_TARGET_NVPTX_NVPTX_H
