//===- Queue.cpp - Queues and events on an OpenCL device ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpenCL/Queue.h"
#include "Backend/Boxes.h"
#include "OpenCL/Program.h"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <thread>

using namespace heddle;
using namespace heddle::backend;
using namespace heddle::backend::cl;

/// A point in a queue; null counts as reached.
using Marker = Shared<cl_event>;

static Error poll(const Marker &M) {
  cl_int State = M ? info<cl_int>(cl::clGetEventInfo, M.get(),
                                  CL_EVENT_COMMAND_EXECUTION_STATUS)
                   : CL_COMPLETE;
  return State > CL_COMPLETE ? ErrorCode::NotReady
                             : check(State, "run a command");
}

static Error await(const Marker &M) {
  cl_event Handle = M.get();
  return M ? check(cl::clWaitForEvents(1, &Handle), "run a command") : Error();
}

namespace {

class CLEvent final : public Event {
public:
  Marker latest() {
    std::lock_guard Guard(Mutex);
    return Latest;
  }
  void moveTo(Marker M) {
    std::lock_guard Guard(Mutex);
    Latest = std::move(M);
  }

  Error query() override { return poll(latest()); }
  Error synchronize() override { return await(latest()); }

  Result<float> millisecondsSince(Event &Start) override {
    cl_ulong Times[2];
    for (cl_ulong *Time = Times;
         CLEvent *E : {static_cast<CLEvent *>(&Start), this})
      if (Error Failure = check(cl::clGetEventProfilingInfo(
                                    E->latest().get(), CL_PROFILING_COMMAND_END,
                                    sizeof *Time, Time++, nullptr),
                                "time an event"))
        return Failure;
    return float(int64_t(Times[1] - Times[0]) / 1e6);
  }

private:
  std::mutex Mutex;
  Marker Latest;
};

/// Calls a queue's host functions. A driver's callbacks must not block, and on
/// a CPU they would hold up a thread that runs kernels.
class HostThread {
public:
  struct Call {
    Marker Ready;
    /// A user event, for which the rest of the queue waits.
    Marker Done;
    void (*Function)(void *);
    void *Argument;
  };

  void push(Call C) {
    std::lock_guard Guard(Mutex);
    if (!Thread.joinable())
      Thread = std::jthread([this](const std::stop_token &Stop) { run(Stop); });
    Calls.push_back(std::move(C));
    Changed.notify_one();
  }

private:
  void run(const std::stop_token &Stop) {
    std::unique_lock Lock(Mutex);
    while (Changed.wait(Lock, Stop, [&] { return !Calls.empty(); })) {
      Call Next = std::move(Calls.front());
      Calls.pop_front();
      Lock.unlock();
      (void)await(Next.Ready);
      Next.Function(Next.Argument);
      cl::clSetUserEventStatus(Next.Done.get(), CL_COMPLETE);
      Lock.lock();
    }
  }

  std::mutex Mutex;
  std::condition_variable_any Changed;
  std::deque<Call> Calls;
  std::jthread Thread;
};

class CLQueue final : public Queue {
public:
  CLQueue(CLDevice &D, Shared<cl_command_queue> Handle)
      : D(D), Handle(std::move(Handle)) {}
  ~CLQueue() override { (void)synchronize(); }

  Error launch(Kernel &Base, void *Arguments) override {
    auto &K = static_cast<CLKernel &>(Base);
    auto Launch = [&] {
      return submit([&] { return K.enqueue(Handle.get(), Arguments); });
    };
    return K.headerIn(Arguments).GridBarrier
               ? D.cooperativeTurn().take(D, *this, Launch)
               : Launch();
  }

  Error copy(const Copy &Box) override {
    Copy C = flatten(Box);
    return forEachRow(C.Size, "copy memory", [&](size_t Y, size_t Z) {
      char *To = rowAt(C.To, C.ToPitch, Y, Z);
      const char *From = rowAt(C.From, C.FromPitch, Y, Z);
      return To == From ? CL_SUCCESS
                        : D.platform().memory().copy(Handle.get(), To, From,
                                                     C.Size.Width);
    });
  }

