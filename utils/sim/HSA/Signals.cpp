//===- Signals.cpp - HSA signals ------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Every wait sleeps, even one that asks to spin: the simulated GPU needs the
// CPU.
//
//===----------------------------------------------------------------------===//

#include "HSA/Signals.h"
#include "HSA/Engine.h"
#include "Machine/Clock.h"
#include "Machine/Memory.h"
#include "Machine/Stop.h"
#include "llvm/ADT/STLExtras.h"
#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>

using namespace heddle;
using namespace heddle::sim;

namespace {
struct Condition {
  hsa_signal_t Signal;
  hsa_signal_condition_t Relation;
  int64_t Reference;
  /// The last value that holds() saw.
  int64_t Seen = 0;

  bool holds() {
    Seen = hsa_signal_load_relaxed(Signal);
    return satisfies(Seen, Relation, Reference);
  }
};

struct Waiter {
  Condition Awaited;
  std::condition_variable Wake;
};

struct Handler {
  Condition Awaited;
  hsa_amd_signal_handler Call;
  void *Argument;
};

struct SignalState {
  std::mutex Lock;
  std::vector<amd_signal_t *> Spare;
  std::list<Waiter> Waiters;
  std::list<Handler> Handlers;
  std::condition_variable HandlerIsDue;
  bool HandlersIdle = false;
  std::condition_variable HandlersBecameIdle;
};
} // namespace

// Never destroyed: its threads outlive main().
static SignalState &State = *new SignalState;

static std::atomic_ref<int64_t> valueOf(hsa_signal_t Signal) {
  return std::atomic_ref(const_cast<int64_t &>(signalOf(Signal).value));
}

bool sim::satisfies(int64_t Value, unsigned Condition, int64_t Reference) {
  switch (Condition) {
  case HSA_SIGNAL_CONDITION_EQ:
    return Value == Reference;
  case HSA_SIGNAL_CONDITION_NE:
    return Value != Reference;
  case HSA_SIGNAL_CONDITION_LT:
    return Value < Reference;
  default:
    return Value >= Reference;
  }
}

bool sim::allComplete(llvm::ArrayRef<hsa_signal_t> Signals) {
  return llvm::all_of(Signals, [](hsa_signal_t Signal) {
    return !Signal.handle || valueOf(Signal) == 0;
  });
}

void sim::complete(hsa_signal_t Signal, uint64_t StartTime) {
  if (!Signal.handle)
    return;
  signalOf(Signal).start_ts = StartTime;
  signalOf(Signal).end_ts = nanoseconds();
  --valueOf(Signal);
  noticeSignalChanges();
}

static std::list<Handler>::iterator findDueHandler() {
  return llvm::find_if(State.Handlers,
                       [](Handler &H) { return H.Awaited.holds(); });
}

void sim::noticeSignalChanges() {
  std::lock_guard Guard(State.Lock);
  for (Waiter &W : State.Waiters)
    if (W.Awaited.holds())
      W.Wake.notify_one();
  if (findDueHandler() != State.Handlers.end())
    State.HandlerIsDue.notify_one();
}

static void runHandlers() {
  std::unique_lock Guard(State.Lock);
  for (;;) {
    auto Due = findDueHandler();
    State.HandlersIdle = Due == State.Handlers.end();
    if (State.HandlersIdle) {
      State.HandlersBecameIdle.notify_all();
      State.HandlerIsDue.wait(Guard);
      continue;
    }
    Handler H = *Due;
    State.Handlers.erase(Due);
    Guard.unlock();
    bool Again = H.Call(H.Awaited.Seen, H.Argument);
    Guard.lock();
    if (Again)
      State.Handlers.push_back(H);
  }
}

/// HIP's exit handlers free what its signal handlers may still be using.
static void drainHandlers() {
  std::unique_lock Guard(State.Lock);
  // The wait is bounded, since a handler may be what called exit().
  State.HandlersBecameIdle.wait_for(Guard, std::chrono::seconds(1), [] {
    return State.HandlersIdle && findDueHandler() == State.Handlers.end();
  });
}

hsa_status_t hsa_amd_signal_async_handler(hsa_signal_t Signal,
                                          hsa_signal_condition_t Relation,
                                          hsa_signal_value_t Reference,
                                          hsa_amd_signal_handler Call,
                                          void *Argument) {
  static std::once_flag Started;
  std::call_once(Started, [] {
    std::thread(runHandlers).detach();
    std::atexit(drainHandlers);
  });
  std::lock_guard Guard(State.Lock);
  State.Handlers.push_back({{Signal, Relation, Reference}, Call, Argument});
  if (State.Handlers.back().Awaited.holds())
    State.HandlerIsDue.notify_one();
  return HSA_STATUS_SUCCESS;
}

