//===- Services.cpp - The host's half of the device services --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Services.h"
#include "Core/Device.h"

#include <bit>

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
  abi::Services Initial = {};
  Initial.Host = HEDDLE_TRY(Output.mailbox(Owner));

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
  Output.useRing(std::move(NewRing), Initial.Head,
                 Owner.properties().SeesHostWhileRunning);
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
  Output.reset();
  State.reset();
  Heap.reset();
  OutputBytes = DefaultOutputBytes;
  HeapBytes = DefaultHeapBytes;
}
