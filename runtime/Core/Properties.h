//===- Properties.h - A device's properties in CUDA's terms ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_CORE_PROPERTIES_H
#define HEDDLE_RUNTIME_CORE_PROPERTIES_H

#include "Core/Runtime.h"

namespace heddle::runtime {

inline constexpr unsigned MaxBlockSize[] = {1024, 1024, 64};
inline constexpr unsigned MaxGridSize[] = {0x7fff'ffff, 0xffff, 0xffff};
/// The shared memory that a kernel can have without asking for more.
inline constexpr uint32_t DefaultSharedBytes = 48 * 1024;
/// Of the rows of pitched allocations.
inline constexpr size_t PitchAlignment = 256;

// Textures are sampled in software, so their limits are alike on all devices.
inline constexpr size_t TextureAlignment = 256;
inline constexpr size_t TexturePitchAlignment = 32;
inline constexpr size_t MaxLinearTextureWidth = 1 << 30;
inline constexpr size_t MaxTextureSize = 1 << 17;
inline constexpr size_t MaxTextureDepth = 1 << 15;

cudaDeviceProp describeDevice(const Device &D);
Result<int> deviceAttribute(const Device &D, cudaDeviceAttr Attribute);

/// \p Text is [domain:]bus:device[.function], in hexadecimal.
Result<Device *> findDeviceOnBus(const char *Text);

} // namespace heddle::runtime

#endif // HEDDLE_RUNTIME_CORE_PROPERTIES_H
