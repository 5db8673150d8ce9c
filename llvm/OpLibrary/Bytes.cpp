//===- Bytes.cpp - Operations on packed bytes -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpLibrary/Bytes.h"

namespace heddle::ops {

HEDDLE_PORTABLE i32 __heddle_permute_bytes(i32 Low, i32 High, i32 Selector) {
  i64 Bytes = i64(High) << 32 | Low;
  i32 Result = 0;
#pragma unroll
  for (int I = 0; I < 4; ++I)
    Result |= i32(i8(Bytes >> 8 * (Selector >> 4 * I & 7))) << 8 * I;
  return spreadSigns(Result, Selector);
}

HEDDLE_PORTABLE i32 __heddle_dot4(i32 A, i32 B, i32 Sum, i1 SignedA,
                                  i1 SignedB) {
  return dotFields<8>(A, B, Sum, SignedA, SignedB);
}

} // namespace heddle::ops
