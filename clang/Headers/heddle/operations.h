//===- operations.h - Access to Heddle's operations -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_HEDDLE_OPERATIONS_H
#define HEDDLE_CLANG_HEADERS_HEDDLE_OPERATIONS_H

#include "../host_defines.h"

#include "ABI/FloatFormat.h"
#ifdef __CUDA__
#include "ABI/OperationDeclarations.h"
#endif

#define __HEDDLE_OP(name) ::heddle::ops::__heddle_##name

/// Calls X with the suffix and the Rounding of each rounding mode.
#define __HEDDLE_ROUNDINGS(X)                                                  \
  X(rn, ::heddle::ops::ToNearest)                                              \
  X(rz, ::heddle::ops::TowardZero)                                             \
  X(ru, ::heddle::ops::Upward)                                                 \
  X(rd, ::heddle::ops::Downward)

namespace __heddle {

template <class _To, class _From>
__HEDDLE_HOST_DEVICE _To __bit_cast(const _From &__from) {
  return __builtin_bit_cast(_To, __from);
}

/// Keeps a parameter out of template argument deduction.
template <class _Tp> struct __identity {
  using type = _Tp;
};
template <class _Tp> using __given = typename __identity<_Tp>::type;

/// Rounds to a whole number.
#define __HEDDLE_DEFINE(T, f)                                                  \
  __HEDDLE_HOST_DEVICE T __whole(T __x, ::heddle::ops::Rounding __mode) {      \
    return __mode == ::heddle::ops::ToNearest  ? __builtin_rint##f(__x)        \
           : __mode == ::heddle::ops::Upward   ? __builtin_ceil##f(__x)        \
           : __mode == ::heddle::ops::Downward ? __builtin_floor##f(__x)       \
                                               : __builtin_trunc##f(__x);      \
  }
__HEDDLE_DEFINE(float, f)
__HEDDLE_DEFINE(double, )
#undef __HEDDLE_DEFINE

} // namespace __heddle

#endif // HEDDLE_CLANG_HEADERS_HEDDLE_OPERATIONS_H
