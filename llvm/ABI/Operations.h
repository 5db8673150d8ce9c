//===- Operations.h - Types and constants of operations -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_ABI_OPERATIONS_H
#define HEDDLE_ABI_OPERATIONS_H

#ifdef __clang__
#pragma clang system_header
#endif

namespace heddle::ops {

// The types that signatures in Operations.def are written in.
using i1 = bool;
using i8 = unsigned char;
using i16 = unsigned short;
using i32 = unsigned;
using i64 = unsigned long long;
using f16 = _Float16;
using f32 = float;
using f64 = double;
using ptr = void *;

/// The `order` operand of atomics and fences.
enum Order : i32 { Relaxed, Acquire, Release, AcquireRelease, Sequential };

/// The `scope` operand of atomics and fences.
enum Scope : i32 { ThreadScope, BlockScope, DeviceScope, SystemScope };

/// The `key` operand of kernel_property.
enum KernelProperty : i32 {
  MaxThreadsProperty,
  MinBlocksProperty,
  FlushDenormalsProperty,
  OptLevelProperty,
};

} // namespace heddle::ops

#endif // HEDDLE_ABI_OPERATIONS_H
