//===- Services.h - State behind printf, traps and the heap ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The runtime gives each device one Services, in device memory, and one
// Mailbox, in pinned host memory. Kernels use read-modify-write atomics only
// on the former, since some systems have none that reach the host. No
// thread ever waits for another, though it may wait for the host.
//
// Output goes through a ring of records in pinned memory. A position counts
// bytes and only grows; its low bits index the ring. A record is a
// RecordHeader and its payload, padded to RecordAlignment. Its writer stores
// the stamp last. Positions start at a random value, so stale bytes do not
// pass for a stamp, and the ring never has to be cleared.
//
// A thread that finds no room says so, and tries again while the host reads. A
// message longer than half the ring goes in several records.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_ABI_SERVICES_H
#define HEDDLE_ABI_SERVICES_H

#include <stdint.h>

namespace heddle::abi {

enum class Failure : uint32_t { None, Trap, Assertion };

struct Mailbox {
  /// Set by kernels.
  Failure Failed;
  /// Set by kernels after each record, and cleared by the host.
  uint32_t HasOutput;
  /// Set by kernels that have more to write, and cleared by the host.
  uint32_t NeedsRoom;
  /// Set to 1 by the host if threads should rather drop what does not fit.
  uint32_t StopWaiting;
  /// Set by the host: the position up to which it has read.
  uint64_t Consumed;
};

struct Services {
  Mailbox *Host;

  char *Ring;
  /// A power of two.
  uint64_t RingBytes;
  /// The position of the next record.
  uint64_t Head;
  /// Head, plus the sizes that threads are asking for just now.
  uint64_t Requested;

  /// A block is a run of units, and its first unit holds their number.
  char *Heap;
  /// One bit for each unit, set while it is in use.
  uint64_t *HeapBits;
  /// A multiple of 64, and at most MaxHeapUnits.
  uint32_t HeapUnits;
  /// Spreads the searches over the heap. It is 0 until the first one.
  uint32_t HeapCursor;
};

inline constexpr uint32_t HeapUnitBytes = 16;
inline constexpr uint32_t MaxHeapUnits = 1u << 30;

enum class RecordKind : uint32_t {
  /// The format string. Each character that takes an argument is followed at
  /// once by it: 8 bytes, or for %s the text and a NUL.
  Printf,
  /// The line and blockIdx.x in 32 bits, the rest of blockIdx and threadIdx in
  /// 16; then the file, the function and the expression, each with its NUL.
  Assertion,
  /// A part of a message other than the last, which has the message's kind.
  Part,
};

struct RecordHeader {
  /// The record's own position.
  uint64_t Stamp;
  uint32_t PayloadBytes;
  /// The low half of the position of the message's first record, plus the kind.
  uint32_t Tag;
};

/// Keeps a header from wrapping around the ring's end.
inline constexpr uint32_t RecordAlignment = sizeof(RecordHeader);

constexpr uint64_t recordBytes(uint64_t PayloadBytes) {
  return (sizeof(RecordHeader) + PayloadBytes + RecordAlignment - 1) &
         ~uint64_t(RecordAlignment - 1);
}

/// Characters that all lie below '@', or all above it, as a bit mask.
struct CharacterSet {
  consteval CharacterSet(const char *Members) : Range(*Members >> 6) {
    for (; *Members; ++Members)
      Bits |= uint64_t(1) << (*Members & 63);
  }
  int Range;
  uint64_t Bits = 0;
};

constexpr bool isOneOf(char C, CharacterSet Set) {
  return C >> 6 == Set.Range && (Set.Bits >> (C & 63) & 1);
}

/// Reads a printf format one character at a time. The device and the host both
/// use it, so they agree on where the arguments are.
class FormatScanner {
public:
  /// What a character is. The last four take an argument.
  enum Role { Text, InConversion, Malformed, Star, Word, DoubleWord, String };

  constexpr Role step(char C) {
    if (!IsInConversion) {
      *this = {};
      IsInConversion = C == '%';
      return IsInConversion ? InConversion : Text;
    }
    if (C >= '0' && C <= '9') {
      if (Precision >= 0 && Precision < 100'000'000)
        Precision = Precision * 10 + (C - '0');
      return InConversion;
    }
    if (C == '*')
      return Star;
    if (C == '.')
      Precision = 0;
    IsLong |= isOneOf(C, "lLjzt");
    if (isOneOf(C, ".+- #'") || isOneOf(C, "hlLjzt"))
      return InConversion;

    IsInConversion = false;
    if (isOneOf(C, "diouxX"))
      return IsLong ? DoubleWord : Word;
    if (isOneOf(C, "aAeEfFgGp"))
      return DoubleWord;
    return C == 'c' ? Word : C == 's' ? String : C == '%' ? Text : Malformed;
  }

  /// Negative if the conversion has none so far.
  int32_t Precision = -1;
  bool IsLong = false;
  bool IsInConversion = false;
};

} // namespace heddle::abi

#endif // HEDDLE_ABI_SERVICES_H
