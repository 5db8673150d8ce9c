//===- Text.h - A fat binary as text --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Programs keep what `nvcc -ptx` writes in C strings and text files, so a
// container goes there as a line that names it, then hexadecimal digits.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_FATBINARY_TEXT_H
#define HEDDLE_FATBINARY_TEXT_H

#include <string>
#include <string_view>

namespace heddle::fatbin {

std::string toText(std::string_view Container);

/// It reads no further than the first byte that differs from toText()'s.
bool isText(const char *Bytes);

/// Passes over all but the digits; the container's checksums find any damage.
std::string fromText(std::string_view Text);

} // namespace heddle::fatbin

#endif // HEDDLE_FATBINARY_TEXT_H
