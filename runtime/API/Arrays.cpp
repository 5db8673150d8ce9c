//===- Arrays.cpp - CUDA arrays -------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "API/Common.h"
#include "Core/Array.h"
#include "Core/Device.h"

using namespace heddle;
using namespace heddle::runtime;
using enum Timing;

//--- Allocation

cudaChannelFormatDesc cudaCreateChannelDesc(int X, int Y, int Z, int W,
                                            cudaChannelFormatKind Kind) {
  return {X, Y, Z, W, Kind};
}

cudaError_t cudaMalloc3DArray(cudaArray_t *Handle,
                              const cudaChannelFormatDesc *Format,
                              cudaExtent Extent, unsigned Flags) {
  HEDDLE_TRY(store(Handle, nullptr));
  Device &D = *HEDDLE_TRY(deviceForAllocation());
  return store(Handle, Array::publish(HEDDLE_TRY(
                           Array::create(D, Format, Extent, Flags))));
}

cudaError_t cudaMallocArray(cudaArray_t *Handle,
                            const cudaChannelFormatDesc *Format, size_t Width,
                            size_t Height, unsigned Flags) {
  return cudaMalloc3DArray(Handle, Format, {Width, Height, 0}, Flags);
}

cudaError_t cudaFreeArray(cudaArray_t Handle) {
  if (!Handle || isShuttingDown())
    return cudaSuccess;
  Array::Ref A = HEDDLE_TRY(Array::find(Handle));
  HEDDLE_REQUIRE(!A->IsMipmapLevel);
  HEDDLE_TRY(checkCaptureModes());
  HEDDLE_TRY(A->device().synchronize());
  HEDDLE_TRY(Array::withdraw(Handle));
  return cudaSuccess;
}

cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t *Handle,
                                     const cudaChannelFormatDesc *Format,
                                     cudaExtent Extent, unsigned LevelCount,
                                     unsigned Flags) {
  HEDDLE_TRY(store(Handle, nullptr));
  Device &D = *HEDDLE_TRY(deviceForAllocation());
  Mipmap::Ref M =
      HEDDLE_TRY(Mipmap::create(D, Format, Extent, LevelCount, Flags));
  for (const Array::Ref &Level : M->Levels)
    Array::publish(Level);
  return store(Handle, Mipmap::publish(M));
}

cudaError_t cudaGetMipmappedArrayLevel(cudaArray_t *Handle,
                                       cudaMipmappedArray_const_t Whole,
                                       unsigned Level) {
  Mipmap::Ref M = HEDDLE_TRY(Mipmap::find(Whole));
  HEDDLE_REQUIRE(Level < M->Levels.size());
  return store(Handle, M->Levels[Level]->handle());
}

cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t Handle) {
  if (!Handle || isShuttingDown())
    return cudaSuccess;
  HEDDLE_TRY(checkCaptureModes());
  Mipmap::Ref M = HEDDLE_TRY(Mipmap::release(Handle));
  Error Waited = M->device().synchronize();
  for (const Array::Ref &Level : M->Levels)
    (void)Array::withdraw(Level->handle());
  return Waited;
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc *Format,
                               cudaArray_const_t Handle) {
  return store(Format, HEDDLE_TRY(Array::find(Handle))->Description);
}

cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc *Format, cudaExtent *Extent,
                             unsigned *Flags, cudaArray_t Handle) {
  Array::Ref A = HEDDLE_TRY(Array::find(Handle));
  storeIfWanted(Format, A->Description);
  storeIfWanted(Extent, A->Extent);
  storeIfWanted(Flags, A->Flags);
  return cudaSuccess;
}

//--- Copies of rectangles

/// The rectangle's corner in the array's memory. \p X and \p Width count bytes.
static Result<cudaPitchedPtr> locate(cudaArray_const_t Handle, size_t X,
                                     size_t Y, size_t Width, size_t Height) {
  Array::Ref A = HEDDLE_TRY(Array::find(Handle));
  HEDDLE_REQUIRE(A->contains({X, Y, 0}, {Width, Height}));
  return cudaPitchedPtr{static_cast<char *>(A->memory().ptr) +
                            Y * A->rowBytes() + X,
                        A->rowBytes()};
}

static CopyDescription describeCopyTo(cudaArray_const_t To, size_t X, size_t Y,
                                      const void *From, size_t Pitch,
                                      size_t Width, size_t Height,
                                      cudaMemcpyKind Kind) {
  HEDDLE_TRY(checkDirection(Kind, cudaMemcpyHostToDevice));
  cudaPitchedPtr Corner = HEDDLE_TRY(locate(To, X, Y, Width, Height));
  return describeCopy2D(Corner.ptr, Corner.pitch, From, Pitch, Width, Height,
                        Kind);
}

