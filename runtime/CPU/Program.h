//===- Program.h - Loading a CPU image ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_CPU_PROGRAM_H
#define HEDDLE_RUNTIME_CPU_PROGRAM_H

#include "Backend/Backend.h"

namespace heddle::backend::cpu {

/// \p Props outlives the program.
Result<std::unique_ptr<Program>> loadImage(const std::string &Image,
                                           const Properties &Props);

} // namespace heddle::backend::cpu

#endif // HEDDLE_RUNTIME_CPU_PROGRAM_H
