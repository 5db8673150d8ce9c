//===- Access.h - Why a user cannot reach AMD's kernel driver -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_AMD_ACCESS_H
#define HEDDLE_RUNTIME_AMD_ACCESS_H

#include <string>

namespace heddle::backend::hip {

/// What keeps this user from the driver's files in \p Devices, and what to do
/// about it; empty if nothing does.
std::string checkAccess(const std::string &Devices = "/dev");

} // namespace heddle::backend::hip

#endif // HEDDLE_RUNTIME_AMD_ACCESS_H