static CopyDescription describeCopyFrom(void *To, size_t Pitch,
                                        cudaArray_const_t From, size_t X,
                                        size_t Y, size_t Width, size_t Height,
                                        cudaMemcpyKind Kind) {
  HEDDLE_TRY(checkDirection(Kind, cudaMemcpyDeviceToHost));
  cudaPitchedPtr Corner = HEDDLE_TRY(locate(From, X, Y, Width, Height));
  return describeCopy2D(To, Pitch, Corner.ptr, Corner.pitch, Width, Height,
                        Kind);
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t To, size_t X, size_t Y,
                                const void *From, size_t Pitch, size_t Width,
                                size_t Height, cudaMemcpyKind Kind) {
  return copyMemory(describeCopyTo(To, X, Y, From, Pitch, Width, Height, Kind),
                    Synchronous);
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t To, size_t X, size_t Y,
                                     const void *From, size_t Pitch,
                                     size_t Width, size_t Height,
                                     cudaMemcpyKind Kind, cudaStream_t On) {
  return copyMemory(describeCopyTo(To, X, Y, From, Pitch, Width, Height, Kind),
                    Asynchronous, On);
}

cudaError_t cudaMemcpy2DFromArray(void *To, size_t Pitch,
                                  cudaArray_const_t From, size_t X, size_t Y,
                                  size_t Width, size_t Height,
                                  cudaMemcpyKind Kind) {
  return copyMemory(
      describeCopyFrom(To, Pitch, From, X, Y, Width, Height, Kind),
      Synchronous);
}

cudaError_t cudaMemcpy2DFromArrayAsync(void *To, size_t Pitch,
                                       cudaArray_const_t From, size_t X,
                                       size_t Y, size_t Width, size_t Height,
                                       cudaMemcpyKind Kind, cudaStream_t On) {
  return copyMemory(
      describeCopyFrom(To, Pitch, From, X, Y, Width, Height, Kind),
      Asynchronous, On);
}

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t To, size_t ToX, size_t ToY,
                                     cudaArray_const_t From, size_t FromX,
                                     size_t FromY, size_t Width, size_t Height,
                                     cudaMemcpyKind Kind) {
  HEDDLE_TRY(checkDirection(Kind, cudaMemcpyDeviceToDevice));
  cudaPitchedPtr Corner = HEDDLE_TRY(locate(From, FromX, FromY, Width, Height));
  return cudaMemcpy2DToArray(To, ToX, ToY, Corner.ptr, Corner.pitch, Width,
                             Height, Kind);
}

//--- Copies that run on from row to row

/// Later checks keep the run within the array's allocation.
static Result<void *> locateRun(cudaArray_const_t Handle, size_t X, size_t Y,
                                cudaMemcpyKind Kind, cudaMemcpyKind HostKind) {
  HEDDLE_TRY(checkDirection(Kind, HostKind));
  return HEDDLE_TRY(locate(Handle, X, Y, 1, 1)).ptr;
}

cudaError_t cudaMemcpyToArray(cudaArray_t To, size_t X, size_t Y,
                              const void *From, size_t Size,
                              cudaMemcpyKind Kind) {
  return cudaMemcpy(
      HEDDLE_TRY(locateRun(To, X, Y, Kind, cudaMemcpyHostToDevice)), From, Size,
      Kind);
}

cudaError_t cudaMemcpyToArrayAsync(cudaArray_t To, size_t X, size_t Y,
                                   const void *From, size_t Size,
                                   cudaMemcpyKind Kind, cudaStream_t On) {
  return cudaMemcpyAsync(
      HEDDLE_TRY(locateRun(To, X, Y, Kind, cudaMemcpyHostToDevice)), From, Size,
      Kind, On);
}

cudaError_t cudaMemcpyFromArray(void *To, cudaArray_const_t From, size_t X,
                                size_t Y, size_t Size, cudaMemcpyKind Kind) {
  return cudaMemcpy(
      To, HEDDLE_TRY(locateRun(From, X, Y, Kind, cudaMemcpyDeviceToHost)), Size,
      Kind);
}

cudaError_t cudaMemcpyFromArrayAsync(void *To, cudaArray_const_t From, size_t X,
                                     size_t Y, size_t Size, cudaMemcpyKind Kind,
                                     cudaStream_t On) {
  return cudaMemcpyAsync(
      To, HEDDLE_TRY(locateRun(From, X, Y, Kind, cudaMemcpyDeviceToHost)), Size,
      Kind, On);
}

cudaError_t cudaMemcpyArrayToArray(cudaArray_t To, size_t ToX, size_t ToY,
                                   cudaArray_const_t From, size_t FromX,
                                   size_t FromY, size_t Size,
                                   cudaMemcpyKind Kind) {
  return cudaMemcpyToArray(
      To, ToX, ToY,
      HEDDLE_TRY(locateRun(From, FromX, FromY, Kind, cudaMemcpyDeviceToDevice)),
      Size, Kind);
}
