//===- Hardware.h - What differs between NVIDIA's GPUs --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_TARGET_NVPTX_LIBRARY_HARDWARE_H
#define HEDDLE_TARGET_NVPTX_LIBRARY_HARDWARE_H

#include "OpLibrary/Library.h"

/// 86 for sm_86. It becomes a constant when a module is lowered.
extern const int Capability asm("heddle_capability");

#endif // HEDDLE_TARGET_NVPTX_LIBRARY_HARDWARE_H
