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

Error Event::record(Stream &S) {
  HEDDLE_REQUIRE(&S.device() == &Owner, cudaErrorInvalidResourceHandle);
  HEDDLE_TRY(S.enqueue([&](backend::Queue &Q) { return Q.record(*Marker); }));
  CaptureId = 0;
  WasRecorded = true;
  return {};
}

Error Event::delay(Stream &S) {
  return S.enqueue([&](backend::Queue &Q) { return Q.wait(*Marker); });
}

Error Event::query() {
  HEDDLE_TRY(checkNotCaptured(*this));
  return Owner.observeProgress(Marker->query());
}

Error Event::synchronize() {
  HEDDLE_TRY(checkNotCaptured(*this));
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
