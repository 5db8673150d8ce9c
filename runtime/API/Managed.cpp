//===- Managed.cpp - Advice on managed memory -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "API/Common.h"
#include "Core/Advice.h"

#include <algorithm>

using namespace heddle::runtime;

static cudaMemLocation locationOf(int Place) {
  if (Place == cudaInvalidDeviceId)
    return {cudaMemLocationTypeInvalid, Place};
  return {Place == cudaCpuDeviceId ? cudaMemLocationTypeHost
                                   : cudaMemLocationTypeDevice,
          Place};
}

static Result<int> placeOf(const cudaMemLocation &Location) {
  if (Location.type >= cudaMemLocationTypeHost &&
      Location.type <= cudaMemLocationTypeHostNumaCurrent)
    return cudaCpuDeviceId;
  HEDDLE_TRY(deviceAt(Location));
  return Location.id;
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t Handle, void *Pointer,
                                     size_t Size, unsigned Flags) {
  Stream::Ref S = HEDDLE_TRY(Stream::resolve(Handle));
  HEDDLE_REQUIRE(Flags == cudaMemAttachGlobal || Flags == cudaMemAttachHost ||
                 (Flags == cudaMemAttachSingle && S->kind() != Stream::Legacy));
  std::optional<Allocation> A = findAllocation(Pointer);
  HEDDLE_REQUIRE(A && A->isManaged() && A->covers(Pointer, Size));
  return cudaSuccess;
}

cudaError_t cudaMemPrefetchAsync_v2(const void *Pointer, size_t Size,
                                    cudaMemLocation Location, unsigned Flags,
                                    cudaStream_t Handle) {
  HEDDLE_REQUIRE(!Flags);
  HEDDLE_TRY(Stream::resolve(Handle));
  int Place = HEDDLE_TRY(placeOf(Location));
  return changeAdvice(Pointer, Size,
                      [&](Advice &A) { A.LastPrefetch = Place; });
}

cudaError_t cudaMemPrefetchAsync(const void *Pointer, size_t Size, int Place,
                                 cudaStream_t Handle) {
  return cudaMemPrefetchAsync_v2(Pointer, Size, locationOf(Place), 0, Handle);
}

cudaError_t cudaMemAdvise_v2(const void *Pointer, size_t Size,
                             cudaMemoryAdvise Kind, cudaMemLocation Location) {
  HEDDLE_TRY(healthyDevice());
  HEDDLE_REQUIRE(Kind >= cudaMemAdviseSetReadMostly &&
                 Kind <= cudaMemAdviseUnsetAccessedBy);
  bool NamesPlace = Kind == cudaMemAdviseSetPreferredLocation ||
                    Kind >= cudaMemAdviseSetAccessedBy;
  int Place = NamesPlace ? HEDDLE_TRY(placeOf(Location)) : cudaInvalidDeviceId;
  return changeAdvice(Pointer, Size, [&](Advice &A) {
    if (Kind <= cudaMemAdviseUnsetReadMostly)
      A.IsReadMostly = Kind == cudaMemAdviseSetReadMostly;
    else if (Kind <= cudaMemAdviseUnsetPreferredLocation)
      A.Preferred = Place;
    else if (Kind == cudaMemAdviseSetAccessedBy)
      A.AccessedBy.insert(Place);
    else
      A.AccessedBy.erase(Place);
  });
}

cudaError_t cudaMemAdvise(const void *Pointer, size_t Size,
                          cudaMemoryAdvise Kind, int Place) {
  return cudaMemAdvise_v2(Pointer, Size, Kind, locationOf(Place));
}

static Result<int> scalarAttribute(const Advice &A,
                                   cudaMemRangeAttribute Attribute) {
  switch (Attribute) {
  case cudaMemRangeAttributeReadMostly:
    return A.IsReadMostly;
  case cudaMemRangeAttributePreferredLocation:
  case cudaMemRangeAttributePreferredLocationId:
    return A.Preferred;
  case cudaMemRangeAttributePreferredLocationType:
    return locationOf(A.Preferred).type;
  case cudaMemRangeAttributeLastPrefetchLocation:
  case cudaMemRangeAttributeLastPrefetchLocationId:
    return A.LastPrefetch;
  case cudaMemRangeAttributeLastPrefetchLocationType:
    return locationOf(A.LastPrefetch).type;
  default:
    return refuse();
  }
}

cudaError_t cudaMemRangeGetAttribute(void *Value, size_t ValueSize,
                                     cudaMemRangeAttribute Attribute,
                                     const void *Pointer, size_t Size) {
  HEDDLE_REQUIRE(Value && ValueSize && ValueSize % sizeof(int) == 0);
  Advice A = HEDDLE_TRY(commonAdvice(Pointer, Size));
  std::span Out(static_cast<int *>(Value), ValueSize / sizeof(int));
  if (Attribute != cudaMemRangeAttributeAccessedBy) {
    HEDDLE_REQUIRE(Out.size() == 1);
    return store(Out.data(), HEDDLE_TRY(scalarAttribute(A, Attribute)));
  }
  std::ranges::fill(Out, cudaInvalidDeviceId);
  std::copy_n(A.AccessedBy.begin(), std::min(Out.size(), A.AccessedBy.size()),
              Out.begin());
  return cudaSuccess;
}

cudaError_t cudaMemRangeGetAttributes(void **Values, size_t *ValueSizes,
                                      cudaMemRangeAttribute *Attributes,
                                      size_t Count, const void *Pointer,
                                      size_t Size) {
  HEDDLE_REQUIRE(Values && ValueSizes && Attributes && Count);
  for (size_t I = 0; I < Count; ++I)
    HEDDLE_TRY(Error(cudaMemRangeGetAttribute(Values[I], ValueSizes[I],
                                              Attributes[I], Pointer, Size)));
  return cudaSuccess;
}
