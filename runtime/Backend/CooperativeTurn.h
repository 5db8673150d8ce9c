//===- CooperativeTurn.h - One cooperative launch at a time ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_BACKEND_COOPERATIVETURN_H
#define HEDDLE_RUNTIME_BACKEND_COOPERATIVETURN_H

#include "Backend/Backend.h"

#include <mutex>

namespace heddle::backend {

/// Keeps a device's cooperative launches from running together: each might get
/// only a part of it, and wait for ever for the rest.
class CooperativeTurn {
public:
  /// Calls \p Launch, which adds the launch to \p Q.
  template <typename Function>
  Error take(Device &D, Queue &Q, Function Launch) {
    std::lock_guard Guard(Mutex);
    if (!LastLaunch) {
      auto Made = D.createEvent(/*IsTimed=*/false);
      if (!Made)
        return Made.error();
      LastLaunch = std::move(*Made);
    }
    if (Error Failure = Q.wait(*LastLaunch))
      return Failure;
    if (Error Failure = Launch())
      return Failure;
    return Q.record(*LastLaunch);
  }

private:
  std::mutex Mutex;
  std::unique_ptr<Event> LastLaunch;
};

} // namespace heddle::backend

#endif // HEDDLE_RUNTIME_BACKEND_COOPERATIVETURN_H
