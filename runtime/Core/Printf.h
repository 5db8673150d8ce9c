//===- Printf.h - Formats what kernels print ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Both functions take a record's payload, as ABI/Services.h describes it. One
// that a faulty kernel has overwritten gives wrong text, but nothing worse.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_CORE_PRINTF_H
#define HEDDLE_RUNTIME_CORE_PRINTF_H

#include <string>
#include <string_view>

namespace heddle::runtime {

/// Appends to \p Output.
void formatPrintf(std::string_view Payload, std::string &Output);
std::string formatAssertion(std::string_view Payload);

} // namespace heddle::runtime

#endif // HEDDLE_RUNTIME_CORE_PRINTF_H
