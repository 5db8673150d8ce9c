//===- TextureReference.h - texture<> and surface<> variables -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// On the device, such a variable holds a texture object. Binding it points that
// at a description which the runtime keeps up to date.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_CORE_TEXTUREREFERENCE_H
#define HEDDLE_RUNTIME_CORE_TEXTUREREFERENCE_H

#include "Core/Runtime.h"
#include "surface_types.h"
#include "texture_types.h"

namespace heddle::runtime {

/// These act on the current device, and wait for its work if they change what
/// a kernel would read.
Error bindTexture(const textureReference *Variable,
                  const cudaResourceDesc &Resource);
Error bindSurface(const surfaceReference *Variable,
                  const cudaResourceDesc &Resource);
Error unbindTexture(const textureReference *Variable);
Error checkBound(const textureReference *Variable);

/// Programs set a variable's modes after binding it, so a launch calls this.
Error refreshReferences(Device &D);

void forgetReferences(const Device &D);
void forgetReferences(std::span<const void *const> Variables);

} // namespace heddle::runtime

#endif // HEDDLE_RUNTIME_CORE_TEXTUREREFERENCE_H
