//===- Array.h - CUDA arrays ----------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Textures are sampled in software, so an array is plain device memory with no
// padding: rows, then slices. Layers and the faces of a cubemap are slices.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_CORE_ARRAY_H
#define HEDDLE_RUNTIME_CORE_ARRAY_H

#include "Core/Handle.h"
#include "Core/Memory.h"

namespace heddle::runtime {

/// A cudaChannelFormatDesc that has been checked.
struct TexelFormat {
  static Result<TexelFormat> from(const cudaChannelFormatDesc *Description);
  size_t bytes() const { return Channels * ChannelBytes; }

  unsigned Channels, ChannelBytes;
  /// Signed, unsigned or float.
  cudaChannelFormatKind Kind;
  /// Whether reads give floats, whatever the read mode.
  bool IsNormalized = false;
};

class Array : public HandleObject<Array, cudaArray_t> {
public:
  /// An extent is 0 in the dimensions that the array lacks.
  static Result<Ref> create(Device &D, const cudaChannelFormatDesc *Description,
                            cudaExtent Extent, unsigned Flags);
  static Result<Ref> find(cudaArray_const_t Handle) {
    return HandleObject::find(const_cast<cudaArray_t>(Handle));
  }

  Device &device() const { return *Owner; }
  size_t elementBytes() const { return Format.bytes(); }
  size_t rows() const { return std::max<size_t>(Extent.height, 1); }
  size_t slices() const { return std::max<size_t>(Extent.depth, 1); }
  size_t rowBytes() const { return Extent.width * elementBytes(); }
  cudaPitchedPtr memory() const {
    return {Storage.data(), rowBytes(), rowBytes(), rows()};
  }
  /// Both count bytes along x.
  bool contains(cudaPos Corner, const backend::Extent &Size) const;

  cudaChannelFormatDesc Description;
  TexelFormat Format;
  cudaExtent Extent;
  unsigned Flags;
  bool IsMipmapLevel = false;

private:
  Device *Owner;
  OwnedMemory Storage;
};

class Mipmap : public HandleObject<Mipmap, cudaMipmappedArray_t> {
public:
  static Result<Ref> create(Device &D, const cudaChannelFormatDesc *Description,
                            cudaExtent Extent, unsigned LevelCount,
                            unsigned Flags);
  static Result<Ref> find(cudaMipmappedArray_const_t Handle) {
    return HandleObject::find(const_cast<cudaMipmappedArray_t>(Handle));
  }

  Device &device() const { return Levels.front()->device(); }

  std::vector<Array::Ref> Levels;
};

} // namespace heddle::runtime

#endif // HEDDLE_RUNTIME_CORE_ARRAY_H
