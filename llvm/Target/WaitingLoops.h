//===- WaitingLoops.h - Loops that wait for another thread ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_TARGET_WAITINGLOOPS_H
#define HEDDLE_TARGET_WAITINGLOOPS_H

namespace llvm {
class Instruction;
class Loop;
} // namespace llvm

namespace heddle {

/// Whether another thread could be meant to see, or to be seen by, \p I: it is
/// an atomic or volatile access, or a call that may hold one.
bool communicates(const llvm::Instruction &I);

/// Whether \p L may go on until another thread acts: a spin lock, or a wait for
/// a flag. Since NVIDIA's threads progress independently, programs do this.
bool isWaitingLoop(const llvm::Loop &L);

} // namespace heddle

#endif // HEDDLE_TARGET_WAITINGLOOPS_H
