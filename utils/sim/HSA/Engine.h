//===- Engine.h - The thread that does all GPUs' work ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_UTILS_SIM_HSA_ENGINE_H
#define HEDDLE_UTILS_SIM_HSA_ENGINE_H

#include <memory>
#include <string>

namespace heddle::sim {

/// A queue or a copy. Tasks take turns, so that one may wait for another.
class Task {
public:
  enum class Status {
    /// It has nothing to do, or waits for a signal.
    Idle,
    /// It waits for memory to change, of which nobody would tell.
    Polling,
    /// Its kernel is getting nowhere.
    Stuck,
    Working,
    Finished,
  };

  virtual ~Task() = default;
  virtual Status step() = 0;
  /// Says what a stuck task is doing.
  virtual std::string describe() const { return ""; }
};

void startTask(std::unique_ptr<Task> New);

/// Makes the engine look at its idle tasks again.
void wakeEngine();

} // namespace heddle::sim

#endif // HEDDLE_UTILS_SIM_HSA_ENGINE_H
