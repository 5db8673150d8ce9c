//===- Clock.h - The simulated GPUs' clocks -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// They follow real time, not the instructions executed, so that a kernel which
// waits for a time waits as long as it would on hardware.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_UTILS_SIM_MACHINE_CLOCK_H
#define HEDDLE_UTILS_SIM_MACHINE_CLOCK_H

#include <cstdint>
#include <ctime>

namespace heddle::sim {

inline constexpr uint64_t NanosecondsPerSecond = 1'000'000'000;
inline constexpr uint64_t ShaderClockHertz = 1'000'000'000;
inline constexpr uint64_t WallClockHertz = 100'000'000;

inline uint64_t nanoseconds() {
  timespec Now;
  clock_gettime(CLOCK_MONOTONIC, &Now);
  return Now.tv_sec * NanosecondsPerSecond + Now.tv_nsec;
}

} // namespace heddle::sim

#endif // HEDDLE_UTILS_SIM_MACHINE_CLOCK_H
