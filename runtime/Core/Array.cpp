//===- Array.cpp - CUDA arrays --------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Array.h"
#include "Core/Properties.h"

#include <algorithm>
#include <bit>

using namespace heddle;
using namespace heddle::runtime;

Result<TexelFormat>
TexelFormat::from(const cudaChannelFormatDesc *Description) {
  HEDDLE_REQUIRE(Description);
  auto [X, Y, Z, W, Kind] = *Description;
  bool IsNormalized = Kind >= cudaChannelFormatKindUnsignedNormalized8X1 &&
                      Kind <= cudaChannelFormatKindSignedNormalized16X4;
  if (IsNormalized)
    Kind = Kind < cudaChannelFormatKindSignedNormalized8X1
               ? cudaChannelFormatKindUnsigned
               : cudaChannelFormatKindSigned;
  if (Kind > cudaChannelFormatKindNone &&
      Kind <= cudaChannelFormatKindUnsignedNormalized1010102)
    return unsupported("a compressed, packed or planar channel format");

  unsigned Channels = W ? 4 : Y ? 2 : 1;
  bool AreAlike = Y == (Channels > 1 ? X : 0) && Z == W && (!W || W == X);
  bool IsWidthValid = X == 16 ||
                      (X == 8 && Kind != cudaChannelFormatKindFloat) ||
                      (X == 32 && !IsNormalized);
  HEDDLE_REQUIRE(AreAlike && IsWidthValid &&
                     unsigned(Kind) < cudaChannelFormatKindNone,
                 cudaErrorInvalidChannelDescriptor);
  return TexelFormat{Channels, unsigned(X / 8), Kind, IsNormalized};
}

static Error checkShape(cudaExtent Extent, unsigned Flags) {
  if (Flags & (cudaArraySparse | cudaArrayDeferredMapping))
    return unsupported("a sparse or deferred array");
  HEDDLE_REQUIRE(!(Flags & ~(cudaArrayLayered | cudaArraySurfaceLoadStore |
                             cudaArrayCubemap | cudaArrayTextureGather |
                             cudaArrayColorAttachment)));
  auto [Width, Height, Depth] = Extent;
  HEDDLE_REQUIRE(Width && Width <= MaxTextureSize && Height <= MaxTextureSize &&
                 Depth <= MaxTextureDepth);
  bool IsLayered = Flags & cudaArrayLayered;
  HEDDLE_REQUIRE(IsLayered ? Depth != 0 : Height || !Depth);
  if (Flags & cudaArrayCubemap)
    HEDDLE_REQUIRE(Width == Height &&
                   (IsLayered ? Depth % 6 == 0 : Depth == 6));
  if (Flags & cudaArrayTextureGather)
    HEDDLE_REQUIRE(Height && !Depth);
  return {};
}

Result<Array::Ref> Array::create(Device &D,
                                 const cudaChannelFormatDesc *Description,
                                 cudaExtent Extent, unsigned Flags) {
  auto Made = std::make_shared<Array>();
  Made->Format = HEDDLE_TRY(TexelFormat::from(Description));
  HEDDLE_TRY(checkShape(Extent, Flags));
  Made->Description = *Description;
  Made->Extent = Extent;
  Made->Flags = Flags;
  Made->Owner = &D;
  HEDDLE_TRY(Made->Storage.allocate(D, Made->rowBytes() * Made->rows() *
                                           Made->slices()));
  return Made;
}

bool Array::contains(cudaPos Corner, const backend::Extent &Size) const {
  auto Fits = [](size_t Start, size_t Count, size_t Limit) {
    return Start <= Limit && Count <= Limit - Start;
  };
  return Fits(Corner.x, Size.Width, rowBytes()) &&
         Fits(Corner.y, Size.Height, rows()) &&
         Fits(Corner.z, Size.Depth, slices());
}

Result<Mipmap::Ref> Mipmap::create(Device &D,
                                   const cudaChannelFormatDesc *Description,
                                   cudaExtent Extent, unsigned LevelCount,
                                   unsigned Flags) {
  HEDDLE_TRY(checkShape(Extent, Flags));
  bool DepthShrinks = !(Flags & (cudaArrayLayered | cudaArrayCubemap));
  size_t Longest =
      std::max({Extent.width, Extent.height, DepthShrinks ? Extent.depth : 0});
  LevelCount = std::clamp<unsigned>(LevelCount, 1, std::bit_width(Longest));

  auto Made = std::make_shared<Mipmap>();
  auto Halve = [](size_t Size) { return Size > 1 ? Size / 2 : Size; };
  while (Made->Levels.size() < LevelCount) {
    Made->Levels.push_back(
        HEDDLE_TRY(Array::create(D, Description, Extent, Flags)));
    Made->Levels.back()->IsMipmapLevel = true;
    Extent = {Halve(Extent.width), Halve(Extent.height),
              DepthShrinks ? Halve(Extent.depth) : Extent.depth};
  }
  return Made;
}
