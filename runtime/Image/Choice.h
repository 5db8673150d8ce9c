//===- Choice.h - Which image a device runs -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_IMAGE_CHOICE_H
#define HEDDLE_RUNTIME_IMAGE_CHOICE_H

#include "Backend/Backend.h"

#include <functional>

namespace heddle::backend {

/// How well an image for \p ImageArch suits a device: 0 if it cannot run there,
/// else higher for a closer match.
unsigned rateImage(std::string_view ImageArch, std::string_view DeviceArch);

using ImageLoader =
    std::function<Result<std::unique_ptr<Program>>(std::string Image)>;

/// Loads a native image for \p Arch, else a cached one, else the JIT's. The JIT
/// compiles each kernel of a large module when it is first asked for, so the
/// program keeps \p Load and refers to \p Module.
Result<std::unique_ptr<Program>> loadBestImage(const fatbin::Reader &Module,
                                               const std::string &Arch,
                                               const ImageLoader &Load);

} // namespace heddle::backend

#endif // HEDDLE_RUNTIME_IMAGE_CHOICE_H
