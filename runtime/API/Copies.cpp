//===- Copies.cpp - Copies and fills --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "API/Common.h"
#include "Core/Array.h"

using namespace heddle;
using namespace heddle::runtime;
using enum Timing;

//--- Copies

cudaError_t cudaMemcpy(void *To, const void *From, size_t Size,
                       cudaMemcpyKind Kind) {
  return copyMemory(describeCopy(To, From, Size, Kind), Synchronous);
}

cudaError_t cudaMemcpyAsync(void *To, const void *From, size_t Size,
                            cudaMemcpyKind Kind, cudaStream_t On) {
  return copyMemory(describeCopy(To, From, Size, Kind), Asynchronous, On);
}

cudaError_t cudaMemcpy2D(void *To, size_t ToPitch, const void *From,
                         size_t FromPitch, size_t Width, size_t Height,
                         cudaMemcpyKind Kind) {
  return copyMemory(
      describeCopy2D(To, ToPitch, From, FromPitch, Width, Height, Kind),
      Synchronous);
}

cudaError_t cudaMemcpy2DAsync(void *To, size_t ToPitch, const void *From,
                              size_t FromPitch, size_t Width, size_t Height,
                              cudaMemcpyKind Kind, cudaStream_t On) {
  return copyMemory(
      describeCopy2D(To, ToPitch, From, FromPitch, Width, Height, Kind),
      Asynchronous, On);
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms *Description) {
  return copyMemory(load(Description), Synchronous);
}

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms *Description,
                              cudaStream_t On) {
  return copyMemory(load(Description), Asynchronous, On);
}

cudaError_t cudaMemcpyToSymbol(const void *Symbol, const void *From,
                               size_t Size, size_t Offset,
                               cudaMemcpyKind Kind) {
  return copyMemory(describeCopyToSymbol(Symbol, From, Size, Offset, Kind),
                    Synchronous);
}

cudaError_t cudaMemcpyToSymbolAsync(const void *Symbol, const void *From,
                                    size_t Size, size_t Offset,
                                    cudaMemcpyKind Kind, cudaStream_t On) {
  return copyMemory(describeCopyToSymbol(Symbol, From, Size, Offset, Kind),
                    Asynchronous, On);
}

cudaError_t cudaMemcpyFromSymbol(void *To, const void *Symbol, size_t Size,
                                 size_t Offset, cudaMemcpyKind Kind) {
  return copyMemory(describeCopyFromSymbol(To, Symbol, Size, Offset, Kind),
                    Synchronous);
}

cudaError_t cudaMemcpyFromSymbolAsync(void *To, const void *Symbol, size_t Size,
                                      size_t Offset, cudaMemcpyKind Kind,
                                      cudaStream_t On) {
  return copyMemory(describeCopyFromSymbol(To, Symbol, Size, Offset, Kind),
                    Asynchronous, On);
}

//--- Between devices

/// Pointers say which device they belong to, so the ordinals are only checked.
static CopyDescription betweenPeers(const cudaMemcpy3DParms &Description,
                                    int ToOrdinal, int FromOrdinal) {
  HEDDLE_TRY(findDevice(ToOrdinal));
  HEDDLE_TRY(findDevice(FromOrdinal));
  return Description;
}

static CopyDescription describePeerCopy(const cudaMemcpy3DPeerParms *P) {
  HEDDLE_REQUIRE(P);
  return betweenPeers({P->srcArray, P->srcPos, P->srcPtr, P->dstArray,
                       P->dstPos, P->dstPtr, P->extent,
                       cudaMemcpyDeviceToDevice},
                      P->dstDevice, P->srcDevice);
}

cudaError_t cudaMemcpyPeer(void *To, int ToOrdinal, const void *From,
                           int FromOrdinal, size_t Size) {
  return copyMemory(
      betweenPeers(describeCopy(To, From, Size, cudaMemcpyDeviceToDevice),
                   ToOrdinal, FromOrdinal),
      Synchronous);
}

cudaError_t cudaMemcpyPeerAsync(void *To, int ToOrdinal, const void *From,
                                int FromOrdinal, size_t Size, cudaStream_t On) {
  return copyMemory(
      betweenPeers(describeCopy(To, From, Size, cudaMemcpyDeviceToDevice),
                   ToOrdinal, FromOrdinal),
      Asynchronous, On);
}

cudaError_t cudaMemcpy3DPeer(const cudaMemcpy3DPeerParms *Description) {
  return copyMemory(describePeerCopy(Description), Synchronous);
}

cudaError_t cudaMemcpy3DPeerAsync(const cudaMemcpy3DPeerParms *Description,
                                  cudaStream_t On) {
  return copyMemory(describePeerCopy(Description), Asynchronous, On);
}

//--- Batches

