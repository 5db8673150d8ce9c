//===- Faults.h - Catching a kernel's bad accesses ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_CPU_FAULTS_H
#define HEDDLE_RUNTIME_CPU_FAULTS_H

#include "CPU/Context.h"

#include <csignal>

namespace heddle::backend::cpu {

/// Returns the context that goes on instead of the faulting code, with
/// \p Result; or null if the fault is not a kernel's.
using FaultCatcher = const Context *(*)(const siginfo_t &Info,
                                        uint64_t &Result);

/// Sends the calling thread's faults to \p Catcher, even if its stack has
/// overflowed. Those it declines go wherever they went before. All threads must
/// pass the same catcher.
void catchFaults(FaultCatcher Catcher);

} // namespace heddle::backend::cpu

#endif // HEDDLE_RUNTIME_CPU_FAULTS_H
