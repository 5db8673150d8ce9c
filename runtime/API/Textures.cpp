//===- Textures.cpp - Textures and surfaces -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "API/Common.h"
#include "Core/Array.h"
#include "Core/Properties.h"
#include "Core/Texture.h"
#include "Core/TextureReference.h"

using namespace heddle::runtime;

//--- Objects

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *Object,
                                    const cudaResourceDesc *Resource,
                                    const cudaTextureDesc *Sampling,
                                    const cudaResourceViewDesc *View) {
  HEDDLE_REQUIRE(Object && Resource && Sampling);
  Device &D = *HEDDLE_TRY(healthyDevice());
  return store(Object, HEDDLE_TRY(createTexture(
                           D, {*Resource, *Sampling,
                               View ? std::optional(*View) : std::nullopt})));
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t Object) {
  return destroyTexture(Object, /*IsSurface=*/false);
}

cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc *Resource,
                                             cudaTextureObject_t Object) {
  return store(Resource,
               HEDDLE_TRY(findTexture(Object, /*IsSurface=*/false)).Resource);
}

cudaError_t cudaGetTextureObjectTextureDesc(cudaTextureDesc *Sampling,
                                            cudaTextureObject_t Object) {
  return store(Sampling,
               *HEDDLE_TRY(findTexture(Object, /*IsSurface=*/false)).Sampling);
}

cudaError_t cudaGetTextureObjectResourceViewDesc(cudaResourceViewDesc *View,
                                                 cudaTextureObject_t Object) {
  TextureRequest Request = HEDDLE_TRY(findTexture(Object, /*IsSurface=*/false));
  HEDDLE_REQUIRE(Request.View);
  return store(View, *Request.View);
}

cudaError_t cudaDeviceGetTexture1DLinearMaxWidth(
    size_t *Elements, const cudaChannelFormatDesc *Format, int Ordinal) {
  HEDDLE_TRY(findDevice(Ordinal));
  HEDDLE_TRY(TexelFormat::from(Format));
  return store(Elements, MaxLinearTextureWidth);
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *Object,
                                    const cudaResourceDesc *Resource) {
  HEDDLE_REQUIRE(Object && Resource);
  Device &D = *HEDDLE_TRY(healthyDevice());
  return store(Object, HEDDLE_TRY(createTexture(D, {*Resource})));
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t Object) {
  return destroyTexture(Object, /*IsSurface=*/true);
}

cudaError_t cudaGetSurfaceObjectResourceDesc(cudaResourceDesc *Resource,
                                             cudaSurfaceObject_t Object) {
  return store(Resource,
               HEDDLE_TRY(findTexture(Object, /*IsSurface=*/true)).Resource);
}

//--- References

// A texture can start at any address, so no binding has an offset. An array
// keeps its own format, whichever the program passes with it.

cudaError_t cudaBindTexture(size_t *Offset, const textureReference *Variable,
                            const void *Pointer,
                            const cudaChannelFormatDesc *Format, size_t Size) {
  HEDDLE_REQUIRE(Format);
  storeIfWanted(Offset, 0);
  // The default size means the rest of the allocation.
  if (std::optional<Allocation> A = findAllocation(Pointer))
    Size = std::min(Size, A->Size - A->offsetOf(Pointer));
  return bindTexture(
      Variable, {cudaResourceTypeLinear,
                 {.linear = {const_cast<void *>(Pointer), *Format, Size}}});
}

cudaError_t cudaBindTexture2D(size_t *Offset, const textureReference *Variable,
                              const void *Pointer,
                              const cudaChannelFormatDesc *Format, size_t Width,
                              size_t Height, size_t Pitch) {
  HEDDLE_REQUIRE(Format);
  storeIfWanted(Offset, 0);
  return bindTexture(Variable, {cudaResourceTypePitch2D,
                                {.pitch2D = {const_cast<void *>(Pointer),
                                             *Format, Width, Height, Pitch}}});
}

static cudaResourceDesc resourceOf(cudaArray_const_t Handle) {
  return {cudaResourceTypeArray, {.array = {const_cast<cudaArray_t>(Handle)}}};
}

cudaError_t cudaBindTextureToArray(const textureReference *Variable,
                                   cudaArray_const_t Handle,
                                   const cudaChannelFormatDesc *) {
  return bindTexture(Variable, resourceOf(Handle));
}

cudaError_t cudaBindTextureToMipmappedArray(const textureReference *Variable,
                                            cudaMipmappedArray_const_t Handle,
                                            const cudaChannelFormatDesc *) {
  return bindTexture(Variable,
                     {cudaResourceTypeMipmappedArray,
                      {.mipmap = {const_cast<cudaMipmappedArray_t>(Handle)}}});
}

cudaError_t cudaBindSurfaceToArray(const surfaceReference *Variable,
                                   cudaArray_const_t Handle,
                                   const cudaChannelFormatDesc *) {
  return bindSurface(Variable, resourceOf(Handle));
}

cudaError_t cudaUnbindTexture(const textureReference *Variable) {
  return isShuttingDown() ? Error() : unbindTexture(Variable);
}

cudaError_t cudaGetTextureAlignmentOffset(size_t *Offset,
                                          const textureReference *Variable) {
  HEDDLE_TRY(checkBound(Variable));
  return store(Offset, 0);
}

cudaError_t cudaGetTextureReference(const textureReference **Variable,
                                    const void *Symbol) {
  HEDDLE_REQUIRE(isRegisteredAs(Symbol, VariableKind::Texture),
                 cudaErrorInvalidTexture);
  return store(Variable, static_cast<const textureReference *>(Symbol));
}

cudaError_t cudaGetSurfaceReference(const surfaceReference **Variable,
                                    const void *Symbol) {
  HEDDLE_REQUIRE(isRegisteredAs(Symbol, VariableKind::Surface),
                 cudaErrorInvalidSurface);
  return store(Variable, static_cast<const surfaceReference *>(Symbol));
}
