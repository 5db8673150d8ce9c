//===- Bytes.h - Helpers for integers packed in a word --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_OPLIBRARY_BYTES_H
#define HEDDLE_OPLIBRARY_BYTES_H

#include "OpLibrary/Library.h"

namespace heddle::ops {

/// Adds to \p Sum the products of the corresponding fields of two words.
template <int Width>
i32 dotFields(i32 A, i32 B, i32 Sum, i1 SignedA, i1 SignedB) {
#pragma unroll
  for (int Above = 0; Above < 32; Above += Width) {
    auto Field = [&](i32 Word, i1 IsSigned) -> i32 {
      Word <<= Above;
      return IsSigned ? int(Word) >> (32 - Width) : Word >> (32 - Width);
    };
    Sum += Field(A, SignedA) * Field(B, SignedB);
  }
  return Sum;
}

/// Moves each of the four low nibbles to the bottom of a byte.
inline i32 nibblesToBytes(i32 Nibbles) {
  i32 Pairs = (Nibbles & 0xff) | (Nibbles & 0xff00) << 8;
  return (Pairs | Pairs << 4) & 0x0f0f0f0f;
}

/// Fills with its sign each byte whose nibble of \p Selector has its top bit.
inline i32 spreadSigns(i32 Bytes, i32 Selector) {
  i32 Chosen = (nibblesToBytes(Selector & 0x8888) >> 3) * 0xff;
  i32 Signs = (Bytes >> 7 & 0x01010101) * 0xff;
  return Selector & 0x8888 ? (Bytes & ~Chosen) | (Signs & Chosen) : Bytes;
}

} // namespace heddle::ops

#endif // HEDDLE_OPLIBRARY_BYTES_H
