//===- Log.h - Lines on standard error ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_BACKEND_LOG_H
#define HEDDLE_RUNTIME_BACKEND_LOG_H

#include <string>

namespace heddle::backend {

/// Whether an environment variable is set to anything but "" or "0".
bool isEnabled(const char *Variable);

/// Whether HEDDLE_LOG is set.
bool isLogging();

/// Writes "heddle: ", the text and a newline, in one piece.
[[gnu::format(printf, 1, 2)]] void report(const char *Format, ...);

[[gnu::format(printf, 1, 2)]] std::string format(const char *Format, ...);

/// A symbol's name as the source spells it.
std::string demangle(const std::string &Symbol);

} // namespace heddle::backend

/// Reports if HEDDLE_LOG is set, and only then evaluates its arguments.
#define HEDDLE_LOG(...)                                                        \
  (::heddle::backend::isLogging() ? ::heddle::backend::report(__VA_ARGS__)     \
                                  : void())

#endif // HEDDLE_RUNTIME_BACKEND_LOG_H