  Error fill(const Fill &Box) override {
    Fill F = flatten(Box);
    return forEachRow(F.Size, "fill memory", [&](size_t Y, size_t Z) {
      return D.platform().memory().fill(Handle.get(),
                                        rowAt(F.To, F.ToPitch, Y, Z), &F.Value,
                                        F.ValueBytes, F.Size.Width);
    });
  }

  Error callHost(void (*Function)(void *), void *Argument) override {
    return submit([&]() -> Error {
      cl_int Status;
      Marker Done = Owned<cl_event>(
          cl::clCreateUserEvent(*D.platform().context(), &Status));
      if (Error Failure = check(Status, "create an event"))
        return Failure;
      if (Error Failure = markEnd())
        return Failure;
      if (Error Failure = waitFor(Done))
        return Failure;
      Host.push({End, Done, Function, Argument});
      return {};
    });
  }

  Error record(Event &E) override {
    std::lock_guard Guard(Mutex);
    // An event needs a time of its own, even if the queue has not grown.
    IsEndMarked = false;
    if (Error Failure = markEnd())
      return Failure;
    static_cast<CLEvent &>(E).moveTo(End);
    return {};
  }

  Error wait(Event &E) override {
    Marker M = static_cast<CLEvent &>(E).latest();
    return M ? submit([&] { return waitFor(M); }) : Error();
  }

  Error query() override {
    std::lock_guard Guard(Mutex);
    if (Error Failure = markEnd())
      return Failure;
    return poll(End);
  }

  Error synchronize() override {
    uint64_t Before = Submissions;
    if (Error Failure = check(cl::clFinish(Handle.get()), "run a command"))
      return Failure;
    std::lock_guard Guard(Mutex);
    if (Submissions == Before) {
      End = nullptr;
      IsEndMarked = true;
    }
    return {};
  }

private:
  /// Runs \p Enqueue, and has the device start on its commands.
  template <typename Function> Error submit(Function Enqueue) {
    std::lock_guard Guard(Mutex);
    Error Failure = Enqueue();
    ++Submissions;
    IsEndMarked = false;
    return Failure ? Failure : flush();
  }

  template <typename Function>
  Error forEachRow(Extent Size, const char *Action, Function Enqueue) {
    return submit([&]() -> Error {
      for (size_t Z = 0; Z != Size.Depth; ++Z)
        for (size_t Y = 0; Y != Size.Height; ++Y)
          if (Error Failure = check(Enqueue(Y, Z), Action))
            return Failure;
      return {};
    });
  }

  Error flush() { return check(cl::clFlush(Handle.get()), "start a command"); }

  Error waitFor(const Marker &M) {
    cl_event Awaited = M.get();
    return check(
        cl::clEnqueueBarrierWithWaitList(Handle.get(), 1, &Awaited, nullptr),
        "wait for an event");
  }

  Error markEnd() {
    if (IsEndMarked)
      return {};
    cl_event Made;
    if (Error Failure = check(
            cl::clEnqueueMarkerWithWaitList(Handle.get(), 0, nullptr, &Made),
            "record an event"))
      return Failure;
    End = Owned<cl_event>(Made);
    IsEndMarked = true;
    return flush();
  }

  CLDevice &D;
  const Shared<cl_command_queue> Handle;
  HostThread Host;

  std::mutex Mutex;
  std::atomic<uint64_t> Submissions = 0;
  /// If IsEndMarked, reaching this means that all commands have run.
  Marker End;
  bool IsEndMarked = true;
};

} // namespace

std::unique_ptr<Queue> cl::makeQueue(CLDevice &D,
                                     Shared<cl_command_queue> Handle) {
  return std::make_unique<CLQueue>(D, std::move(Handle));
}

std::unique_ptr<Event> cl::makeEvent() { return std::make_unique<CLEvent>(); }
