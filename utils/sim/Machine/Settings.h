//===- Settings.h - What the launcher tells the simulator -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_UTILS_SIM_MACHINE_SETTINGS_H
#define HEDDLE_UTILS_SIM_MACHINE_SETTINGS_H

namespace heddle::sim {

// Names of environment variables, so that child processes inherit them.
inline constexpr char TargetsVariable[] = "HEDDLE_SIM_TARGETS";
inline constexpr char StatsVariable[] = "HEDDLE_SIM_STATS";
inline constexpr char PatienceVariable[] = "HEDDLE_SIM_PATIENCE_MS";

inline constexpr unsigned DefaultPatienceMs = 10000;

} // namespace heddle::sim

#endif // HEDDLE_UTILS_SIM_MACHINE_SETTINGS_H
