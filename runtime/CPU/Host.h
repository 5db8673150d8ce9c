//===- Host.h - The machine as a device -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_CPU_HOST_H
#define HEDDLE_RUNTIME_CPU_HOST_H

#include "Backend/Properties.h"

namespace heddle::backend::cpu {

Properties describeHost();

/// What the system could give now without swapping.
uint64_t availableMemory();

} // namespace heddle::backend::cpu

#endif // HEDDLE_RUNTIME_CPU_HOST_H
