//===- Services.cpp - The host's half of the device services --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Services.h"
#include "Core/Device.h"
#include "Core/Printf.h"

#include <bit>
#include <cstdio>

using namespace heddle;
using namespace heddle::runtime;
using backend::MemoryKind;

static constexpr size_t MinOutputBytes = 4096, MaxOutputBytes = size_t(1) << 31;

Result<abi::Services *> DeviceServices::setUp() {
  std::scoped_lock Lock(SetUpMutex);
  if (!Address)
    HEDDLE_TRY(install(OutputBytes, HeapBytes));
  return Address.load();
}

Error DeviceServices::install(size_t NewOutputBytes, size_t NewHeapBytes) {
  if (!MailboxMemory) {
    MailboxMemory = HEDDLE_TRY(
        Buffer::allocate(Owner, MemoryKind::Pinned, sizeof(abi::Mailbox)));
    Mailbox = new (MailboxMemory->data()) abi::Mailbox();
  }
  abi::Services Initial = {};
  Initial.Host = Mailbox;

  Initial.RingBytes = std::bit_ceil(std::max(NewOutputBytes, MinOutputBytes));
  auto NewRing = HEDDLE_TRY(
      Buffer::allocate(Owner, MemoryKind::Pinned, Initial.RingBytes));
  Initial.Ring = NewRing->data();
  Initial.Head = Initial.Requested =
      randomWord() & -uint64_t(abi::RecordAlignment);

  // The heap follows its bitmap.
  Initial.HeapUnits = alignTo(NewHeapBytes / abi::HeapUnitBytes + 1, 2048);
  size_t BitmapBytes = Initial.HeapUnits / 8;
  Buffer::Ref NewHeap;
  if (Heap && NewHeapBytes == HeapBytes) {
    HEDDLE_TRY(Owner.copyNow(&Initial.HeapCursor, &Address.load()->HeapCursor,
                             sizeof Initial.HeapCursor));
  } else {
    NewHeap = HEDDLE_TRY(Buffer::allocate(
        Owner, MemoryKind::Device,
        BitmapBytes + size_t(Initial.HeapUnits) * abi::HeapUnitBytes));
    HEDDLE_TRY(Owner.clearNow(NewHeap->data(), BitmapBytes));
  }
  char *HeapMemory = (NewHeap ? NewHeap : Heap)->data();
  Initial.HeapBits = reinterpret_cast<uint64_t *>(HeapMemory);
  Initial.Heap = HeapMemory + BitmapBytes;

  if (!State)
    State =
        HEDDLE_TRY(Buffer::allocate(Owner, MemoryKind::Device, sizeof Initial));
  HEDDLE_TRY(Owner.copyNow(State->data(), &Initial, sizeof Initial));

  if (NewHeap)
    Heap = std::move(NewHeap);
  OutputBytes = NewOutputBytes;
  HeapBytes = NewHeapBytes;
  std::scoped_lock Lock(PrintMutex);
  Ring.swap(NewRing);
  Initial.Host->Consumed = Initial.Head;
  Address = reinterpret_cast<abi::Services *>(State->data());
  return {};
}

Error DeviceServices::resizeOutput(size_t Bytes) {
  HEDDLE_REQUIRE(Bytes <= MaxOutputBytes);
  std::scoped_lock Lock(SetUpMutex);
  return install(Bytes, HeapBytes);
}

Error DeviceServices::resizeHeap(size_t Bytes) {
  HEDDLE_REQUIRE(Bytes / abi::HeapUnitBytes < abi::MaxHeapUnits,
                 cudaErrorMemoryAllocation);
  std::scoped_lock Lock(SetUpMutex);
  if (abi::Services *OnDevice = Address) {
    uint32_t HasBeenUsed;
    HEDDLE_TRY(
        Owner.copyNow(&HasBeenUsed, &OnDevice->HeapCursor, sizeof HasBeenUsed));
    HEDDLE_REQUIRE(!HasBeenUsed);
  }
  return install(OutputBytes, Bytes);
}

void DeviceServices::reset() {
  Address = nullptr;
  Ring.reset();
  State.reset();
  Heap.reset();
  OutputBytes = DefaultOutputBytes;
  HeapBytes = DefaultHeapBytes;
  if (abi::Mailbox *Box = Mailbox)
    *Box = {};
}

void DeviceServices::printRecords(abi::Mailbox &Box) {
  std::string Payload, Output;
  auto Flush = [&] {
    std::fwrite(Output.data(), 1, Output.size(), stdout);
    Output.clear();
  };
  size_t Mask = Ring->size() - 1;
  for (uint64_t Position = Box.Consumed;;) {
    auto &Header = *reinterpret_cast<abi::RecordHeader *>(Ring->data() +
                                                          (Position & Mask));
    if (std::atomic_ref(Header.Stamp).load() != Position ||
        Header.PayloadBytes > Mask)
      break;
    size_t Start = (Position + sizeof Header) & Mask;
    size_t BeforeEnd =
        std::min<size_t>(Header.PayloadBytes, Ring->size() - Start);
    Payload.assign(Ring->data() + Start, BeforeEnd);
    Payload.append(Ring->data(), Header.PayloadBytes - BeforeEnd);

    if (Header.Kind == abi::RecordKind::Printf) {
      formatPrintf(Payload, Output);
    } else {
      Flush();
      std::fputs(formatAssertion(Payload).c_str(), stderr);
    }
    Position += abi::recordBytes(Payload.size());
    std::atomic_ref(Box.Consumed).store(Position);
  }
  Flush();
  std::fflush(stdout);
}

[[gnu::noinline]] void DeviceServices::printOutput(abi::Mailbox &Box) {
  std::scoped_lock Lock(PrintMutex);
  // Another thread must not take the cleared flag to mean that all is printed.
  IsPrinting = true;
  std::atomic_ref(Box.HasOutput).store(0);
  printRecords(Box);
  if (std::atomic_ref(Box.LostOutput).exchange(0))
    backend::report("some device output did not fit in %zu bytes and was lost; "
                    "raise cudaLimitPrintfFifoSize",
                    Ring->size());
  IsPrinting = false;
}

cudaError_t DeviceServices::poll() {
  abi::Mailbox *Box = Mailbox;
  if (!Box)
    return cudaSuccess;
  // Read first, so that an assertion's message comes before its error.
  abi::Failure Failed = std::atomic_ref(Box->Failed).load();
  if (std::atomic_ref(Box->HasOutput) || std::atomic_ref(Box->LostOutput) ||
      IsPrinting)
    printOutput(*Box);
  return Failed == abi::Failure::None        ? cudaSuccess
         : Failed == abi::Failure::Assertion ? cudaErrorAssert
                                             : cudaErrorLaunchFailure;
}
