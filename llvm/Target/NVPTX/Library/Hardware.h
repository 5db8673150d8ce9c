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

/// Starts a definition of an operation that Instructions.cpp picks for the
/// generations that can run it.
#define HEDDLE_NATIVE(Result, name) extern "C" Result heddle_native_##name

/// Calls Emit with PTX's two integer types that SignedA and SignedB stand for.
#define HEDDLE_BY_SIGNS(bits, Emit, ...)                                       \
  if (SignedA && SignedB)                                                      \
    Emit("s" #bits ".s" #bits __VA_OPT__(, ) __VA_ARGS__);                     \
  else if (SignedA)                                                            \
    Emit("s" #bits ".u" #bits __VA_OPT__(, ) __VA_ARGS__);                     \
  else if (SignedB)                                                            \
    Emit("u" #bits ".s" #bits __VA_OPT__(, ) __VA_ARGS__);                     \
  else                                                                         \
    Emit("u" #bits ".u" #bits __VA_OPT__(, ) __VA_ARGS__)

#endif // HEDDLE_TARGET_NVPTX_LIBRARY_HARDWARE_H
