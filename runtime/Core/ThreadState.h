//===- ThreadState.h - What each host thread remembers --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_CORE_THREADSTATE_H
#define HEDDLE_RUNTIME_CORE_THREADSTATE_H

#include "driver_types.h"

#include <pthread.h>
#include <utility>

namespace heddle::runtime {

/// It has no destructor, so calls from other destructors can still use it.
struct ThreadState {
  cudaError_t LastError = cudaSuccess;
  /// Negative until the thread picks a device.
  int DeviceOrdinal = -1;
  cudaStreamCaptureMode CaptureMode = cudaStreamCaptureModeGlobal;
  /// Set during a call from code that has per-thread default streams.
  bool UsesOwnStream = false;
  /// Set while the runtime is calling the program, which must not call back.
  bool IsInCallback = false;
};

inline constinit thread_local ThreadState ThisThread;

/// The calling thread's own T, made on first use. Unlike a thread_local, it is
/// still there for static destructors, and does not use up the little static
/// thread storage that is left for a library opened with dlopen.
template <typename T> T &perThread() {
  static constinit thread_local T *Mine = nullptr;
  if (!Mine) [[unlikely]] {
    static const pthread_key_t Key = [] {
      pthread_key_t Made;
      pthread_key_create(&Made,
                         [](void *) { delete std::exchange(Mine, nullptr); });
      return Made;
    }();
    pthread_setspecific(Key, Mine = new T());
  }
  return *Mine;
}

/// Sets one of the thread's flags for a while.
class ScopedFlag {
public:
  explicit ScopedFlag(bool &Flag) : Flag(Flag), Previous(Flag) { Flag = true; }
  ScopedFlag(const ScopedFlag &) = delete;
  ~ScopedFlag() { Flag = Previous; }

private:
  bool &Flag;
  bool Previous;
};

} // namespace heddle::runtime

#endif // HEDDLE_RUNTIME_CORE_THREADSTATE_H
