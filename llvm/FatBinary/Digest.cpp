//===- Digest.cpp - Hashes that detect damage -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "FatBinary/Digest.h"

#include <bit>
#include <xxhash.h>

using namespace heddle;

fatbin::Digest fatbin::digest(std::string_view Bytes) {
  XXH128_canonical_t Canonical;
  XXH128_canonicalFromHash(&Canonical,
                           XXH3_128bits(Bytes.data(), Bytes.size()));
  return std::bit_cast<Digest>(Canonical);
}

std::string fatbin::toHex(const Digest &D) {
  std::string Text;
  for (uint8_t Byte : D)
    for (int Nibble : {Byte >> 4, Byte & 15})
      Text += "0123456789abcdef"[Nibble];
  return Text;
}

uint64_t fatbin::checksum(std::string_view Bytes) {
  return XXH3_64bits(Bytes.data(), Bytes.size());
}
