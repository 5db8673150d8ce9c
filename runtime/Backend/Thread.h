//===- Thread.h - The runtime's own threads -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_BACKEND_THREAD_H
#define HEDDLE_RUNTIME_BACKEND_THREAD_H

#include <csignal>
#include <optional>
#include <pthread.h>

namespace heddle::backend {

/// Starts a thread that calls \p Method of \p Object, and that leaves the
/// program's signals to the program's threads.
template <auto Method, typename T>
std::optional<pthread_t> startThread(const char *Name, T *Object) {
  sigset_t Blocked, Saved;
  sigfillset(&Blocked);
  for (int Signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGPROF})
    sigdelset(&Blocked, Signal);
  pthread_sigmask(SIG_SETMASK, &Blocked, &Saved);
  auto Run = [](void *Self) -> void * {
    (static_cast<T *>(Self)->*Method)();
    return nullptr;
  };
  pthread_t Thread;
  bool HasStarted = pthread_create(&Thread, nullptr, Run, Object) == 0;
  pthread_sigmask(SIG_SETMASK, &Saved, nullptr);
  if (!HasStarted)
    return std::nullopt;
  pthread_setname_np(Thread, Name);
  return Thread;
}

} // namespace heddle::backend

#endif // HEDDLE_RUNTIME_BACKEND_THREAD_H
