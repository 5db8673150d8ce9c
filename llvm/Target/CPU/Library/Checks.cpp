//===- Checks.cpp - Checks of kernels' memory accesses --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Shared memory and the data segment are checked against tables of their
// variables. All other memory comes from AddressSanitizer's heap, or is the
// host's, so that sanitizer knows its bounds.
//
//===----------------------------------------------------------------------===//

#include "ABI/Debug.h"
#include "OpLibrary/Library.h"

using namespace heddle;
using namespace heddle::abi::debug;
using namespace heddle::ops;

// llvm/Debug/Checks.cpp calls these by their symbols.
void placeShared(Variable &V, char *Address) asm("heddle_place_shared");
void enterKernel(const Kernel &K) asm("heddle_enter_kernel");
void check(const Site &At, char *Address, i64 Bytes) asm("heddle_check");
void checkWithin(const Site &At, char *Address, i64 Bytes, char *Start,
                 i64 Size, const char *Name) asm("heddle_check_within");

int print(int Descriptor, const char *Format, ...) asm("dprintf");
int waitForSignal() asm("pause");
[[noreturn]] void abortProcess() asm("abort");

// The program brings AddressSanitizer, so an image cannot be linked with it.
[[gnu::weak]] char *firstPoisoned(char *,
                                  i64 Bytes) asm("__asan_region_is_poisoned");
[[gnu::weak]] i64 stackOfFree(char *, void **Frames, i64 Room,
                              int *Thread) asm("__asan_get_free_stack");
[[gnu::weak]] void describeAddress(char *) asm("__asan_describe_address");
[[gnu::weak]] void printStack() asm("__sanitizer_print_stack_trace");

static constexpr int Stderr = 2;
/// This near to shared memory or to 0, there is no other memory.
static constexpr i64 Margin = 64 * 1024;

static char *arena() { return static_cast<char *>(__heddle_shared_pointer(0)); }

static BlockState &state() { return BlockState::in(arena()); }

void placeShared(Variable &V, char *Address) {
  // All threads come here with the same offset, and only the first need write.
  uint64_t Offset = Address - arena();
  if (__atomic_load_n(&V.Offset, __ATOMIC_RELAXED) != Offset)
    __atomic_store_n(&V.Offset, Offset, __ATOMIC_RELAXED);
}

void enterKernel(const Kernel &K) { state().Running = &K; }

static void beginReport(const Site &At, i64 Bytes, const char *Fault,
                        const char *Memory) {
  static bool IsReporting;
  while (__atomic_exchange_n(&IsReporting, true, __ATOMIC_RELAXED))
    waitForSignal();
  print(Stderr,
        "ERROR: AddressSanitizer: %s %s of size %llu in %s memory\n"
        "    at %s\n"
        "    by thread (%u,%u,%u) of block (%u,%u,%u) of kernel %s\n\n",
        Fault, At.IsWrite ? "write" : "read", Bytes, Memory, At.Place,
        __heddle_thread_id_x(), __heddle_thread_id_y(), __heddle_thread_id_z(),
        __heddle_block_id_x(), __heddle_block_id_y(), __heddle_block_id_z(),
        state().Running->Name);
  if (printStack)
    printStack();
}

/// \p Start is where the offset of \p Nearest counts from.
[[noreturn, gnu::noinline]] static void
reportOverrun(const Site &At, char *Address, i64 Bytes, const char *Memory,
              char *Start, const Variable &Nearest) {
  beginReport(At, Bytes, "out-of-bounds", Memory);
  print(Stderr, "%p is at offset %lld of %s, which has %llu bytes\n", Address,
        Address - Start - Nearest.Offset, Nearest.Name, Nearest.Bytes);
  abortProcess();
}

static bool holds(const Variable &V, i64 Offset, i64 Bytes) {
  return Bytes <= V.Bytes && Offset - V.Offset <= V.Bytes - Bytes;
}

static i64 distance(const Variable &V, int64_t Offset) {
  int64_t Before = V.Offset - Offset, After = Offset - (V.Offset + V.Bytes);
  return Before > 0 ? Before : After > 0 ? After : 0;
}

static const Variable *nearer(const Variable *A, const Variable *B,
                              i64 Offset) {
  return distance(*B, Offset) < distance(*A, Offset) ? B : A;
}

static void checkShared(const Site &At, char *Address, i64 Bytes) {
  const Kernel &K = *state().Running;
  i64 Offset = Address - arena();
  Variable Dynamic = {__heddle_shared_address(__heddle_dynamic_shared(1)),
                      __heddle_dynamic_shared_size(), "dynamic shared memory"};
  if (holds(Dynamic, Offset, Bytes))
    return;
  const Variable *Nearest = &Dynamic;
  for (const Variable *V = K.Shared; V != K.Shared + K.SharedCount; ++V) {
    if (holds(*V, Offset, Bytes))
      return;
    Nearest = nearer(Nearest, V, Offset);
  }
  reportOverrun(At, Address, Bytes, "shared", arena(), *Nearest);
}

static void checkData(const Site &At, char *Address, i64 Bytes, char *Data) {
  const Kernel &K = *state().Running;
  i64 Offset = Address - Data;
  const Variable *Below = K.Data;
  for (i64 Count = K.DataCount; Count > 1; Count -= Count / 2)
    if (Below[Count / 2].Offset <= Offset)
      Below += Count / 2;
  if (holds(*Below, Offset, Bytes))
    return;
  bool IsLast = Below + 1 == K.Data + K.DataCount;
  reportOverrun(At, Address, Bytes, "global", Data,
                IsLast ? *Below : *nearer(Below, Below + 1, Offset));
}

[[noreturn, gnu::noinline]] static void reportPoison(const Site &At, i64 Bytes,
                                                     char *Poisoned) {
  void *Frame;
  int Thread;
  bool IsFreed = stackOfFree(Poisoned, &Frame, 1, &Thread);
  beginReport(At, Bytes, IsFreed ? "use-after-free" : "out-of-bounds",
              "global");
  describeAddress(Poisoned);
  abortProcess();
}

void check(const Site &At, char *Address, i64 Bytes) {
  if (!Bytes || __heddle_is_local(Address))
    return;
  if (i64(Address - arena()) + Margin < abi::cpu::SharedArenaBytes + 2 * Margin)
    return checkShared(At, Address, Bytes);
  char *Data = static_cast<char *>(__heddle_data());
  if (i64(Address - Data) < state().Running->DataBytes)
    return checkData(At, Address, Bytes, Data);
  if (i64(Address) < Margin)
    reportOverrun(At, Address, Bytes, "global", nullptr,
                  {0, 0, "the null pointer"});
  if (char *Poisoned = firstPoisoned ? firstPoisoned(Address, Bytes) : nullptr)
    reportPoison(At, Bytes, Poisoned);
  state() = {
      state().Running,
      &At,
      Address,
      Bytes,
      {__heddle_thread_id_x(), __heddle_thread_id_y(), __heddle_thread_id_z()}};
}

void checkWithin(const Site &At, char *Address, i64 Bytes, char *Start,
                 i64 Size, const char *Name) {
  Variable V = {0, Size, Name};
  if (Bytes && !holds(V, Address - Start, Bytes))
    reportOverrun(At, Address, Bytes,
                  __heddle_is_local(Start) ? "local" : "shared", Start, V);
}