/// Runs none of the copies unless all are valid. \p Describe takes an index.
template <typename Function>
static Error copyBatch(size_t Count, size_t *Failed, bool MustWait,
                       cudaStream_t On, Function Describe) {
  Stream::Ref S = HEDDLE_TRY(Stream::resolve(On));
  HEDDLE_REQUIRE(Count && S->kind() != Stream::Legacy);
  HEDDLE_TRY(checkNotCapturing(*S));
  std::vector<Copy> Copies;
  while (Copies.size() < Count) {
    storeIfWanted(Failed, Copies.size());
    Copies.push_back(HEDDLE_TRY(planCopy(Describe(Copies.size()))));
  }
  storeIfWanted(Failed, SIZE_MAX);
  for (const Copy &C : Copies)
    HEDDLE_TRY(run(*S, C));
  return MustWait ? S->drain() : Error();
}

template <typename T> static bool mustReadAtOnce(const T *Items, size_t Count) {
  return std::ranges::count(std::span(Items, Count),
                            cudaMemcpySrcAccessOrderDuringApiCall,
                            &T::srcAccessOrder);
}

cudaError_t cudaMemcpyBatchAsync(void **To, void **From, size_t *Sizes,
                                 size_t Count, cudaMemcpyAttributes *Attributes,
                                 size_t *FirstCopies, size_t AttributeCount,
                                 size_t *Failed, cudaStream_t On) {
  storeIfWanted(Failed, SIZE_MAX);
  HEDDLE_REQUIRE(To && From && Sizes && Attributes && FirstCopies &&
                 AttributeCount && AttributeCount <= Count);
  return copyBatch(Count, Failed, mustReadAtOnce(Attributes, AttributeCount),
                   On, [&](size_t I) {
                     return describeCopy(To[I], From[I], Sizes[I],
                                         cudaMemcpyDefault);
                   });
}

/// Rows of a pointer count the elements of the array on the other side, if any.
static Error describeOperand(const cudaMemcpy3DOperand &Operand,
                             const cudaMemcpy3DOperand &Other,
                             cudaExtent Extent, cudaArray_t &Handle,
                             cudaPos &Corner, cudaPitchedPtr &Memory) {
  if (Operand.type == cudaMemcpyOperandTypeArray) {
    auto [X, Y, Z] = Operand.op.array.offset;
    Handle = Operand.op.array.array;
    Corner = {X, Y, Z};
    return {};
  }
  HEDDLE_REQUIRE(Operand.type == cudaMemcpyOperandTypePointer);
  size_t ElementBytes =
      Other.type == cudaMemcpyOperandTypeArray
          ? HEDDLE_TRY(Array::find(Other.op.array.array))->elementBytes()
          : 1;
  const auto &[Start, Width, Height, Hint] = Operand.op.ptr;
  Memory = {Start, (Width ? Width : Extent.width) * ElementBytes, 0,
            Height ? Height : Extent.height};
  return {};
}

cudaError_t cudaMemcpy3DBatchAsync(size_t Count, cudaMemcpy3DBatchOp *Copies,
                                   size_t *Failed, unsigned long long Flags,
                                   cudaStream_t On) {
  storeIfWanted(Failed, SIZE_MAX);
  HEDDLE_REQUIRE(Copies && !Flags);
  return copyBatch(
      Count, Failed, mustReadAtOnce(Copies, Count), On,
      [&](size_t I) -> CopyDescription {
        const cudaMemcpy3DBatchOp &Op = Copies[I];
        cudaMemcpy3DParms P = {.extent = Op.extent, .kind = cudaMemcpyDefault};
        HEDDLE_TRY(describeOperand(Op.src, Op.dst, Op.extent, P.srcArray,
                                   P.srcPos, P.srcPtr));
        HEDDLE_TRY(describeOperand(Op.dst, Op.src, Op.extent, P.dstArray,
                                   P.dstPos, P.dstPtr));
        return P;
      });
}

//--- Fills

static Error fill(cudaPitchedPtr Memory, int Value, cudaExtent Extent,
                  Timing When, cudaStream_t On = nullptr) {
  return fillMemory(
      HEDDLE_TRY(planFill({Memory.ptr, Memory.pitch, unsigned(Value), 1,
                           Extent.width, Extent.height},
                          Extent.depth, Memory.ysize)),
      When, On);
}

cudaError_t cudaMemset(void *To, int Value, size_t Size) {
  return fill({To, Size}, Value, {Size, 1, 1}, Synchronous);
}

cudaError_t cudaMemsetAsync(void *To, int Value, size_t Size, cudaStream_t On) {
  return fill({To, Size}, Value, {Size, 1, 1}, Asynchronous, On);
}

cudaError_t cudaMemset2D(void *To, size_t Pitch, int Value, size_t Width,
                         size_t Height) {
  return fill({To, Pitch}, Value, {Width, Height, 1}, Synchronous);
}

cudaError_t cudaMemset2DAsync(void *To, size_t Pitch, int Value, size_t Width,
                              size_t Height, cudaStream_t On) {
  return fill({To, Pitch}, Value, {Width, Height, 1}, Asynchronous, On);
}

cudaError_t cudaMemset3D(cudaPitchedPtr To, int Value, cudaExtent Extent) {
  return fill(To, Value, Extent, Synchronous);
}

cudaError_t cudaMemset3DAsync(cudaPitchedPtr To, int Value, cudaExtent Extent,
                              cudaStream_t On) {
  return fill(To, Value, Extent, Asynchronous, On);
}
