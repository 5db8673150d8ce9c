//===- Memory.cpp - The driver API's memory -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Memory.h"
#include "Core/Transfer.h"
#include "Driver/Context.h"

using namespace heddle;
using namespace heddle::runtime;
using enum Timing;

static void *pointer(CUdeviceptr Address) {
  return reinterpret_cast<void *>(Address);
}

static void **pointer(CUdeviceptr *Address) {
  return reinterpret_cast<void **>(Address);
}

//--- Allocation

/// Gives the context the memory at \p Pointer, if \p Outcome says it is there.
static CUresult own(CUresult Outcome, void *const *Pointer) {
  if (auto A = Outcome ? std::nullopt : findAllocation(*Pointer))
    ownUntilReleased(A->Base, [A] {
      // Another call may have freed it, and its address been used again.
      if (auto Now = findAllocation(A->Base); Now && Now->Serial == A->Serial)
        (void)freeMemory(*Now);
    });
  return Outcome;
}

CUresult cuMemAlloc(CUdeviceptr *Address, size_t Size) {
  if (!Size)
    return CUDA_ERROR_INVALID_VALUE;
  return own(forward(cudaMalloc, pointer(Address), Size), pointer(Address));
}

CUresult cuMemAllocPitch(CUdeviceptr *Address, size_t *Pitch, size_t Width,
                         size_t Height, unsigned ElementSize) {
  if (!Width || !Height ||
      (ElementSize != 4 && ElementSize != 8 && ElementSize != 16))
    return CUDA_ERROR_INVALID_VALUE;
  return own(forward(cudaMallocPitch, pointer(Address), Pitch, Width, Height),
             pointer(Address));
}

CUresult cuMemAllocManaged(CUdeviceptr *Address, size_t Size, unsigned Flags) {
  if (!Size)
    return CUDA_ERROR_INVALID_VALUE;
  return own(forward(cudaMallocManaged, pointer(Address), Size, Flags),
             pointer(Address));
}

CUresult cuMemFree(CUdeviceptr Address) {
  return destroyOwned(cudaFree, pointer(Address));
}

CUresult cuMemAllocAsync(CUdeviceptr *Address, size_t Size, CUstream On) {
  return forward(cudaMallocAsync, pointer(Address), Size, On);
}

CUresult cuMemFreeAsync(CUdeviceptr Address, CUstream On) {
  return forward(cudaFreeAsync, pointer(Address), On);
}

CUresult cuMemHostAlloc(void **Pointer, size_t Size, unsigned Flags) {
  return own(forward(cudaHostAlloc, Pointer, Size, Flags), Pointer);
}

CUresult cuMemAllocHost(void **Pointer, size_t Size) {
  return cuMemHostAlloc(Pointer, Size, 0);
}

CUresult cuMemFreeHost(void *Pointer) {
  return destroyOwned(cudaFreeHost, Pointer);
}

CUresult cuMemHostRegister(void *Pointer, size_t Size, unsigned Flags) {
  return own(forward(cudaHostRegister, Pointer, Size, Flags), &Pointer);
}

CUresult cuMemHostUnregister(void *Pointer) {
  return destroyOwned(cudaHostUnregister, Pointer);
}

CUresult cuMemHostGetDevicePointer(CUdeviceptr *Address, void *Pointer,
                                   unsigned Flags) {
  return forward(cudaHostGetDevicePointer, pointer(Address), Pointer, Flags);
}

CUresult cuMemGetInfo(size_t *Available, size_t *Total) {
  return forward(cudaMemGetInfo, Available, Total);
}

CUresult cuMemGetAddressRange(CUdeviceptr *Base, size_t *Size,
                              CUdeviceptr Address) {
  std::optional<Allocation> A = findAllocation(pointer(Address));
  if (!A)
    return CUDA_ERROR_NOT_FOUND;
  storeIfWanted(pointer(Base), A->Base);
  storeIfWanted(Size, A->Size);
  return CUDA_SUCCESS;
}

//--- Copies

CUresult cuMemcpy(CUdeviceptr To, CUdeviceptr From, size_t Size) {
  return forward(cudaMemcpy, pointer(To), pointer(From), Size,
                 cudaMemcpyDefault);
}

CUresult cuMemcpyHtoD(CUdeviceptr To, const void *From, size_t Size) {
  return forward(cudaMemcpy, pointer(To), From, Size, cudaMemcpyHostToDevice);
}

CUresult cuMemcpyDtoH(void *To, CUdeviceptr From, size_t Size) {
  return forward(cudaMemcpy, To, pointer(From), Size, cudaMemcpyDeviceToHost);
}

CUresult cuMemcpyDtoD(CUdeviceptr To, CUdeviceptr From, size_t Size) {
  return forward(cudaMemcpy, pointer(To), pointer(From), Size,
                 cudaMemcpyDeviceToDevice);
}

CUresult cuMemcpyAsync(CUdeviceptr To, CUdeviceptr From, size_t Size,
                       CUstream On) {
  return forward(cudaMemcpyAsync, pointer(To), pointer(From), Size,
                 cudaMemcpyDefault, On);
}

CUresult cuMemcpyHtoDAsync(CUdeviceptr To, const void *From, size_t Size,
                           CUstream On) {
  return forward(cudaMemcpyAsync, pointer(To), From, Size,
                 cudaMemcpyHostToDevice, On);
}

CUresult cuMemcpyDtoHAsync(void *To, CUdeviceptr From, size_t Size,
                           CUstream On) {
  return forward(cudaMemcpyAsync, To, pointer(From), Size,
                 cudaMemcpyDeviceToHost, On);
}

CUresult cuMemcpyDtoDAsync(CUdeviceptr To, CUdeviceptr From, size_t Size,
                           CUstream On) {
  return forward(cudaMemcpyAsync, pointer(To), pointer(From), Size,
                 cudaMemcpyDeviceToDevice, On);
}

//--- Fills

template <typename T>
static CUresult fill(CUdeviceptr To, T Value, size_t Count, Timing When,
                     CUstream On = nullptr) {
  return forward([&]() -> Error {
    return fillMemory(
        HEDDLE_TRY(planFill({pointer(To), 0, Value, sizeof Value, Count, 1})),
        When, On);
  });
}

CUresult cuMemsetD8(CUdeviceptr To, unsigned char Value, size_t Count) {
  return fill(To, Value, Count, Synchronous);
}

CUresult cuMemsetD16(CUdeviceptr To, unsigned short Value, size_t Count) {
  return fill(To, Value, Count, Synchronous);
}

CUresult cuMemsetD32(CUdeviceptr To, unsigned Value, size_t Count) {
  return fill(To, Value, Count, Synchronous);
}

CUresult cuMemsetD8Async(CUdeviceptr To, unsigned char Value, size_t Count,
                         CUstream On) {
  return fill(To, Value, Count, Asynchronous, On);
}

CUresult cuMemsetD16Async(CUdeviceptr To, unsigned short Value, size_t Count,
                          CUstream On) {
  return fill(To, Value, Count, Asynchronous, On);
}

CUresult cuMemsetD32Async(CUdeviceptr To, unsigned Value, size_t Count,
                          CUstream On) {
  return fill(To, Value, Count, Asynchronous, On);
}
