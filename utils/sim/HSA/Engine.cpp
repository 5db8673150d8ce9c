//===- Engine.cpp - The thread that does all GPUs' work -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "HSA/Engine.h"
#include "Machine/Clock.h"
#include "Machine/Settings.h"
#include "Machine/Stop.h"
#include <cfenv>
#include <condition_variable>
#include <cstdlib>
#include <list>
#include <mutex>
#include <thread>

using namespace heddle;
using namespace heddle::sim;

namespace {
class Engine {
public:
  void run();

  std::mutex Lock;
  std::condition_variable Wake;
  bool Woken = false;
  std::list<std::unique_ptr<Task>> Arriving;

private:
  Task::Status stepAll();
  void checkDeadlock(Task::Status Busiest);

  std::list<std::unique_ptr<Task>> Tasks;
  uint64_t StuckSince = 0;
};
} // namespace

// Never destroyed: its thread outlives main().
static Engine &TheEngine = *new Engine;

Task::Status Engine::stepAll() {
  Task::Status Busiest = Task::Status::Idle;
  Tasks.remove_if([&](const std::unique_ptr<Task> &T) {
    Task::Status Status = T->step();
    Busiest = std::max(Busiest, Status);
    return Status == Task::Status::Finished;
  });
  return Busiest;
}

/// The host could still release a stuck kernel, so it is given some time.
void Engine::checkDeadlock(Task::Status Busiest) {
  static const uint64_t PatienceMs = [] {
    const char *Text = std::getenv(PatienceVariable);
    return Text ? std::atoll(Text) : DefaultPatienceMs;
  }();
  if (Busiest != Task::Status::Stuck) {
    StuckSince = 0;
  } else if (!StuckSince) {
    StuckSince = nanoseconds();
  } else if ((nanoseconds() - StuckSince) / 1'000'000 >= PatienceMs) {
    std::string Places;
    for (const std::unique_ptr<Task> &T : Tasks)
      Places += T->describe();
    stop("deadlock: for " + llvm::Twine(PatienceMs) +
         " ms, every wave has waited at a barrier or spun on memory that "
         "nothing changes" +
         Places);
  }
}

void Engine::run() {
  // The program may have been built to flush denormals.
  std::fesetenv(FE_DFL_ENV);
  for (;;) {
    Task::Status Busiest = stepAll();
    checkDeadlock(Busiest);
    std::unique_lock Guard(Lock);
    auto IsWoken = [&] { return Woken; };
    if (Busiest == Task::Status::Idle)
      Wake.wait(Guard, IsWoken);
    else if (Busiest < Task::Status::Working)
      Wake.wait_for(Guard, std::chrono::milliseconds(5), IsWoken);
    Woken = false;
    Tasks.splice(Tasks.end(), Arriving);
  }
}

void sim::startTask(std::unique_ptr<Task> New) {
  static std::once_flag Started;
  std::call_once(Started,
                 [] { std::thread([] { TheEngine.run(); }).detach(); });
  {
    std::lock_guard Guard(TheEngine.Lock);
    TheEngine.Arriving.push_back(std::move(New));
  }
  wakeEngine();
}

void sim::wakeEngine() {
  {
    std::lock_guard Guard(TheEngine.Lock);
    TheEngine.Woken = true;
  }
  TheEngine.Wake.notify_one();
}
