//===- Texture.h - Texture and surface objects ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_CORE_TEXTURE_H
#define HEDDLE_RUNTIME_CORE_TEXTURE_H

#include "ABI/Texture.h"
#include "Core/Runtime.h"
#include "texture_types.h"

#include <optional>

namespace heddle::runtime {

/// What a program asked for. A surface has no sampling.
struct TextureRequest {
  cudaResourceDesc Resource;
  std::optional<cudaTextureDesc> Sampling;
  std::optional<cudaResourceViewDesc> View;
};

/// Checks a request, and puts it in the form that kernels read.
Result<abi::Texture> encodeTexture(const TextureRequest &Request);

Result<uint64_t> createTexture(Device &D, const TextureRequest &Request);
Result<TextureRequest> findTexture(uint64_t Object, bool IsSurface);
/// Kernels that are already launched can go on using it.
Error destroyTexture(uint64_t Object, bool IsSurface);

/// Destroys the device's objects and arrays, and unbinds its references.
void resetTextures(const Device &D);

} // namespace heddle::runtime

#endif // HEDDLE_RUNTIME_CORE_TEXTURE_H
