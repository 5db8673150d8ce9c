//===- Digest.h - Hashes that detect damage -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_FATBINARY_DIGEST_H
#define HEDDLE_FATBINARY_DIGEST_H

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace heddle::fatbin {

/// XXH3's 128-bit hash in its canonical, big-endian form.
using Digest = std::array<uint8_t, 16>;

Digest digest(std::string_view Bytes);
std::string toHex(const Digest &D);

/// XXH3's 64-bit hash.
uint64_t checksum(std::string_view Bytes);

} // namespace heddle::fatbin

#endif // HEDDLE_FATBINARY_DIGEST_H
