//===- Output.cpp - Receives what kernels print, and their failures -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Output.h"
#include "Backend/Thread.h"
#include "Core/Printf.h"

#include <cstdio>
#include <thread>
#include <utility>

using namespace heddle;
using namespace heddle::runtime;
using std::atomic_ref;

Result<abi::Mailbox *> DeviceOutput::mailbox(Device &Owner) {
  if (!MailboxMemory) {
    MailboxMemory = HEDDLE_TRY(Buffer::allocate(
        Owner, backend::MemoryKind::Pinned, sizeof(abi::Mailbox)));
    Mailbox = new (MailboxMemory->data()) abi::Mailbox();
  }
  return Mailbox.load();
}

void DeviceOutput::useRing(Buffer::Ref NewRing, uint64_t Position,
                           bool CanKernelsWait) {
  std::scoped_lock Lock(Mutex);
  Ring.swap(NewRing);
  if (CanKernelsWait && !IsWatched)
    if (auto Thread =
            backend::startThread<&DeviceOutput::watch>("heddle-output", this)) {
      pthread_detach(*Thread);
      IsWatched = true;
    }
  abi::Mailbox &Box = *Mailbox;
  Box.Consumed = Position;
  Box.StopWaiting = !IsWatched;
}

void DeviceOutput::reset() {
  Buffer::Ref OldRing;
  std::scoped_lock Lock(Mutex);
  Ring.swap(OldRing);
  Unfinished.clear();
  if (abi::Mailbox *Box = Mailbox)
    *Box = {};
}

void DeviceOutput::close() {
  std::scoped_lock Lock(Mutex);
  IsClosed = true;
  if (abi::Mailbox *Box = Mailbox)
    atomic_ref(Box->StopWaiting).store(1);
}

void DeviceOutput::printRecords(abi::Mailbox &Box) {
  std::string Payload, Text;
  auto Flush = [&] {
    std::fwrite(Text.data(), 1, Text.size(), stdout);
    Text.clear();
  };
  size_t Mask = Ring->size() - 1;
  // Once round the ring covers all that is there now. Kernels may never stop.
  for (uint64_t First = Box.Consumed, Position = First;
       Position - First <= Mask;) {
    auto &Header = *reinterpret_cast<abi::RecordHeader *>(Ring->data() +
                                                          (Position & Mask));
    if (atomic_ref(Header.Stamp).load() != Position ||
        Header.PayloadBytes > Mask)
      break;
    auto Kind = abi::RecordKind(Header.Tag % abi::RecordAlignment);
    uint32_t Message = Header.Tag - uint32_t(Kind);
    Payload.clear();
    if (auto Earlier = Unfinished.extract(Message))
      Payload.swap(Earlier.mapped());

    size_t Start = (Position + sizeof Header) & Mask;
    size_t BeforeEnd =
        std::min<size_t>(Header.PayloadBytes, Ring->size() - Start);
    Payload.append(Ring->data() + Start, BeforeEnd);
    Payload.append(Ring->data(), Header.PayloadBytes - BeforeEnd);
    Position += abi::recordBytes(Header.PayloadBytes);
    atomic_ref(Box.Consumed).store(Position, std::memory_order_release);

    if (Kind == abi::RecordKind::Part) {
      Payload.swap(Unfinished[Message]);
    } else if (Kind == abi::RecordKind::Printf) {
      formatPrintf(Payload, Text);
    } else {
      Flush();
      std::fputs(formatAssertion(Payload).c_str(), stderr);
    }
  }
  Flush();
  std::fflush(stdout);
}

void DeviceOutput::print(abi::Mailbox &Box) {
  // Another thread must not take the cleared flag to mean that all is printed.
  IsPrinting = true;
  atomic_ref(Box.HasOutput).store(0);
  bool WasFull = atomic_ref(Box.NeedsRoom).exchange(0);
  printRecords(Box);
  if (WasFull && Box.StopWaiting)
    backend::report(
        "some device output did not fit in %zu bytes and was lost%s",
        Ring->size(), IsWatched ? "" : "; raise cudaLimitPrintfFifoSize");
  IsPrinting = false;
}

void DeviceOutput::watch() {
  using std::chrono::microseconds;
  constexpr microseconds ShortestPause(50), LongestPause(50'000);
  // About a minute's worth. The clock would also count time in a debugger.
  constexpr unsigned MaxFruitlessLooks = 1200;

  unsigned FruitlessLooks = 0;
  uint64_t LastConsumed = 0;
  for (microseconds Pause = LongestPause;;) {
    std::this_thread::sleep_for(Pause);
    Pause = std::min(2 * Pause, LongestPause);
    std::scoped_lock Lock(Mutex);
    if (IsClosed)
      return;
    abi::Mailbox &Box = *Mailbox;
    if (!atomic_ref(Box.NeedsRoom) || Box.StopWaiting)
      continue;

    // A failure ends the launch, so its other threads need not all report it.
    // And a record whose writer has crashed would hold up the rest for ever.
    if (atomic_ref(Box.Failed) != abi::Failure::None ||
        ++FruitlessLooks > MaxFruitlessLooks) {
      atomic_ref(Box.StopWaiting).store(1);
      FruitlessLooks = 0;
      continue;
    }
    print(Box);
    if (std::exchange(LastConsumed, Box.Consumed) != Box.Consumed) {
      Pause = ShortestPause;
      FruitlessLooks = 0;
    }
  }
}

cudaError_t DeviceOutput::poll() {
  abi::Mailbox *Box = Mailbox;
  if (!Box)
    return cudaSuccess;
  // Read first, so that an assertion's message comes before its error.
  abi::Failure Failed = atomic_ref(Box->Failed).load();
  if (atomic_ref(Box->HasOutput) || atomic_ref(Box->NeedsRoom) || IsPrinting)
      [[unlikely]] {
    std::scoped_lock Lock(Mutex);
    print(*Box);
  }
  return Failed == abi::Failure::None        ? cudaSuccess
         : Failed == abi::Failure::Assertion ? cudaErrorAssert
                                             : cudaErrorLaunchFailure;
}
