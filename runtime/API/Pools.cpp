//===- Pools.cpp - Stream-ordered allocation ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "API/Common.h"
#include "Core/Device.h"

using namespace heddle;
using namespace heddle::runtime;

static Result<Device *> deviceFor(const cudaMemPoolProps &Properties) {
  HEDDLE_REQUIRE(Properties.allocType == cudaMemAllocationTypePinned);
  HEDDLE_REQUIRE(
      !(Properties.handleTypes & ~cudaMemHandleTypePosixFileDescriptor),
      cudaErrorNotSupported);
  return deviceAt(Properties.location);
}

Result<Allocate>
runtime::planAllocation(const cudaMemAllocNodeParams &Description,
                        GraphAllocation::Ref Memory) {
  Device &Owner = *HEDDLE_TRY(deviceFor(Description.poolProps));
  HEDDLE_REQUIRE(Description.accessDescs || !Description.accessDescCount);
  std::span Accesses(Description.accessDescs, Description.accessDescCount);
  for (const cudaMemAccessDesc &Access : Accesses)
    if (Device *D = HEDDLE_TRY(deviceAt(Access.location)); D != &Owner)
      HEDDLE_TRY(D->setPeerAccess(Owner, Device::ForPools, true));
  if (!Memory)
    Memory = HEDDLE_TRY(GraphAllocation::create(Owner, Description.bytesize));
  Allocate Op = {Memory, Description, {Accesses.begin(), Accesses.end()}};
  Op.Description.dptr = Op.Memory->data();
  return Op;
}

static Error allocate(void **Pointer, size_t Size, Pool &From, Stream &S) {
  HEDDLE_TRY(store(Pointer, nullptr));
  HEDDLE_REQUIRE(From.kind() != Pool::Imported);
  if (!Size)
    return {};
  if (S.IsCapturing) {
    cudaMemLocation Location = {cudaMemLocationTypeDevice,
                                From.device().ordinal()};
    Allocate Op = HEDDLE_TRY(
        planAllocation({.poolProps = {.allocType = cudaMemAllocationTypePinned,
                                      .location = Location},
                        .bytesize = Size},
                       HEDDLE_TRY(takeFreedMemory(S, From.device(), Size))));
    HEDDLE_TRY(capture(S, Op));
    return store(Pointer, Op.Memory->data());
  }
  auto Lease = HEDDLE_TRY(From.take(Size, &S));
  HEDDLE_REQUIRE(addAllocation({Lease->data(), Size, Origin::Pool,
                                &From.device(), From.kind()},
                               Lease),
                 cudaErrorHostMemoryAlreadyRegistered);
  return store(Pointer, Lease->data());
}

cudaError_t cudaMallocAsync(void **Pointer, size_t Size, cudaStream_t Handle) {
  Stream::Ref S = HEDDLE_TRY(Stream::resolve(Handle));
  return allocate(Pointer, Size, *S->device().pools().current(), *S);
}

cudaError_t cudaMallocFromPoolAsync(void **Pointer, size_t Size,
                                    cudaMemPool_t From, cudaStream_t Handle) {
  Stream::Ref S = HEDDLE_TRY(Stream::resolve(Handle));
  return allocate(Pointer, Size, *HEDDLE_TRY(Pool::find(From)), *S);
}

