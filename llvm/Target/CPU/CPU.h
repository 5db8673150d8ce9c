//===- CPU.h - The steps of CPU lowering ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_TARGET_CPU_CPU_H
#define HEDDLE_TARGET_CPU_CPU_H

#include "llvm/IR/Module.h"

namespace heddle::cpu {

/// Marks where a thread must let others run, for code that counts on the lanes
/// of a warp moving together or on other threads making progress.
void insertSchedulingPoints(llvm::Module &M);

} // namespace heddle::cpu

#endif // HEDDLE_TARGET_CPU_CPU_H
