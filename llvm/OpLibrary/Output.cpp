//===- Output.cpp - printf, assertions and traps --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Threads copy what they would print into the ring of ABI/Services.h, and the
// host formats it. A kernel needs as many registers as the functions that it
// might call, so these are written for size.
//
//===----------------------------------------------------------------------===//

#include "ABI/Services.h"
#include "OpLibrary/Library.h"

using namespace heddle::abi;
using namespace heddle::ops;

namespace {

/// Counts a message's bytes, and stores those of the record that has a place.
struct Payload {
  Services &S;
  /// Positions, of which the ring needs only the low half.
  i32 Next = 0, Start = 0;
  /// The measured size, which holds even if another thread changes a string.
  i32 Size = 0;

  void put(char C) {
    if (Next - Start < Size)
      S.Ring[Next & i32(S.RingBytes - 1)] = C;
    ++Next;
  }

  void putBytes(i64 Value, i32 Count) {
#pragma nounroll
    for (; Count; --Count, Value >>= 8)
      put(char(Value));
  }

  void putString(const char *Text, i32 Limit = ~0u) {
    for (; Text && Limit && *Text; --Limit)
      put(*Text++);
    // Ends it with a NUL, after "(null)" if need be.
    putBytes(Text ? 0 : 0x296c'6c75'6e28, Text ? 1 : 7);
  }
};

} // namespace

/// Claims room in the ring, if there is any. Asking before claiming leaves no
/// holes, and looking before asking keeps those that wait out of the way.
static bool reserve(Services &S, i64 Bytes, i64 &Position) {
  i64 Last = __heddle_atomic_load_i64(&S.Host->Consumed, Acquire, SystemScope) +
             S.RingBytes - Bytes;
  auto Fits = [&](i64 Start) { return int64_t(Last - Start) >= 0; };
  if (!Fits(__heddle_atomic_load_i64(&S.Requested, Relaxed, DeviceScope)))
    return false;
  if (!Fits(__heddle_atomic_add_i64(&S.Requested, Bytes, AcquireRelease,
                                    DeviceScope))) {
    __heddle_atomic_sub_i64(&S.Requested, Bytes, Relaxed, DeviceScope);
    return false;
  }
  Position =
      __heddle_atomic_add_i64(&S.Head, Bytes, AcquireRelease, DeviceScope);
  return true;
}

namespace {
class Message {
public:
  Message(Services &S, RecordKind Kind) : S(S), Kind(Kind) {}

  /// \p Write produces the whole payload each time it is called.
  template <typename Writer> void send(Writer Write) {
    // Lanes in lockstep wait for each other at a loop's exit, and the host
    // waits for each record's stamp. So the writing must stay inside the loop,
    // and this signed test is one that no compiler can settle on any path.
    bool HasMore;
    do {
      HasMore = !tryNextRecord(Write);
      __heddle_atomic_store_i32(HasMore ? &S.Host->NeedsRoom
                                        : &S.Host->HasOutput,
                                1, Release, SystemScope);
    } while (int(HasMore) > int(__heddle_atomic_load_i32(
                                &S.Host->StopWaiting, Relaxed, SystemScope)));
  }

private:
  /// Returns whether the message is now complete.
  template <typename Writer> bool tryNextRecord(Writer Write) {
    Payload Out = {S};
    i64 Position = 0;
    bool IsLast = false;
    // Measures and then stores. The loop keeps the code from being there twice.
#pragma nounroll
    for (bool IsMeasuring = true;; IsMeasuring = false) {
      Write(Out);
      if (!IsMeasuring)
        break;
      i32 Left = __builtin_elementwise_sub_sat(Out.Next, Sent);
      Out.Size = __builtin_elementwise_min(Left, i32(S.RingBytes / 2));
      IsLast = Out.Size == Left;
      if (!reserve(S, recordBytes(Out.Size), Position))
        return false;
      Out.Start = Position + sizeof(RecordHeader);
      Out.Next = Out.Start - Sent;
    }
    if (!Sent)
      First = Position;
    Sent += Out.Size;
    auto &Header = *reinterpret_cast<RecordHeader *>(
        S.Ring + (Position & (S.RingBytes - 1)));
    Header.PayloadBytes = Out.Size;
    Header.Tag = First + i32(IsLast ? Kind : RecordKind::Part);
    __heddle_atomic_store_i64(&Header.Stamp, Position, Release, SystemScope);
    return IsLast;
  }

  Services &S;
  const RecordKind Kind;
  i32 First = 0, Sent = 0;
};
} // namespace

[[gnu::noinline, clang::minsize]] static i32
print(Services &S, const char *Format, const char *Arguments) {
  i32 Count = 0;
  Message(S, RecordKind::Printf).send([&](Payload &Out) {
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
[[gnu::noinline, clang::minsize]] static void
reportAssertion(Services &S, const char *Expression, const char *File,
                const char *Function, i64 LineAndBlockX, i32 BlockYZ,
                i64 Thread) {
  Message(S, RecordKind::Assertion).send([&](Payload &Out) {
    Out.putBytes(LineAndBlockX, 8);
    Out.putBytes(BlockYZ, 4);
    Out.putBytes(Thread, 6);
#pragma nounroll
    for (i32 I = 0; I < 3; ++I)
      Out.putString(I == 0 ? File : I == 1 ? Function : Expression);
  });
}

[[noreturn, gnu::flatten]] static void fail(Failure Cause) {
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

HEDDLE_PORTABLE __attribute__((flatten)) void
__heddle_assert_fail(ptr Expression, ptr File, i32 Line, ptr Function) {
  reportAssertion(
      *launchHeader().DeviceServices, static_cast<const char *>(Expression),
      static_cast<const char *>(File), static_cast<const char *>(Function),
      Line | i64(__heddle_block_id_x()) << 32,
      __heddle_block_id_y() | __heddle_block_id_z() << 16,
      __heddle_thread_id_x() | __heddle_thread_id_y() << 16 |
          i64(__heddle_thread_id_z()) << 32);
  fail(Failure::Assertion);
}