cudaError_t cudaFreeAsync(void *Pointer, cudaStream_t Handle) {
  if (!Pointer || isShuttingDown())
    return cudaSuccess;
  Stream::Ref S = HEDDLE_TRY(Stream::resolve(Handle));
  std::optional<Allocation> A = findAllocation(Pointer);
  HEDDLE_REQUIRE(A);
  if (A->From == Origin::Graph) {
    GraphAllocation::Ref Memory = HEDDLE_TRY(GraphAllocation::find(Pointer));
    HEDDLE_TRY(submit(*S, Free{Memory}));
    if (!S->IsCapturing)
      S->holdUntilDone(Memory);
    return cudaSuccess;
  }

  HEDDLE_REQUIRE(!S->IsCapturing && (A->From == Origin::Pool ||
                                     A->From == Origin::ImportedFromPool ||
                                     A->From == Origin::Device));
  HEDDLE_TRY(S->catchUp());
  std::shared_ptr<void> Storage =
      HEDDLE_TRY(removeAllocation(Pointer, A->From));
  if (A->From == Origin::Pool)
    return static_cast<Pool::Lease *>(Storage.get())->lastUsedBy(*S);
  S->holdUntilDone(std::move(Storage));
  return cudaSuccess;
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t *Handle,
                              const cudaMemPoolProps *Properties) {
  HEDDLE_REQUIRE(Handle && Properties);
  return store(Handle, HEDDLE_TRY(deviceFor(*Properties))
                           ->pools()
                           .create(Properties->handleTypes ? Pool::Shareable
                                                           : Pool::Private,
                                   Properties->maxSize)
                           ->handle());
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t Handle) {
  if (isShuttingDown())
    return cudaSuccess;
  Pool::Ref P = HEDDLE_TRY(Pool::find(Handle));
  return P->device().pools().destroy(P);
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t Handle, size_t BytesToKeep) {
  HEDDLE_TRY(Pool::find(Handle))->trimTo(BytesToKeep);
  return cudaSuccess;
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t Handle,
                                    cudaMemPoolAttr Attribute, void *Value) {
  return HEDDLE_TRY(Pool::find(Handle))->getAttribute(Attribute, Value);
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t Handle,
                                    cudaMemPoolAttr Attribute, void *Value) {
  return HEDDLE_TRY(Pool::find(Handle))->setAttribute(Attribute, Value);
}

cudaError_t cudaMemPoolGetAccess(cudaMemAccessFlags *Flags,
                                 cudaMemPool_t Handle,
                                 cudaMemLocation *Location) {
  HEDDLE_REQUIRE(Location);
  Device &D = *HEDDLE_TRY(deviceAt(*Location));
  return store(Flags, HEDDLE_TRY(Pool::find(Handle))->accessFrom(D));
}

cudaError_t cudaMemPoolSetAccess(cudaMemPool_t Handle,
                                 const cudaMemAccessDesc *Accesses,
                                 size_t Count) {
  Pool::Ref P = HEDDLE_TRY(Pool::find(Handle));
  HEDDLE_REQUIRE(Accesses || !Count);
  for (const cudaMemAccessDesc &Access : std::span(Accesses, Count))
    HEDDLE_TRY(
        P->setAccessFrom(*HEDDLE_TRY(deviceAt(Access.location)), Access.flags));
  return cudaSuccess;
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *Handle, int Ordinal) {
  return store(Handle,
               HEDDLE_TRY(findDevice(Ordinal))->pools().byDefault()->handle());
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *Handle, int Ordinal) {
  return store(Handle,
               HEDDLE_TRY(findDevice(Ordinal))->pools().current()->handle());
}

cudaError_t cudaDeviceSetMemPool(int Ordinal, cudaMemPool_t Handle) {
  Device &D = *HEDDLE_TRY(findDevice(Ordinal));
  Pool::Ref P = HEDDLE_TRY(Pool::find(Handle));
  HEDDLE_REQUIRE(&P->device() == &D);
  D.pools().setCurrent(std::move(P));
  return cudaSuccess;
}

//--- The memory of graphs

cudaError_t cudaDeviceGetGraphMemAttribute(int Ordinal,
                                           cudaGraphMemAttributeType Attribute,
                                           void *Value) {
  Device &D = *HEDDLE_TRY(findDevice(Ordinal));
  return store(static_cast<uint64_t *>(Value),
               HEDDLE_TRY(GraphAllocation::getAttribute(D, Attribute)));
}

cudaError_t cudaDeviceSetGraphMemAttribute(int Ordinal,
                                           cudaGraphMemAttributeType Attribute,
                                           void *Value) {
  HEDDLE_REQUIRE(Value && !*static_cast<uint64_t *>(Value));
  return GraphAllocation::resetAttribute(*HEDDLE_TRY(findDevice(Ordinal)),
                                         Attribute);
}

cudaError_t cudaDeviceGraphMemTrim(int Ordinal) {
  // Only launches that have finished can still be keeping memory.
  for (const Stream::Ref &S : HEDDLE_TRY(findDevice(Ordinal))->streams())
    S->releaseHolds();
  return cudaSuccess;
}
