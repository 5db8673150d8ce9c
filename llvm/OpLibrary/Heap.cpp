//===- Heap.cpp - malloc and free on the device ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A bitmap allocator. A thread claims a run of units by setting their bits, a
// word at a time; if one was set already, it gives back the rest and tries
// further on. So it takes no lock, and neighbouring free blocks are one block.
// Each search starts where the previous request would have ended, which makes
// it succeed at once, with no contention, until the heap has gone round.
//
//===----------------------------------------------------------------------===//

#include "ABI/Services.h"
#include "OpLibrary/Library.h"

using namespace heddle::abi;
using namespace heddle::ops;

/// The bits of the word of \p Unit, from that unit on and before \p End.
static i64 bitsOf(i32 Unit, i32 End) {
  i32 Count = End - Unit;
  return (Count < 64 ? (1ull << Count) - 1 : ~0ull) << Unit % 64;
}

static i32 nextWord(i32 Unit) { return (Unit | 63) + 1; }

static void releaseUnits(Services &S, i32 Begin, i32 End) {
  for (i32 Unit = Begin; Unit < End; Unit = nextWord(Unit))
    __heddle_atomic_and_i64(&S.HeapBits[Unit / 64], ~bitsOf(Unit, End), Release,
                            DeviceScope);
}

/// Returns \p Begin if it got the units, else the next place worth trying.
static i32 claimUnits(Services &S, i32 Begin, i32 End) {
  for (i32 Unit = Begin; Unit < End; Unit = nextWord(Unit)) {
    uint64_t *Word = &S.HeapBits[Unit / 64];
    i64 Wanted = bitsOf(Unit, End);
    i64 Used = __heddle_atomic_load_i64(Word, Relaxed, DeviceScope);
    if (!(Used & Wanted)) {
      Used = __heddle_atomic_or_i64(Word, Wanted, Acquire, DeviceScope);
      if (!(Used & Wanted))
        continue;
      __heddle_atomic_and_i64(Word, ~Wanted | Used, Relaxed, DeviceScope);
    }
    releaseUnits(S, Begin, Unit);
    i32 LastTaken = 63 - __builtin_clzll(Used & Wanted);
    i64 FreeBeyond = ~Used >> LastTaken << LastTaken;
    return Unit / 64 * 64 + __builtin_ctzg(FreeBeyond, 64);
  }
  return Begin;
}

[[gnu::noinline]] static void *allocate(Services &S, i64 Size) {
  i32 Total = S.HeapUnits;
  if (Size >= i64(Total) * HeapUnitBytes)
    return nullptr;
  i32 Units = (Size + HeapUnitBytes - 1) / HeapUnitBytes + 1;
  i32 Begin =
      __heddle_atomic_add_i32(&S.HeapCursor, Units, Relaxed, DeviceScope) %
      Total;

  for (i32 Passed = 0; Passed < Total;) {
    i32 Next =
        Begin + Units <= Total ? claimUnits(S, Begin, Begin + Units) : Total;
    if (Next == Begin) {
      char *Block = S.Heap + i64(Begin) * HeapUnitBytes;
      *reinterpret_cast<i32 *>(Block) = Units;
      return Block + HeapUnitBytes;
    }
    Passed += Next - Begin;
    Begin = Next == Total ? 0 : Next;
  }
  return nullptr;
}

HEDDLE_PORTABLE ptr __heddle_malloc(i64 Size) {
  return allocate(*launchHeader().DeviceServices, Size);
}

HEDDLE_PORTABLE void __heddle_free(ptr Pointer) {
  if (!Pointer)
    return;
  Services &S = *launchHeader().DeviceServices;
  char *Block = static_cast<char *>(Pointer) - HeapUnitBytes;
  i64 Begin = i64(Block - S.Heap) / HeapUnitBytes;
  if (Begin >= S.HeapUnits)
    __heddle_trap();
  releaseUnits(S, Begin, Begin + *reinterpret_cast<i32 *>(Block));
}
