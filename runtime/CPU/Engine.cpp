//===- Engine.cpp - Queues, and the threads that serve them ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The first command of a stream is put on offer. Any thread may join it, and
// the last to leave completes it and offers the next, so no thread waits for
// another. A thread that synchronizes with a stream joins in as workers do.
//
// Waking a thread costs more than a small kernel does. So an idle worker polls
// for a while before it sleeps, and a launch makes no system call while one
// does. It takes a small offer only once it has seen it twice: a launch that is
// followed at once by a wait then runs on the caller's thread, and never leaves
// its core.
//
// No more threads run than there are cores, but one that waits for other work
// (in a spin loop or a host function) does not count. That other work thus gets
// a thread, which gives the progress that programs expect from a GPU.
//
//===----------------------------------------------------------------------===//

#include "CPU/Engine.h"
#include "Backend/Thread.h"

#include <algorithm>
#include <csignal>
#include <utility>
#include <xmmintrin.h>

using namespace heddle::backend;
using namespace heddle::backend::cpu;
using namespace std::chrono_literals;

constexpr auto PollInterval = 2us;
constexpr auto WorkerPollTime = 100us;
constexpr auto CallerPollTime = 30us;

/// Each thread that joins a command rouses this many more.
constexpr unsigned WakeFanOut = 3;

/// A caller that gets this far ahead of a stream waits, which bounds memory.
constexpr size_t MaxPending = 16384;

/// Spins until \p IsDone holds, or \p Time has passed.
template <typename Predicate>
static void spinUntil(Clock::duration Time, Predicate IsDone) {
  for (auto End = Clock::now() + Time; !IsDone() && Clock::now() < End;)
    _mm_pause();
}

/// These locks are held only for moments, far less than a sleep would take.
static void relock(std::unique_lock<std::mutex> &G) {
  for (int Try = 0; Try != 100; ++Try) {
    if (G.try_lock())
      return;
    _mm_pause();
  }
  G.lock();
}

static std::unique_lock<std::mutex> lockBriefly(std::mutex &Mutex) {
  std::unique_lock G(Mutex, std::defer_lock);
  relock(G);
  return G;
}

Engine::~Engine() {
  {
    Guard G = lock();
    IsStopping = true;
    Wake.notify_all();
  }
  for (pthread_t Worker : Workers)
    pthread_join(Worker, nullptr);
}

Engine::Guard Engine::lock() { return lockBriefly(Mutex); }

//===----------------------------------------------------------------------===//
// Streams
//===----------------------------------------------------------------------===//

bool Stream::refill() {
  if (BatchIndex != Batch.size())
    return true;
  Batch.clear();
  BatchIndex = 0;
  auto G = lockBriefly(InboxMutex);
  Batch.swap(Inbox);
  IsIdle = Batch.empty();
  return !IsIdle;
}

void Engine::submit(Stream &S, std::unique_ptr<Command> Work) {
  Work->Priority = S.Priority;
  append(S, {.Work = std::move(Work)});
}

std::shared_ptr<Mark> Engine::record(const std::shared_ptr<Stream> &S,
                                     bool IsTimed) {
  auto M = std::make_shared<Mark>(Mark{.Owner = S, .IsTimed = IsTimed});
  M->Position = append(*S, {.Recorded = M});
  return M;
}

void Engine::await(Stream &S, std::shared_ptr<Mark> M) {
  append(S, {.Awaited = std::move(M)});
}

/// Returns the position at which \p E is complete.
uint64_t Engine::append(Stream &S, Stream::Entry E) {
  Guard G = lockBriefly(S.InboxMutex);
  S.Inbox.push_back(std::move(E));
  uint64_t Position = S.submitted() + 1;
  S.Submitted.store(Position, std::memory_order_release);
  bool WasIdle = std::exchange(S.IsIdle, false);
  bool IsFarAhead = S.Inbox.size() > MaxPending;
  G.unlock();

  if (WasIdle) {
    G = lock();
    advance(S);
    publish();
  } else if (IsFarAhead) {
    finish(S, Position - MaxPending);
  }
  return Position;
}

/// Passes the marks at the front of \p First and offers the command behind
/// them. Does the same for each stream that this frees.
void Engine::advance(Stream &First) {
  for (Stream *S = &First;; S = Unblocked.back(), Unblocked.pop_back()) {
    while (S->refill()) {
      Stream::Entry &E = S->first();
      if (E.Work) {
        S->Joined = 0;
        S->IsExhausted = false;
        offer(*S);
        break;
      }
      if (E.Awaited && !E.Awaited->isReached()) {
        E.Awaited->Owner->Dependents.push_back(S);
        break;
      }
      if (E.Recorded && E.Recorded->IsTimed)
        E.Recorded->Time = Clock::now();
      completeFirst(*S);
    }
    if (Unblocked.empty())
      return;
  }
}

void Engine::completeFirst(Stream &S) {
  S.first() = {};
  ++S.BatchIndex;
  S.Completed.store(S.completed() + 1, std::memory_order_release);
  if (S.completed() >= S.WakePosition) {
    S.WakePosition = UINT64_MAX;
    S.Progress.notify_all();
  }
  Unblocked.insert(Unblocked.end(), S.Dependents.begin(), S.Dependents.end());
  S.Dependents.clear();
}

void Engine::offer(Stream &S) {
  if (S.OfferId)
    return;
  S.OfferId = ++OfferCount;
  Offers.push_back(&S);
}

void Engine::withdraw(Stream &S) {
  if (std::exchange(S.OfferId, 0))
    std::erase(Offers, &S);
}

