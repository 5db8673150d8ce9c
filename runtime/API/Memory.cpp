//===- Memory.cpp - Allocation --------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "API/Common.h"
#include "Core/Capture.h"
#include "Core/Device.h"
#include "Core/Properties.h"

using namespace heddle;
using namespace heddle::runtime;

static Error allocate(void **Pointer, Origin From, size_t Size,
                      unsigned Flags = 0) {
  HEDDLE_TRY(store(Pointer, nullptr));
  Device &D = *HEDDLE_TRY(deviceForAllocation());
  return store(Pointer, HEDDLE_TRY(allocateMemory(D, From, Size, Flags)));
}

/// Frees \p Pointer if it is the start of an allocation of one of these kinds.
static Error release(void *Pointer, std::initializer_list<Origin> Allowed,
                     cudaError_t Otherwise = cudaErrorInvalidValue) {
  if (isShuttingDown())
    return {};
  HEDDLE_TRY(healthyDevice());
  if (!Pointer)
    return {};
  HEDDLE_TRY(checkCaptureModes());
  std::optional<Allocation> A = findAllocation(Pointer);
  HEDDLE_REQUIRE(A && A->Base == Pointer &&
                     std::ranges::count(Allowed, A->From),
                 Otherwise);
  if (A->From != Origin::Graph)
    return freeMemory(*A);
  HEDDLE_TRY(A->Owner->synchronize());
  return HEDDLE_TRY(GraphAllocation::find(Pointer))->free();
}

//--- Device memory

cudaError_t cudaMalloc(void **Pointer, size_t Size) {
  return allocate(Pointer, Origin::Device, Size);
}

cudaError_t cudaMalloc3D(cudaPitchedPtr *Memory, cudaExtent Extent) {
  HEDDLE_REQUIRE(Memory);
  size_t Pitch = alignTo(Extent.width, PitchAlignment), Size;
  HEDDLE_REQUIRE(Pitch >= Extent.width &&
                     !__builtin_mul_overflow(Pitch, Extent.height, &Size) &&
                     !__builtin_mul_overflow(Size, Extent.depth, &Size),
                 cudaErrorMemoryAllocation);
  *Memory = {nullptr, Pitch, Extent.width, Extent.height};
  return cudaMalloc(&Memory->ptr, Size);
}

cudaError_t cudaMallocPitch(void **Pointer, size_t *Pitch, size_t Width,
                            size_t Height) {
  HEDDLE_REQUIRE(Pointer && Pitch);
  cudaPitchedPtr Memory = {};
  cudaError_t Outcome = cudaMalloc3D(&Memory, {Width, Height, 1});
  *Pointer = Memory.ptr;
  *Pitch = Memory.pitch;
  return Outcome;
}

cudaError_t cudaMallocManaged(void **Pointer, size_t Size, unsigned Flags) {
  HEDDLE_REQUIRE(Flags == cudaMemAttachGlobal || Flags == cudaMemAttachHost);
  return allocate(Pointer, Origin::Managed, Size, Flags);
}

cudaError_t cudaFree(void *Pointer) {
  return release(Pointer, {Origin::Device, Origin::Managed, Origin::Pool,
                           Origin::ImportedFromPool, Origin::Graph});
}

cudaError_t cudaMemGetInfo(size_t *Available, size_t *Total) {
  Device &D = *HEDDLE_TRY(healthyDevice());
  backend::MemoryUsage Usage = HEDDLE_TRY(D.hardware().memoryUsage());
  storeIfWanted(Available, Usage.FreeBytes);
  storeIfWanted(Total, Usage.TotalBytes);
  return cudaSuccess;
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *Attributes,
                                     const void *Pointer) {
  HEDDLE_TRY(healthyDevice());
  void *OnHost = const_cast<void *>(Pointer);
  std::optional<Allocation> A = findAllocation(Pointer);
  if (!A)
    return store(Attributes,
                 cudaPointerAttributes{cudaMemoryTypeUnregistered,
                                       cudaInvalidDeviceId, nullptr, OnHost});
  cudaMemoryType Type = A->isManaged()  ? cudaMemoryTypeManaged
                        : A->isPinned() ? cudaMemoryTypeHost
                                        : cudaMemoryTypeDevice;
  return store(Attributes,
               cudaPointerAttributes{Type, A->Owner->ordinal(),
                                     A->addressOnDevice(Pointer),
                                     A->isHostVisible() ? OnHost : nullptr});
}

//--- Host memory

cudaError_t cudaHostAlloc(void **Pointer, size_t Size, unsigned Flags) {
  HEDDLE_REQUIRE(!(Flags & ~(cudaHostAllocPortable | cudaHostAllocMapped |
                             cudaHostAllocWriteCombined)));
  return allocate(Pointer, Origin::Pinned, Size, Flags);
}

cudaError_t cudaMallocHost(void **Pointer, size_t Size) {
  return cudaHostAlloc(Pointer, Size, cudaHostAllocDefault);
}

cudaError_t cudaFreeHost(void *Pointer) {
  return release(Pointer, {Origin::Pinned});
}

cudaError_t cudaHostRegister(void *Pointer, size_t Size, unsigned Flags) {
  if (Flags & (cudaHostRegisterIoMemory | cudaHostRegisterReadOnly))
    return unsupported("registering read-only or I/O memory");
  HEDDLE_REQUIRE(
      !(Flags & ~(cudaHostRegisterPortable | cudaHostRegisterMapped)));
  return registerHostMemory(*HEDDLE_TRY(deviceForAllocation()), Pointer, Size,
                            Flags);
}

cudaError_t cudaHostUnregister(void *Pointer) {
  HEDDLE_REQUIRE(Pointer);
  return release(Pointer, {Origin::Registered},
                 cudaErrorHostMemoryNotRegistered);
}

static Result<Allocation> findPinned(const void *Pointer) {
  HEDDLE_TRY(healthyDevice());
  std::optional<Allocation> A = findAllocation(Pointer);
  HEDDLE_REQUIRE(A && A->isHostVisible());
  return *A;
}

cudaError_t cudaHostGetDevicePointer(void **OnDevice, void *OnHost,
                                     unsigned Flags) {
  HEDDLE_REQUIRE(!Flags);
  return store(OnDevice,
               HEDDLE_TRY(findPinned(OnHost)).addressOnDevice(OnHost));
}

cudaError_t cudaHostGetFlags(unsigned *Flags, void *Pointer) {
  Allocation A = HEDDLE_TRY(findPinned(Pointer));
  HEDDLE_REQUIRE(A.isPinned());
  // All pinned memory is mapped.
  return store(Flags, A.Flags | cudaHostAllocMapped);
}

//--- Symbols

cudaError_t cudaGetSymbolAddress(void **Address, const void *Host) {
  Device &D = *HEDDLE_TRY(healthyDevice());
  return store(Address, HEDDLE_TRY(findSymbol(D, Host)).Address);
}

cudaError_t cudaGetSymbolSize(size_t *Size, const void *Host) {
  Device &D = *HEDDLE_TRY(healthyDevice());
  return store(Size, HEDDLE_TRY(findSymbol(D, Host)).Size);
}
