//===- Boxes.h - Addressing pitched memory --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_BACKEND_BOXES_H
#define HEDDLE_RUNTIME_BACKEND_BOXES_H

#include "Backend/Backend.h"

namespace heddle::backend {

inline char *rowAt(void *Base, Pitch P, size_t Y, size_t Z) {
  return static_cast<char *>(Base) + Y * P.Row + Z * P.Slice;
}

inline const char *rowAt(const void *Base, Pitch P, size_t Y, size_t Z) {
  return rowAt(const_cast<void *>(Base), P, Y, Z);
}

/// Joins the slices, and then the rows, that leave no gap at either pitch.
inline Extent flatten(Extent Size, Pitch A, Pitch B) {
  if (A.Slice == A.Row * Size.Height && B.Slice == B.Row * Size.Height)
    Size = {Size.Width, Size.Height * Size.Depth, 1};
  if (A.Row == Size.Width && B.Row == Size.Width)
    Size = {Size.Width * Size.Height, 1, Size.Depth};
  return Size;
}

inline Copy flatten(Copy C) {
  C.Size = flatten(C.Size, C.ToPitch, C.FromPitch);
  return C;
}

inline Fill flatten(Fill F) {
  F.Size = flatten(F.Size, F.ToPitch, F.ToPitch);
  return F;
}

} // namespace heddle::backend

#endif // HEDDLE_RUNTIME_BACKEND_BOXES_H
