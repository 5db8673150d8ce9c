//===- Stop.h - Ends the simulated program --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_UTILS_SIM_MACHINE_STOP_H
#define HEDDLE_UTILS_SIM_MACHINE_STOP_H

#include "llvm/ADT/Twine.h"
#include <cstdint>
#include <string>

namespace heddle::sim {

/// The exit status of a program that the simulator stops.
inline constexpr int StopStatus = 70;

/// Prints \p Reason and ends the process, from any thread.
[[noreturn]] void stop(const llvm::Twine &Reason);

std::string hex(uint64_t Value);

} // namespace heddle::sim

#endif // HEDDLE_UTILS_SIM_MACHINE_STOP_H
