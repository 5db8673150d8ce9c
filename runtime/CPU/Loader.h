//===- Loader.h - Opening a CPU image with the dynamic loader -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_CPU_LOADER_H
#define HEDDLE_RUNTIME_CPU_LOADER_H

#include "Backend/Error.h"

namespace heddle::backend::cpu {

/// Returns a handle for dlsym and dlclose. A debug image is loaded just once,
/// and stays.
Result<void *> openImage(const std::string &Image);

} // namespace heddle::backend::cpu

#endif // HEDDLE_RUNTIME_CPU_LOADER_H