hsa_signal_value_t hsa_signal_wait_scacquire(hsa_signal_t Signal,
                                             hsa_signal_condition_t Relation,
                                             hsa_signal_value_t Reference,
                                             uint64_t Nanoseconds,
                                             hsa_wait_state_t) {
  constexpr uint64_t Forever = NanosecondsPerSecond << 28;
  std::unique_lock Guard(State.Lock);
  auto W = State.Waiters.emplace(State.Waiters.end());
  W->Awaited = {Signal, Relation, Reference};
  W->Wake.wait_for(Guard,
                   std::chrono::nanoseconds(std::min(Nanoseconds, Forever)),
                   [&] { return W->Awaited.holds(); });
  int64_t Value = W->Awaited.Seen;
  State.Waiters.erase(W);
  return Value;
}

hsa_status_t hsa_signal_create(hsa_signal_value_t Value, uint32_t,
                               const hsa_agent_t *, hsa_signal_t *Out) {
  std::lock_guard Guard(State.Lock);
  if (State.Spare.empty()) {
    // Kernels may change signals, so they lie in memory that GPUs can reach.
    constexpr size_t Count = 256;
    RegionRef Slab = allocateRegion(Count * sizeof(amd_signal_t), nullptr,
                                    /*FineGrained=*/true, HostAccess::Direct);
    if (!Slab)
      return HSA_STATUS_ERROR_OUT_OF_RESOURCES;
    for (size_t I = 0; I != Count; ++I)
      State.Spare.push_back(reinterpret_cast<amd_signal_t *>(Slab->Bytes) + I);
  }
  amd_signal_t *New = State.Spare.back();
  State.Spare.pop_back();
  New->kind = AMD_SIGNAL_KIND_USER;
  New->value = Value;
  // A kernel interrupts the host only for a signal that has a mailbox.
  New->event_mailbox_ptr = reinterpret_cast<uint64_t>(&New->reserved3);
  return answer(Out, toHandle<hsa_signal_t>(New));
}

hsa_status_t hsa_amd_signal_create(hsa_signal_value_t Value, uint32_t Count,
                                   const hsa_agent_t *Consumers, uint64_t,
                                   hsa_signal_t *Out) {
  return hsa_signal_create(Value, Count, Consumers, Out);
}

hsa_status_t hsa_signal_destroy(hsa_signal_t Signal) {
  if (!Signal.handle)
    return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  std::lock_guard Guard(State.Lock);
  State.Spare.push_back(&signalOf(Signal));
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_signal_value_pointer(hsa_signal_t Signal,
                                          volatile hsa_signal_value_t **Out) {
  return answer(Out, &signalOf(Signal).value);
}

hsa_signal_value_t hsa_signal_load_relaxed(hsa_signal_t Signal) {
  return valueOf(Signal);
}

void hsa_signal_silent_store_relaxed(hsa_signal_t Signal,
                                     hsa_signal_value_t Value) {
  valueOf(Signal) = Value;
}

static void announceChange(hsa_signal_t Signal) {
  if (signalOf(Signal).kind != AMD_SIGNAL_KIND_DOORBELL)
    noticeSignalChanges();
  wakeEngine();
}

void hsa_signal_store_screlease(hsa_signal_t Signal, hsa_signal_value_t Value) {
  valueOf(Signal) = Value;
  announceChange(Signal);
}

void hsa_signal_store_relaxed(hsa_signal_t Signal, hsa_signal_value_t Value) {
  hsa_signal_store_screlease(Signal, Value);
}

void hsa_signal_add_relaxed(hsa_signal_t Signal, hsa_signal_value_t Value) {
  valueOf(Signal) += Value;
  announceChange(Signal);
}

void hsa_signal_subtract_relaxed(hsa_signal_t Signal,
                                 hsa_signal_value_t Value) {
  hsa_signal_add_relaxed(Signal, -Value);
}

hsa_status_t
hsa_amd_profiling_get_dispatch_time(hsa_agent_t, hsa_signal_t Signal,
                                    hsa_amd_profiling_dispatch_time_t *Out) {
  *Out = {signalOf(Signal).start_ts, signalOf(Signal).end_ts};
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_profiling_get_async_copy_time(
    hsa_signal_t Signal, hsa_amd_profiling_async_copy_time_t *Out) {
  *Out = {signalOf(Signal).start_ts, signalOf(Signal).end_ts};
  return HSA_STATUS_SUCCESS;
}

// Times are always recorded.
hsa_status_t hsa_amd_profiling_async_copy_enable(bool) {
  return HSA_STATUS_SUCCESS;
}
hsa_status_t hsa_amd_profiling_set_profiler_enabled(hsa_queue_t *, int) {
  return HSA_STATUS_SUCCESS;
}
