//===- Output.cpp - printf, assertions and traps --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Threads copy what they would print into the ring of ABI/Services.h, and the
// host formats it.
//
//===----------------------------------------------------------------------===//

#include "ABI/Services.h"
#include "OpLibrary/Library.h"

using namespace heddle::abi;
using namespace heddle::ops;

namespace {

/// Counts a record's payload, and also stores it once it has a place.
struct Payload {
  char *Ring = nullptr;
  i64 Mask = 0;
  i64 Start = 0;
  /// The measured size, which holds even if another thread changes a string.
  i32 Room = 0;
  i32 Size = 0;

  void put(char C) {
    if (Size < Room)
      Ring[(Start + Size) & Mask] = C;
    ++Size;
  }

  void putBytes(i64 Value, i32 Count) {
    for (i32 I = 0; I < Count; ++I)
      put(char(Value >> 8 * I));
  }

  void putString(const char *Text, i32 Limit = ~0u) {
    if (!Text)
      putBytes(0x296c'6c75'6e28, 6); // "(null)", without constant data.
    for (; Text && Limit && *Text; --Limit)
      put(*Text++);
    put(0);
  }
};

} // namespace

/// Claims room in the ring, or notes that there is none. Asking before claiming
/// leaves no holes, and unlike a compare-and-swap loop never retries.
static bool reserve(Services &S, i64 Bytes, i64 &Position) {
  i64 Consumed =
      __heddle_atomic_load_i64(&S.Host->Consumed, Acquire, SystemScope);
  i64 End = __heddle_atomic_add_i64(&S.Requested, Bytes, AcquireRelease,
                                    DeviceScope) +
            Bytes;
  if (End - Consumed > S.RingBytes) {
    __heddle_atomic_sub_i64(&S.Requested, Bytes, Relaxed, DeviceScope);
    __heddle_atomic_store_i32(&S.Host->LostOutput, 1, Relaxed, SystemScope);
    return false;
  }
  Position =
      __heddle_atomic_add_i64(&S.Head, Bytes, AcquireRelease, DeviceScope);
  return true;
}

/// Calls \p Write to measure the payload and again to store it. The loop keeps
/// its code from being there twice.
template <typename Writer>
static void writeRecord(Services &S, RecordKind Kind, Writer Write) {
  Payload Out;
  i64 Position = 0;
  for (;;) {
    Write(Out);
    if (Out.Ring)
      break;
    if (!reserve(S, recordBytes(Out.Size), Position))
      return;
    Out = {S.Ring, S.RingBytes - 1, Position + sizeof(RecordHeader), Out.Size};
  }
  auto &Header =
      *reinterpret_cast<RecordHeader *>(S.Ring + (Position & Out.Mask));
  Header.PayloadBytes = Out.Room;
  Header.Kind = Kind;
  __heddle_atomic_store_i64(&Header.Stamp, Position, Release, SystemScope);
  __heddle_atomic_store_i32(&S.Host->HasOutput, 1, Release, SystemScope);
}

[[gnu::noinline]] static i32 print(Services &S, const char *Format,
                                   const char *Arguments) {
  i32 Count = 0;
  writeRecord(S, RecordKind::Printf, [&](Payload &Out) {
    FormatScanner Scanner;
    i32 Offset = 0;
    Count = 0;
    for (const char *Next = Format; *Next; ++Next) {
      char C = *Next;
      Out.put(C);
      FormatScanner::Role Role = Scanner.step(C);
      if (Role < FormatScanner::Star)
        continue;

      i32 Size = Role >= FormatScanner::DoubleWord ? 8 : 4;
      Offset = (Offset + Size - 1) & -Size;
      i64 Value = !Arguments ? 0
                  : Size == 8
                      ? *reinterpret_cast<const i64 *>(Arguments + Offset)
                      : *reinterpret_cast<const i32 *>(Arguments + Offset);
      Offset += Size;
      ++Count;

      if (Role == FormatScanner::Star && Scanner.Precision == 0)
        Scanner.Precision = int32_t(Value);
      if (Role == FormatScanner::String)
        Out.putString(reinterpret_cast<const char *>(Value), Scanner.Precision);
      else
        Out.putBytes(Value, 8);
    }
  });
  return Count;
}

/// The grid's y and z, and each of the block's dimensions, fit in 16 bits.
[[gnu::noinline]] static void
reportAssertion(Services &S, const char *Expression, const char *File,
                const char *Function, i64 LineAndBlockX, i32 BlockYZ,
                i64 Thread) {
  writeRecord(S, RecordKind::Assertion, [&](Payload &Out) {
    Out.putBytes(LineAndBlockX, 8);
    Out.putBytes(BlockYZ, 4);
    Out.putBytes(Thread, 6);
    for (i32 I = 0; I < 3; ++I)
      Out.putString(I == 0 ? File : I == 1 ? Function : Expression);
  });
}

[[noreturn]] static void fail(Failure Cause) {
  __heddle_atomic_store_i32(&launchHeader().DeviceServices->Host->Failed,
                            i32(Cause), Release, SystemScope);
  abortThread();
}

HEDDLE_PORTABLE void __heddle_trap() { fail(Failure::Trap); }

HEDDLE_PORTABLE i32 __heddle_printf(ptr Format, ptr Arguments) {
  if (!Format)
    return -1;
  return print(*launchHeader().DeviceServices,
               static_cast<const char *>(Format),
               static_cast<const char *>(Arguments));
}

HEDDLE_PORTABLE void __heddle_assert_fail(ptr Expression, ptr File, i32 Line,
                                          ptr Function) {
  reportAssertion(
      *launchHeader().DeviceServices, static_cast<const char *>(Expression),
      static_cast<const char *>(File), static_cast<const char *>(Function),
      Line | i64(__heddle_block_id_x()) << 32,
      __heddle_block_id_y() | __heddle_block_id_z() << 16,
      __heddle_thread_id_x() | __heddle_thread_id_y() << 16 |
          i64(__heddle_thread_id_z()) << 32);
  fail(Failure::Assertion);
}
