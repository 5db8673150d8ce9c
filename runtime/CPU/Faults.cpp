//===- Faults.cpp - Catching a kernel's bad accesses ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CPU/Faults.h"

#include <cstdlib>
#include <initializer_list>
#include <pthread.h>
#include <ucontext.h>

using namespace heddle::backend::cpu;

static FaultCatcher TheCatcher;
static struct sigaction Previous[NSIG];

static void passOn(int Signal, siginfo_t *Info, void *Machine) {
  const struct sigaction &Action = Previous[Signal];
  if (Action.sa_handler == SIG_DFL || Action.sa_handler == SIG_IGN ||
      (Action.sa_flags & (SA_RESETHAND | SA_ONSTACK)) != SA_ONSTACK) {
    // The system must deliver it, to get the stack and the flags right. A fault
    // recurs on return; a signal that was sent must be sent again.
    sigaction(Signal, &Action, nullptr);
    if (Info->si_code <= 0)
      raise(Signal);
  } else if (Action.sa_flags & SA_SIGINFO) {
    Action.sa_sigaction(Signal, Info, Machine);
  } else {
    Action.sa_handler(Signal);
  }
}

static void handleFault(int Signal, siginfo_t *Info, void *Machine) {
  uint64_t Result;
  const Context *Next = Info->si_code > 0 ? TheCatcher(*Info, Result) : nullptr;
  if (!Next)
    return passOn(Signal, Info, Machine);
  greg_t *Registers = static_cast<ucontext_t *>(Machine)->uc_mcontext.gregs;
  Registers[REG_RIP] = reinterpret_cast<greg_t>(heddleResumeContext);
  Registers[REG_RSP] = reinterpret_cast<greg_t>(*Next);
  Registers[REG_RDI] = reinterpret_cast<greg_t>(Next);
  Registers[REG_RSI] = Result;
}

static void removeSignalStack(void *Memory) {
  stack_t Stack;
  if (sigaltstack(nullptr, &Stack) == 0 && Stack.ss_sp == Memory) {
    Stack.ss_flags = SS_DISABLE;
    sigaltstack(&Stack, nullptr);
  }
  free(Memory);
}

void heddle::backend::cpu::catchFaults(FaultCatcher Catcher) {
  static const pthread_key_t StackKey = [&] {
    TheCatcher = Catcher;
    struct sigaction Action = {};
    Action.sa_sigaction = handleFault;
    Action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    for (int Signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE})
      sigaction(Signal, &Action, &Previous[Signal]);
    pthread_key_t Key;
    pthread_key_create(&Key, removeSignalStack);
    return Key;
  }();

  stack_t Stack;
  if (sigaltstack(nullptr, &Stack) != 0 || !(Stack.ss_flags & SS_DISABLE))
    return;
  // Ample, because the program's own handlers may run on it too.
  constexpr size_t Bytes = 256 * 1024;
  Stack = {.ss_sp = malloc(Bytes), .ss_flags = 0, .ss_size = Bytes};
  if (Stack.ss_sp && sigaltstack(&Stack, nullptr) == 0)
    pthread_setspecific(StackKey, Stack.ss_sp);
}
