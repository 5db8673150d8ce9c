//===- Transfer.h - Copies and fills --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_CPU_TRANSFER_H
#define HEDDLE_RUNTIME_CPU_TRANSFER_H

#include "Backend/Backend.h"
#include "CPU/Engine.h"

namespace heddle::backend::cpu {

std::unique_ptr<Command> makeCopy(const Copy &C);
std::unique_ptr<Command> makeFill(const Fill &F);

} // namespace heddle::backend::cpu

#endif // HEDDLE_RUNTIME_CPU_TRANSFER_H
