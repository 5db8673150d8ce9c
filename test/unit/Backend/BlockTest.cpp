//===- BlockTest.cpp - The CPU's fiber scheduler --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CPUFixture.h"

#include <bit>
#include <random>
#include <set>
#include <xmmintrin.h>

namespace heddle::backend {

using Blocks = CPUFixture;

/// Each thread follows a random script that all share, and exits at a random
/// step of it. What every step returns follows from who is still alive.
TEST_F(Blocks, RandomScriptsMatchAModel) {
  std::mt19937 Random(1);
  for (int Round = 0; Round != 60; ++Round) {
    constexpr uint32_t Steps = 12;
    uint32_t Threads = 1 + Random() % (Round % 10 ? 130 : 1024);
    std::vector<uint32_t> Kinds(Steps), Splits(Steps), Lives(Threads);
    for (uint32_t Step = 0; Step != Steps; ++Step) {
      Kinds[Step] = Random() % 3;
      Splits[Step] = Random() % 2 ? Random() : ~0u;
    }
    for (uint32_t &Life : Lives)
      Life = Random() % (2 * Steps);

    std::atomic<int> Mistakes = 0;
    ASSERT_FALSE(run(3, Threads, [&](Thread *T) {
      uint32_t Me = T->LinearId, Lane = Me % 32;
      for (uint32_t Step = 0; Step < std::min(Steps, Lives[Me]); ++Step) {
        if (Kinds[Step] == 0) {
          uint64_t Expected = 0;
          for (uint32_t I = 0; I != Threads; ++I)
            Expected += Lives[I] > Step ? (1ull << 32) + (I + Step) % 2 : 0;
          Mistakes += calls(T).Barrier(T, (Me + Step) % 2) != Expected;
        } else if (Kinds[Step] == 1) {
          uint32_t Mask =
              Splits[Step] >> Lane & 1 ? Splits[Step] : ~Splits[Step];
          auto ValueOf = [&](uint32_t I) {
            return uint64_t((I + Step) % 5) << 40;
          };
          const abi::cpu::Exchange &Got =
              *calls(T).Gather(T, Mask, ValueOf(Me));
          uint32_t Lanes = 0, Ballot = 0;
          for (uint32_t L = 0, I = Me - Lane; L != 32 && I != Threads;
               ++L, ++I) {
            if (Lives[I] <= Step || !(Mask >> L & 1))
              continue;
            Lanes |= 1u << L;
            Ballot |= uint32_t(ValueOf(I) != 0) << L;
            Mistakes += Got.Values[L] != ValueOf(I);
          }
          Mistakes += Got.Lanes != Lanes || Got.Ballot != Ballot;
        } else if (Splits[Step] >> Lane & 1) {
          calls(T).Yield(T);
        }
      }
    }));
    ASSERT_EQ(Mistakes, 0) << "round " << Round;
  }
}

TEST_F(Blocks, LanesConvergeAtTheLowestSite) {
  uint32_t Inner[40] = {}, Outer[40];
  ASSERT_FALSE(run(1, 40, [&](Thread *T) {
    if (T->LinearId % 2)
      Inner[T->LinearId] = calls(T).Converge(T, 1);
    Outer[T->LinearId] = calls(T).Converge(T, 2);
  }));
  EXPECT_EQ(Inner[3], 0xaaaaaaaa);
  EXPECT_EQ(Inner[33], 0xaau);
  EXPECT_EQ(Outer[0], ~0u);
  EXPECT_EQ(Outer[39], 0xffu);
}

TEST_F(Blocks, ConvergenceDoesNotWaitForASpinningLane) {
  bool IsSet = false;
  uint32_t Mask = 0;
  ASSERT_FALSE(run(1, 32, [&](Thread *T) {
    if (T->LinearId == 0)
      return spinUntil(T, [&] { return IsSet; });
    Mask = calls(T).Converge(T, 0);
    IsSet = true;
  }));
  EXPECT_EQ(Mask, ~1u);
}

TEST_F(Blocks, ThreadsThatNeverSuspendShareAStack) {
  std::set<void *> Frames;
  ASSERT_FALSE(run(1, 1024, [&](Thread *T) {
    char *Frame = static_cast<char *>(__builtin_frame_address(0));
    EXPECT_TRUE(T->Parent->StacksBegin < Frame && Frame < T->Parent->StacksEnd);
    Frames.insert(Frame);
  }));
  EXPECT_EQ(Frames.size(), 1u);
}

TEST_F(Blocks, PlainKernelsRunEachBlockOnce) {
  static std::atomic<int> Runs[5][7][301];
  abi::cpu::Kernel Plain = {.RunBlock = [](const abi::cpu::Block *B) {
    ++Runs[B->Id[2]][B->Id[1]][B->Id[0]];
  }};
  cpu::CPUKernel Kernel(Plain, {}, D->properties());
  abi::LaunchHeader Header = {.BlockDim = {64, 1, 1}, .GridDim = {301, 7, 5}};
  ASSERT_FALSE(Q->launch(Kernel, &Header));
  ASSERT_FALSE(Q->synchronize());
  for (auto &Slice : Runs)
    for (auto &Row : Slice)
      for (std::atomic<int> &Count : Row)
        ASSERT_EQ(Count.exchange(0), 1);
}

TEST_F(Blocks, MayWaitForEarlierAndLaterBlocks) {
  for (bool IsCooperative : {true, false}) {
    uint32_t Count = D->properties().Multiprocessors + 10;
    std::atomic<uint32_t> Arrived = 0, Passed = 0;
    launch(
        *Q, Count, 33,
        [&](Thread *T) {
          if (T->LinearId == 0) {
            ++Arrived;
            spinUntil(T, [&] { return Arrived == Count; });
          }
          calls(T).Barrier(T, false);
          ++Passed;
        },
        IsCooperative);
    ASSERT_FALSE(Q->synchronize());
    EXPECT_EQ(Passed, Count * 33);
  }
}

TEST_F(Blocks, BusyLoopsThatYieldGetNoMoreThreads) {
  std::atomic<uint32_t> Resident = 0;
  ASSERT_FALSE(run(D->properties().Multiprocessors + 3, 1, [&](Thread *T) {
    EXPECT_LE(++Resident, D->properties().Multiprocessors + 1);
    for (int Turn = 0; Turn != 1000000; ++Turn)
      calls(T).Yield(T);
    --Resident;
  }));
}

TEST_F(Blocks, AbortEndsTheGridButIsNoFault) {
  std::atomic<int> Started = 0, Finished = 0;
  ASSERT_FALSE(run(100000, 64, [&](Thread *T) {
    Started += T->LinearId == 0;
    calls(T).Barrier(T, false);
    if (T->Parent->Id[0] == 1 && T->LinearId == 40)
      calls(T).Abort(T);
    spinUntil(T, [&] { return T->Parent->Id[0] == 1; });
  }));
  EXPECT_LT(Started, 1000);
  ASSERT_FALSE(run(4, 64, [&](Thread *T) {
    Finished += calls(T).Barrier(T, true) == (64ull << 32 | 64);
  }));
  EXPECT_EQ(Finished, 256);
}

TEST_F(Blocks, DeadlockIsExplained) {
  Error Failure = run(1, 64, [](Thread *T) {
    if (T->LinearId >= 32 && T->LinearId < 48)
      calls(T).Gather(T, ~0u, 0);
    calls(T).Barrier(T, false);
  });
  EXPECT_EQ(Failure.Code, ErrorCode::LaunchFailed);
  EXPECT_EQ(Failure.Message,
            "block (0,0,0) of kernel test(void*) is deadlocked: lanes "
            "0x0000ffff of warp 1 wait in a "
            "warp operation for lanes 0xffff0000, which wait at a barrier");
}

TEST_F(Blocks, FaultsStickUntilCleared) {
  auto *Array =
      static_cast<volatile char *>(*D->allocate(MemoryKind::Device, 4 << 20));
  for (volatile char *Wild :
       {Array + (5 << 20) + (512 << 10), reinterpret_cast<volatile char *>(8),
        reinterpret_cast<volatile char *>(0xdeadbeefdeadbeef)}) {
    EXPECT_FALSE(run(1, 1, [&](Thread *) {
      Array[0] = Array[-100] + Array[(4 << 20) + 100];
    }));
    EXPECT_EQ(run(8, 64,
                  [&](Thread *T) {
                    calls(T).Barrier(T, false);
                    *Wild = 1;
                  })
                  .Code,
              ErrorCode::IllegalAddress);
    EXPECT_EQ(run(1, 1, [](Thread *) { ADD_FAILURE(); }).Code,
              ErrorCode::IllegalAddress);
    EXPECT_EQ(makeQueue()->query().Code, ErrorCode::IllegalAddress);
    D->clearFault();
  }
}

TEST_F(Blocks, StraySharedAccessesSpareTheScheduler) {
  auto StoreFrom = [&](int Offset) {
    return run(2, 1024, [=](Thread *T) {
      calls(T).Barrier(T, false);
      std::fill_n(T->Parent->Shared + Offset + T->LinearId * 32, 32, -1);
      calls(T).Barrier(T, false);
    });
  };
  EXPECT_FALSE(StoreFrom(-32768));
  EXPECT_EQ(StoreFrom(-1000000).Code, ErrorCode::IllegalAddress);
}

static int descend(int Depth) {
  volatile char Frame[200] = {1};
  return Depth ? descend(Depth - 1) + Frame[0] : 0;
}

TEST_F(Blocks, StackOverflowIsCaughtAndCurable) {
  int Depth = 0;
  auto Recurse = [&](Thread *T) {
    calls(T).Barrier(T, false);
    Depth = descend(10000);
  };
  EXPECT_EQ(run(1, 2, Recurse).Code, ErrorCode::StackOverflow);
  D->clearFault();
  ASSERT_FALSE(D->setStackBytes(1 << 20));
  EXPECT_FALSE(run(1, 2, Recurse));
  EXPECT_EQ(Depth, 10000);
}

TEST_F(Blocks, TheHostsOwnFaultsStillKillIt) {
  ASSERT_FALSE(run(1, 1, [](Thread *) {}));
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(*reinterpret_cast<volatile int *>(8) = 0,
              testing::KilledBySignal(SIGSEGV), "");
}

TEST_F(Blocks, TheCallersFloatModeStaysOutside) {
  unsigned Original = _mm_getcsr(), Flushing = Original | 0x8040;
  _mm_setcsr(Flushing);
  volatile float Tiny = std::bit_cast<float>(2u), Half = 0;
  EXPECT_FALSE(run(1, 1, [&](Thread *) { Half = Tiny / 2; }));
  EXPECT_EQ(_mm_getcsr(), Flushing);
  _mm_setcsr(Original);
  EXPECT_EQ(std::bit_cast<uint32_t>(float(Half)), 1u);
}

} // namespace heddle::backend
