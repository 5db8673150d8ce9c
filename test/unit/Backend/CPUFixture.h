//===- CPUFixture.h - Handwritten kernels on the CPU device ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_TEST_UNIT_BACKEND_CPUFIXTURE_H
#define HEDDLE_TEST_UNIT_BACKEND_CPUFIXTURE_H

#include "Backend/Discovery.h"
#include "CPU/Grid.h"

#include <functional>
#include <gtest/gtest.h>
#include <list>

namespace heddle::backend {

using abi::cpu::Thread;

class CPUFixture : public testing::Test {
protected:
  using Body = std::function<void(Thread *)>;

  std::unique_ptr<Queue> makeQueue(int Priority = 0) {
    return std::move(*D->createQueue(Priority));
  }
  std::unique_ptr<Event> makeEvent() {
    return std::move(*D->createEvent(/*IsTimed=*/true));
  }

  void launch(Queue &On, uint32_t Blocks, uint32_t Threads, Body Work,
              bool IsCooperative = false) {
    static uint32_t GridBarrier;
    struct {
      Body *Work;
      abi::LaunchHeader Header;
    } Arguments = {&Bodies.emplace_back(std::move(Work)),
                   {.BlockDim = {Threads, 1, 1},
                    .GridDim = {Blocks, 1, 1},
                    .GridBarrier = IsCooperative ? &GridBarrier : nullptr}};
    ASSERT_FALSE(On.launch(K, &Arguments));
  }

  Error run(uint32_t Blocks, uint32_t Threads, Body Work) {
    launch(*Q, Blocks, Threads, std::move(Work));
    return Q->synchronize();
  }

  static const abi::cpu::Scheduler &calls(Thread *T) {
    return *T->Parent->Calls;
  }

  template <typename Predicate>
  static void spinUntil(Thread *T, Predicate IsDone) {
    while (!IsDone())
      calls(T).Yield(T);
  }

  static void callBody(Thread *T) {
    (**reinterpret_cast<Body *const *>(T->Parent->Arguments))(T);
  }
  static constexpr abi::cpu::Kernel Code = {.RunThread = callBody,
                                            .IsRecursive = true};

  std::unique_ptr<Device> D = std::move(surveyCPU().Devices[0]);
  cpu::CPUKernel K{Code,
                   {.Name = "_Z4testPv", .ParameterBytes = sizeof(Body *)},
                   D->properties()};
  std::list<Body> Bodies;
  std::unique_ptr<Queue> Q = makeQueue();
};

} // namespace heddle::backend

#endif // HEDDLE_TEST_UNIT_BACKEND_CPUFIXTURE_H
