//===- QueueTest.cpp - The CPU's queues and memory ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CPUFixture.h"

#include <cstring>
#include <map>
#include <random>
#include <thread>

namespace heddle::backend {

using namespace std::chrono_literals;
using Queues = CPUFixture;

static void waitUntilSet(void *Flag) {
  static_cast<std::atomic<bool> *>(Flag)->wait(false);
}

static void set(void *Flag) {
  *static_cast<std::atomic<bool> *>(Flag) = true;
  static_cast<std::atomic<bool> *>(Flag)->notify_all();
}

TEST_F(Queues, WorkRunsWithoutAWait) {
  for (auto Pause : {0us, 50us, 5000us}) {
    std::this_thread::sleep_for(Pause);
    std::atomic<bool> HasRun = false;
    launch(*Q, 1, 1, [&](Thread *) { set(&HasRun); });
    waitUntilSet(&HasRun);
    EXPECT_FALSE(Q->synchronize());
  }
}

TEST_F(Queues, EventsOrderQueuesAndTellTime) {
  std::atomic<bool> IsOpen = false;
  auto Other = makeQueue();
  auto Start = makeEvent(), Stop = makeEvent();
  EXPECT_FALSE(Stop->query());

  ASSERT_FALSE(Q->record(*Start));
  ASSERT_FALSE(Q->callHost(waitUntilSet, &IsOpen));
  ASSERT_FALSE(Q->record(*Stop));
  ASSERT_FALSE(Other->wait(*Stop));
  launch(*Other, 1, 1, [&](Thread *) { EXPECT_TRUE(IsOpen); });
  std::this_thread::sleep_for(5ms);
  EXPECT_EQ(Stop->query().Code, ErrorCode::NotReady);
  EXPECT_EQ(Other->query().Code, ErrorCode::NotReady);

  set(&IsOpen);
  EXPECT_FALSE(Other->synchronize());
  EXPECT_FALSE(Stop->query());
  EXPECT_GE(*Stop->millisecondsSince(*Start), 5);
}

TEST_F(Queues, WaitingCommandsDoNotStarveOthers) {
  std::atomic<bool> IsSet = false;
  std::vector<std::unique_ptr<Queue>> Waiters;
  for (uint32_t I = 0; I != D->properties().Multiprocessors + 1; ++I) {
    ASSERT_FALSE(
        Waiters.emplace_back(makeQueue())->callHost(waitUntilSet, &IsSet));
    launch(*Waiters.emplace_back(makeQueue()), 1, 32,
           [&](Thread *T) { spinUntil(T, [&] { return IsSet.load(); }); });
  }
  launch(*Q, 1, 1, [&](Thread *) { set(&IsSet); });
  Waiters.clear();
  EXPECT_TRUE(IsSet);
  EXPECT_FALSE(Q->synchronize());
}

TEST_F(Queues, UrgentWorkOvertakesALongGrid) {
  auto Urgent = makeQueue(-1);
  uint32_t Cores = D->properties().Multiprocessors, Blocks = 5000 * Cores;
  std::atomic<uint32_t> Started = 0, UrgentRuns = 0, StartedMeanwhile = 0;
  std::atomic<bool> IsBusy = false, IsOvertaken = false;
  launch(*Q, Blocks, 1, [&](Thread *) {
    if (++Started == 10 * Cores)
      set(&IsBusy);
    if (!IsOvertaken)
      std::this_thread::sleep_for(200us);
  });
  waitUntilSet(&IsBusy);
  launch(*Urgent, 100, 1, [&](Thread *) {
    if (++UrgentRuns == 100) {
      StartedMeanwhile = Started.load();
      set(&IsOvertaken);
    }
  });
  waitUntilSet(&IsOvertaken);
  EXPECT_FALSE(Q->synchronize() || Urgent->synchronize());
  EXPECT_LT(StartedMeanwhile, Blocks / 2);
  EXPECT_EQ(Started, Blocks);
}

/// Each step waits for the last, in another queue, so all must run in order.
TEST_F(Queues, ChainsFromManyThreadsKeepTheirOrder) {
  struct Chain {
    int Done = 0, Mistakes = 0;
  };
  struct Step {
    Chain *Of;
    int Number;
  };
  constexpr int Steps = 3000;
  std::vector<Chain> Chains(4);
  std::vector<std::jthread> Threads;
  for (unsigned Seed = 0; Seed != Chains.size(); ++Seed)
    Threads.emplace_back([&, Seed] {
      std::mt19937 Random(Seed);
      std::vector<Step> All(Steps);
      std::unique_ptr<Queue> Own[] = {makeQueue(), makeQueue(-1), makeQueue()};
      auto Last = makeEvent();
      for (int I = 0; I != Steps; ++I) {
        Queue &On = *Own[Random() % 3];
        All[I] = {&Chains[Seed], I};
        auto Take = [](void *Raw) {
          auto [Of, Number] = *static_cast<Step *>(Raw);
          Of->Mistakes += Of->Done++ != Number;
        };
        EXPECT_FALSE(On.wait(*Last) || On.callHost(Take, &All[I]) ||
                     On.record(*Last));
        if (Random() % 64 == 0)
          EXPECT_FALSE(Random() % 2 ? Last->synchronize() : On.synchronize());
      }
    });
  Threads.clear();
  for (const Chain &C : Chains) {
    EXPECT_EQ(C.Done, Steps);
    EXPECT_EQ(C.Mistakes, 0);
  }
}

TEST_F(Queues, BoxesMatchAByteLoop) {
  std::mt19937 Random(2);
  for (int Round = 0; Round != 200; ++Round) {
    size_t Unit = 1 << Random() % 3;
    // The first box has rows that straddle the parts that threads share.
    Extent Size = Round ? Extent{Unit * (1 + Random() % 9), 1 + Random() % 4,
                                 1 + Random() % 3}
                        : Extent{700004, 2, 2};
    auto MakePitch = [&] {
      size_t Row = Size.Width + Unit * (Random() % 2);
      return Pitch{Row, Row * (Size.Height + Random() % 2)};
    };
    Pitch From = MakePitch(), To = MakePitch();
    std::string Source(From.Slice * Size.Depth, 0),
        Copied(To.Slice * Size.Depth, '.');
    std::string Filled = Copied, ExpectedCopy = Copied, ExpectedFill = Copied;
    for (size_t Z = 0; Z != Size.Depth; ++Z)
      for (size_t Y = 0; Y != Size.Height; ++Y)
        for (size_t X = 0; X != Size.Width; ++X) {
          size_t At = Z * To.Slice + Y * To.Row + X;
          ExpectedCopy[At] = Source[Z * From.Slice + Y * From.Row + X] =
              At % 251;
          ExpectedFill[At] = "abcd"[X % Unit];
        }
    ASSERT_FALSE(Q->copy({Copied.data(), Source.data(), Size, To, From}));
    ASSERT_FALSE(
        Q->fill({Filled.data(), 0x64636261, uint32_t(Unit), Size, To}));
    ASSERT_FALSE(Q->synchronize());
    ASSERT_TRUE(Copied == ExpectedCopy && Filled == ExpectedFill)
        << "round " << Round;
  }
}

TEST_F(Queues, AllocationsAreAlignedApartAndAccounted) {
  std::mt19937 Random(3);
  uint64_t Free = D->memoryUsage()->FreeBytes, Total = 0;
  std::map<char *, size_t> Live;
  for (int I = 0; I != 300; ++I) {
    size_t Bytes = 1 + Random() % (1 << Random() % 23);
    auto *Memory = static_cast<char *>(*D->allocate(MemoryKind::Device, Bytes));
    EXPECT_EQ(uintptr_t(Memory) % AllocationAlignment, 0u);
    Memory[0] = Memory[Bytes - 1] = 1;
    if (Random() % 3) {
      ASSERT_TRUE(Live.emplace(Memory, Bytes).second);
      Total += Bytes;
    } else {
      ASSERT_FALSE(D->deallocate(MemoryKind::Device, Memory, Bytes));
    }
  }
  EXPECT_EQ(D->memoryUsage()->FreeBytes, Free - Total);
  for (char *End = nullptr; auto [Memory, Bytes] : Live) {
    EXPECT_LE(static_cast<void *>(End), Memory);
    End = Memory + Bytes;
    EXPECT_FALSE(D->deallocate(MemoryKind::Device, Memory, Bytes));
  }
  for (size_t Bytes : {D->properties().MemoryBytes + 1, SIZE_MAX})
    EXPECT_EQ(D->allocate(MemoryKind::Device, Bytes).error().Code,
              ErrorCode::OutOfMemory);
  EXPECT_EQ(D->memoryUsage()->FreeBytes, Free);
}

TEST_F(Queues, ExportedMemoryIsSharedAndKeepsItsNeighbours) {
  auto Allocate = [&](size_t Bytes) {
    return static_cast<char *>(
        memset(*D->allocate(MemoryKind::Device, Bytes), 'a', Bytes));
  };
  for (size_t Bytes : {100, 5000, 3 << 20, 3 << 20}) {
    char *Neighbour = Allocate(Bytes), *Own = Allocate(Bytes);
    SharedName Name = *D->exportMemory(Own, Bytes);
    EXPECT_EQ(*D->exportMemory(Own, Bytes), Name);
    auto [Imported, Size] = *D->importMemory(Name);
    ASSERT_EQ(Size, Bytes);
    EXPECT_EQ(memcmp(Imported, Neighbour, Bytes), 0);
    memset(Imported, 'b', Bytes);
    EXPECT_FALSE(D->closeImport(Imported, Size));
    EXPECT_TRUE(Own[0] == 'b' && Own[Bytes - 1] == 'b' &&
                Neighbour[Bytes - 1] == 'a');

    EXPECT_FALSE(D->deallocate(MemoryKind::Device, Own, Bytes));
    if (Bytes > 1 << 20)
      EXPECT_EQ(D->importMemory(Name).error().Code, ErrorCode::InvalidValue);
  }
  EXPECT_EQ(D->importMemory({}).error().Code, ErrorCode::InvalidValue);
}

} // namespace heddle::backend