/// The caller must publish before it next unlocks, unless it executes again.
void Engine::execute(Guard &G, Stream &S) {
  Command &Work = *S.first().Work;
  unsigned Ordinal = S.Joined++;
  if (++S.Participants == Work.Parts)
    withdraw(S);
  ++Running;
  publish();

  G.unlock();
  bool IsExhausted = Work.run(*this, Ordinal);
  relock(G);

  --Running;
  --S.Participants;
  S.IsExhausted |= IsExhausted;
  if (!S.IsExhausted)
    return offer(S);
  withdraw(S);
  if (S.Participants == 0) {
    completeFirst(S);
    advance(S);
  }
}

void Engine::finish(Stream &S, uint64_t Position) {
  if (S.completed() >= Position)
    return;
  Guard G = lock();
  finish(G, S, Position);
}

void Engine::retire(Stream &S) {
  Guard G = lock();
  finish(G, S, S.submitted());
}

void Engine::finish(Guard &G, Stream &S, uint64_t Position) {
  bool ShouldPoll = Cores > 1;
  while (S.completed() < Position) {
    if (S.OfferId && !S.first().Work->NeedsWorker &&
        (S.Participants == 0 || freeCores())) {
      execute(G, S);
      continue;
    }
    publish();
    if (ShouldPoll) {
      uint64_t Seen = S.completed();
      G.unlock();
      spinUntil(CallerPollTime, [&] { return S.completed() != Seen; });
      relock(G);
      // Work of many parts may be on offer now; small commands need no help.
      ShouldPoll =
          S.completed() != Seen && (S.OfferId || Position - S.completed() < 8);
    } else {
      S.WakePosition = std::min(S.WakePosition, Position);
      S.Progress.wait(G);
    }
  }
  publish();
}

//===----------------------------------------------------------------------===//
// Workers
//===----------------------------------------------------------------------===//

void Engine::beginWait() {
  Guard G = lock();
  ++Waiting;
  publish();
}

void Engine::endWait() {
  Guard G = lock();
  --Waiting;
}

unsigned Engine::freeCores() const {
  return Cores - std::min(Cores, Running - Waiting);
}

Stream *Engine::chooseOffer() const {
  if (Offers.empty() || !freeCores())
    return nullptr;
  return std::ranges::min(Offers, {}, [](const Stream *S) {
    return std::pair(S->rank(), S->Participants != 0);
  });
}

/// Shows the offers to polling workers, and sees to it that there are some.
void Engine::publish() {
  int Rank = INT_MAX;
  if (!freeCores())
    for (const Stream *S : Offers)
      Rank = std::min(Rank, S->rank());
  if (BestRank.load(std::memory_order_relaxed) != Rank)
    BestRank.store(Rank, std::memory_order_relaxed);

  uint64_t Oldest =
      Offers.empty() || !freeCores() ? 0 : Offers.front()->OfferId;
  OpenOffer.store(Oldest, std::memory_order_relaxed);
  bool IsLarge = Oldest && Offers.front()->first().Work->IsLarge;
  if (HasLargeOffer.load(std::memory_order_relaxed) != IsLarge)
    HasLargeOffer.store(IsLarge, std::memory_order_relaxed);
  if (!Oldest)
    return;

  Stream &S = *Offers.front();
  uint64_t Wanted = std::min<uint64_t>(S.first().Work->Parts - S.Participants,
                                       std::min(freeCores(), WakeFanOut));
  // Polling must leave a core to the caller.
  Wanted = std::min<uint64_t>(Wanted, std::max(Cores - 1, 1u));
  for (; Polling < Wanted; ++Polling) {
    if (Sleeping) {
      --Sleeping;
      ++Wakeups;
      Wake.notify_one();
    } else if (!addWorker()) {
      return;
    }
  }
}

bool Engine::addWorker() {
  auto Worker = startThread<&Engine::work>("heddle-worker", this);
  if (Worker)
    Workers.push_back(*Worker);
  return Worker.has_value();
}

/// Returns whether an offer is large, or stayed open from one look to the next.
bool Engine::pollForOffer() {
  if (Cores == 1)
    return true;
  uint64_t Seen = 0;
  for (int Look = 0; Look != WorkerPollTime / PollInterval; ++Look) {
    uint64_t Open = OpenOffer.load(std::memory_order_relaxed);
    if (Open && Open == Seen)
      return true;
    Seen = Open;
    if (Sharers.load(std::memory_order_relaxed))
      sched_yield();
    auto IsLarge = [&] {
      return HasLargeOffer.load(std::memory_order_relaxed);
    };
    spinUntil(PollInterval, IsLarge);
    if (IsLarge())
      return true;
  }
  return false;
}

void Engine::work() {
  Guard G = lock();
  while (!IsStopping) {
    uint64_t OffersBefore = OfferCount;
    G.unlock();
    bool HasSeenOffer = pollForOffer();
    relock(G);
    // Launches keep coming, and their callers run them: stay at hand.
    if (!HasSeenOffer && OfferCount != OffersBefore && Polling <= WakeFanOut &&
        Polling < Cores)
      continue;

    --Polling;
    while (Stream *S = chooseOffer())
      execute(G, *S);
    publish();

    if (HasSeenOffer && Cores > 1 && Polling < freeCores()) {
      ++Polling;
      continue;
    }
    ++Sleeping;
    Wake.wait(G, [&] { return Wakeups || IsStopping; });
    Wakeups -= Wakeups != 0;
  }
}

//===----------------------------------------------------------------------===//
// Faults
//===----------------------------------------------------------------------===//

Error Engine::fault() {
  if (!hasFault())
    return {};
  Guard G = lock();
  return FirstFault;
}

void Engine::setFault(Error Fault) {
  Guard G = lock();
  if (!FirstFault)
    FirstFault = std::move(Fault);
  HasFault = true;
}

void Engine::clearFault() {
  Guard G = lock();
  FirstFault = {};
  HasFault = false;
}
