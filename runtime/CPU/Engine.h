//===- Engine.h - Queues, and the threads that serve them -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_CPU_ENGINE_H
#define HEDDLE_RUNTIME_CPU_ENGINE_H

#include "Backend/Error.h"

#include <atomic>
#include <chrono>
#include <climits>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <pthread.h>
#include <vector>

namespace heddle::backend::cpu {

using Clock = std::chrono::steady_clock;

class Engine;
class Stream;

/// Work that several threads can share.
class Command {
public:
  virtual ~Command() = default;

  /// Does parts of the work. Returns true once none is left to start, or false
  /// if it stops sooner because Engine::isOutranked(). Each thread that joins
  /// in has the next \p Ordinal.
  virtual bool run(Engine &E, unsigned Ordinal) = 0;

  /// That of its stream.
  int Priority = 0;
  /// How many threads could find work.
  uint64_t Parts = 1;
  /// It outlasts the time that another core needs to join in.
  bool IsLarge = false;
  /// It runs the program's own code, so a thread of the program must not run
  /// it.
  bool NeedsWorker = false;
};

/// A point in a stream.
struct Mark {
  std::shared_ptr<Stream> Owner;
  /// It is reached once this many entries are complete.
  uint64_t Position = 0;
  bool IsTimed = false;
  Clock::time_point Time;

  bool isReached() const;
};

/// An in-order queue.
class Stream {
public:
  explicit Stream(int Priority) : Priority(Priority) {}

  uint64_t submitted() const {
    return Submitted.load(std::memory_order_acquire);
  }
  uint64_t completed() const {
    return Completed.load(std::memory_order_acquire);
  }

private:
  friend Engine;

  /// Has one of the three.
  struct Entry {
    std::unique_ptr<Command> Work;
    std::shared_ptr<Mark> Recorded, Awaited;
  };

  Entry &first() { return Batch[BatchIndex]; }
  /// Of two streams on offer, the one with the lower rank goes first.
  int rank() const { return rankOf(Priority, Joined != 0); }
  static int rankOf(int Priority, bool HasBegun) {
    return 2 * Priority + HasBegun;
  }
  /// Whether there is a first entry; if not, the stream becomes idle.
  bool refill();

  const int Priority;

  /// Entries arrive here and are taken in batches, so that a caller and the
  /// workers that run its commands seldom touch the same cache lines.
  std::mutex InboxMutex;
  std::vector<Entry> Inbox;
  std::atomic<uint64_t> Submitted = 0;
  bool IsIdle = true;

  // The engine's lock guards the rest.
  alignas(64) std::vector<Entry> Batch;
  size_t BatchIndex = 0;
  std::atomic<uint64_t> Completed = 0;

  /// Nonzero while more threads may join the first command; rises with time.
  uint64_t OfferId = 0;
  /// The threads that have joined it, and those that are still in it.
  unsigned Joined = 0, Participants = 0;
  /// All its parts have started.
  bool IsExhausted = false;

  /// The streams whose first entry awaits a mark in this one.
  std::vector<Stream *> Dependents;
  /// The lowest position that a sleeping thread waits for.
  uint64_t WakePosition = UINT64_MAX;
  std::condition_variable Progress;
};

inline bool Mark::isReached() const { return Owner->completed() >= Position; }

class Engine {
public:
  explicit Engine(unsigned Cores) : Cores(Cores) {}
  /// All streams are idle.
  ~Engine();

  unsigned cores() const { return Cores; }

  void submit(Stream &S, std::unique_ptr<Command> Work);
  std::shared_ptr<Mark> record(const std::shared_ptr<Stream> &S, bool IsTimed);
  void await(Stream &S, std::shared_ptr<Mark> M);

  /// Returns once \p Position entries are complete, and helps meanwhile.
  void finish(Stream &S, uint64_t Position);
  /// Finishes \p S, after which the engine does not touch it.
  void retire(Stream &S);

  /// A command says that its thread now waits for other work, and so should not
  /// count as using a core. It must call endWait() before it returns.
  void beginWait();
  void endWait();

  /// A command says that a library's threads now need the cores, so that
  /// workers yield while they poll.
  void beginSharing() { ++Sharers; }
  void endSharing() { --Sharers; }

  /// Whether a thread should leave \p Work between two parts, for a command
  /// that is more urgent, or as urgent and has not begun.
  bool isOutranked(const Command &Work) const {
    return BestRank.load(std::memory_order_relaxed) <
           Stream::rankOf(Work.Priority, true);
  }

  /// The first fault of a kernel, which stops all others.
  bool hasFault() const { return HasFault.load(std::memory_order_acquire); }
  Error fault();
  void setFault(Error Fault);
  void clearFault();

private:
  using Guard = std::unique_lock<std::mutex>;

  Guard lock();
  uint64_t append(Stream &S, Stream::Entry E);
  void advance(Stream &S);
  void completeFirst(Stream &S);
  void offer(Stream &S);
  void withdraw(Stream &S);
  void execute(Guard &G, Stream &S);
  void finish(Guard &G, Stream &S, uint64_t Position);

  unsigned freeCores() const;
  Stream *chooseOffer() const;
  void publish();
  bool addWorker();
  void work();
  bool pollForOffer();

  const unsigned Cores;
  std::mutex Mutex;
  /// The streams that are on offer, oldest first.
  std::vector<Stream *> Offers;
  /// The streams that advance() has yet to look at.
  std::vector<Stream *> Unblocked;
  uint64_t OfferCount = 0;
  /// Threads inside commands, and how many of those are waiting.
  unsigned Running = 0, Waiting = 0;
  /// Idle workers. One that has been told to wake counts as polling.
  unsigned Polling = 0, Sleeping = 0, Wakeups = 0;
  bool IsStopping = false;
  std::condition_variable Wake;
  std::vector<pthread_t> Workers;
  Error FirstFault;

  /// What polling workers read, on a cache line of its own: the oldest offer
  /// that they could take, or 0.
  alignas(64) std::atomic<uint64_t> OpenOffer = 0;
  std::atomic<unsigned> Sharers = 0;
  /// Whether that offer is large. Workers watch this all the time.
  alignas(64) std::atomic<bool> HasLargeOffer = false;
  /// What running commands read. The rank is of offers that lack a core.
  alignas(64) std::atomic<bool> HasFault = false;
  std::atomic<int> BestRank = INT_MAX;
};

} // namespace heddle::backend::cpu

#endif // HEDDLE_RUNTIME_CPU_ENGINE_H
