//===- Statistics.h - Counts executed instructions ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_UTILS_SIM_MACHINE_STATISTICS_H
#define HEDDLE_UTILS_SIM_MACHINE_STATISTICS_H

namespace heddle::sim {

struct Launch;

/// Adds a finished launch to the table that --stats prints at exit.
void recordStatistics(const Launch &Kernel);

} // namespace heddle::sim

#endif // HEDDLE_UTILS_SIM_MACHINE_STATISTICS_H
