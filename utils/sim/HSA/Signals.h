//===- Signals.h - HSA signals --------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_UTILS_SIM_HSA_SIGNALS_H
#define HEDDLE_UTILS_SIM_HSA_SIGNALS_H

#include "HSA/Runtime.h"
#include <hsa/amd_hsa_signal.h>

namespace heddle::sim {

inline amd_signal_t &signalOf(hsa_signal_t Handle) {
  return fromHandle<amd_signal_t>(Handle);
}

bool satisfies(int64_t Value, unsigned Condition, int64_t Reference);

/// Whether each of \p Signals is null or has reached zero.
bool allComplete(llvm::ArrayRef<hsa_signal_t> Signals);

/// Records when some work ran, and decrements its signal if it has one.
void complete(hsa_signal_t Signal, uint64_t StartTime);

/// Wakes each waiter and runs each handler whose condition now holds.
void noticeSignalChanges();

} // namespace heddle::sim

#endif // HEDDLE_UTILS_SIM_HSA_SIGNALS_H
