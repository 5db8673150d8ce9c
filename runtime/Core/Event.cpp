//===- Event.cpp - Events -------------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Event.h"
#include "Core/Capture.h"
#include "Core/Device.h"

using namespace heddle;
using namespace heddle::runtime;

Result<Event::Ref> Event::create(Device &D, bool IsTimed,
                                 SharedEvent::Ref Shared) {
  return std::make_shared<Event>(D, IsTimed,
                                 HEDDLE_TRY(D.hardware().createEvent(IsTimed)),
                                 std::move(Shared));
}

uint64_t Event::foreignRecord() const {
  uint64_t Latest = Shared ? Shared->latestRecord() : 0;
  return Latest == OwnRecord ? 0 : Latest;
}

Error Event::record(Stream &S) {
  HEDDLE_REQUIRE(&S.device() == &Owner, cudaErrorInvalidResourceHandle);
  HEDDLE_TRY(S.enqueue([&](backend::Queue &Q) { return Q.record(*Marker); }));
  CaptureId = 0;
  WasRecorded = true;
  if (!Shared)
    return {};
  uint64_t Record = OwnRecord = Shared->beginRecord();
  return callHost(
      S, [Shared = Shared, Record](cudaError_t) { Shared->reach(Record); });
}

Error Event::delay(Stream &S) {
  if (uint64_t Record = foreignRecord())
    return callHost(
        S, [Shared = Shared, Record](cudaError_t) { Shared->waitFor(Record); });
  return S.enqueue([&](backend::Queue &Q) { return Q.wait(*Marker); });
}

Error Event::query() {
  HEDDLE_TRY(checkNotCaptured(*this));
  if (uint64_t Record = foreignRecord())
    return Shared->isReached(Record) ? Error() : refuse(cudaErrorNotReady);
  return Owner.observeProgress(Marker->query());
}

Error Event::synchronize() {
  HEDDLE_TRY(checkNotCaptured(*this));
  if (uint64_t Record = foreignRecord()) {
    Shared->waitFor(Record);
    return {};
  }
  return Owner.observeProgress(Marker->synchronize());
}

Result<float> Event::millisecondsSince(Event &Start) {
  for (Event *E : {&Start, this}) {
    HEDDLE_TRY(checkNotCaptured(*E));
    HEDDLE_REQUIRE(E->IsTimed && E->WasRecorded && &E->Owner == &Owner,
                   cudaErrorInvalidResourceHandle);
  }
  HEDDLE_TRY(Start.query());
  HEDDLE_TRY(query());
  return HEDDLE_TRY(Marker->millisecondsSince(*Start.Marker));
}
