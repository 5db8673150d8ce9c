//===- Context.h - Switching stacks on x86-64 -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_CPU_CONTEXT_H
#define HEDDLE_RUNTIME_CPU_CONTEXT_H

#include <cstdint>

namespace heddle::backend::cpu {

/// The stack pointer of a suspended call, under which lie its registers.
using Context = void *;

extern "C" {

/// Suspends the caller into \p Save, and makes the call that is suspended in
/// \p Load return \p Result. The two may be the same.
uint64_t heddleSwitchContext(Context *Save, const Context *Load,
                             uint64_t Result);

/// The same, but the caller is abandoned.
[[noreturn]] void heddleResumeContext(const Context *Load, uint64_t Result);

/// Suspends the caller into \p Save, and calls Function(Argument, StackTop) on
/// another stack. The function must not return.
uint64_t heddleStartContext(Context *Save, char *StackTop,
                            void (*Function)(void *, char *), void *Argument);
}

} // namespace heddle::backend::cpu

#endif // HEDDLE_RUNTIME_CPU_CONTEXT_H
