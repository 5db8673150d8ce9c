//===- Bytes.cpp - Packed bytes on AMD GPUs -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpLibrary/Bytes.h"
#include "Hardware.h"

namespace heddle::ops {

HEDDLE_OVERRIDE [[gnu::target("gfx8-insts")]] i32
__heddle_permute_bytes(i32 Low, i32 High, i32 Selector) {
  return spreadSigns(
      __builtin_amdgcn_perm(High, Low, nibblesToBytes(Selector & 0x7777)),
      Selector);
}

[[gnu::target("dot1-insts,dot7-insts")]] static i32
dotAlike(i32 A, i32 B, i32 Sum, i1 IsSigned) {
  return IsSigned ? __builtin_amdgcn_sdot4(A, B, Sum, false)
                  : __builtin_amdgcn_udot4(A, B, Sum, false);
}

template <bool SignedA, bool SignedB>
[[gnu::target("dot8-insts")]] static i32 dotMixed(i32 A, i32 B, i32 Sum) {
  return __builtin_amdgcn_sudot4(SignedA, A, SignedB, B, Sum, false);
}

HEDDLE_OVERRIDE i32 __heddle_dot4(i32 A, i32 B, i32 Sum, i1 SignedA,
                                  i1 SignedB) {
  int ISA = isaVersion();
  if (ISA >= 11000 && SignedA)
    return SignedB ? dotMixed<true, true>(A, B, Sum)
                   : dotMixed<true, false>(A, B, Sum);
  if (ISA >= 11000)
    return SignedB ? dotMixed<false, true>(A, B, Sum)
                   : dotMixed<false, false>(A, B, Sum);
  bool HasDot =
      ISA == 9006 || isCDNA() || ISA == 10101 || ISA == 10102 || ISA >= 10300;
  if (HasDot && SignedA == SignedB)
    return dotAlike(A, B, Sum, SignedA);
  return dotFields<8>(A, B, Sum, SignedA, SignedB);
}

} // namespace heddle::ops
