//===- Fragments.cpp - Matrices in memory ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpLibrary/Library.h"

using namespace heddle::ops;

/// Packs elements that lie \p Pitch bytes apart into a register.
template <typename Register, typename Element,
          int Count = sizeof(Register) / sizeof(Element)>
static Register gather(const char *From, i64 Pitch) {
  Register First = *reinterpret_cast<const Element *>(From);
  if constexpr (Count == 1)
    return First;
  else
    return First | gather<Register, Element, Count - 1>(From + Pitch, Pitch)
                       << 8 * sizeof(Element);
}

// The tile's part of an address comes last, to become an offset in the
// instruction.
template <typename Register>
static Register loadFactor(ptr Matrix, i64 Pitch, i32 Line, i32 Depth,
                           i32 ElementBytes, i1 Transposed) {
  i64 Across = Transposed ? ElementBytes : Pitch;
  i64 Along =
      Transposed ? sizeof(Register) / ElementBytes * Pitch : sizeof(Register);
  i32 Lane = __heddle_lane_id();
  const char *From = static_cast<char *>(Matrix) + Lane / 4 * Across +
                     Lane % 4 * Along + 8 * Line * Across + 4 * Depth * Along;
  if (!Transposed || ElementBytes == sizeof(Register))
    return *reinterpret_cast<const Register *>(From);
  return ElementBytes == 2 ? gather<Register, i16>(From, Pitch)
                           : gather<Register, i8>(From, Pitch);
}

template <typename T>
static T &sumAt(ptr Matrix, i64 Pitch, i32 Row, i32 Column, i1 Transposed) {
  i64 Down = Transposed ? sizeof(T) : Pitch;
  i64 Right = Transposed ? Pitch : sizeof(T);
  i32 Lane = __heddle_lane_id();
  return *reinterpret_cast<T *>(static_cast<char *>(Matrix) + Lane / 4 * Down +
                                Lane % 4 * 2 * Right + Row * Down +
                                Column * Right);
}

#define FACTOR(T)                                                              \
  HEDDLE_PORTABLE T __heddle_load_factor_##T(ptr Matrix, i64 Pitch, i32 Line,  \
                                             i32 Depth, i32 ElementBytes,      \
                                             i1 Transposed) {                  \
    return loadFactor<T>(Matrix, Pitch, Line, Depth, ElementBytes,             \
                         Transposed);                                          \
  }
FACTOR(i32)
FACTOR(i64)

#define SUM(T)                                                                 \
  HEDDLE_PORTABLE T __heddle_load_sum_##T(ptr Matrix, i64 Pitch, i32 Row,      \
                                          i32 Column, i1 Transposed) {         \
    return sumAt<T>(Matrix, Pitch, Row, Column, Transposed);                   \
  }                                                                            \
  HEDDLE_PORTABLE void __heddle_store_sum_##T(                                 \
      ptr Matrix, i64 Pitch, i32 Row, i32 Column, i1 Transposed, T Value) {    \
    sumAt<T>(Matrix, Pitch, Row, Column, Transposed) = Value;                  \
  }
SUM(i16)
SUM(i32)
SUM(i64)
