//===- cxx_library.h - What device code misses in namespace std -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_HEDDLE_CXX_LIBRARY_H
#define HEDDLE_CLANG_HEADERS_HEDDLE_CXX_LIBRARY_H

#include "../host_defines.h"

#include <cmath>
#include <utility>

namespace std {

// nvcc lets device code name a host function where it is not evaluated.
template <class _Tp>
__device__ typename add_rvalue_reference<_Tp>::type declval() noexcept;

// libstdc++ has these only from version 14.
using ::acosf;
using ::asinf;
using ::atan2f;
using ::atanf;
using ::ceilf;
using ::cosf;
using ::coshf;
using ::expf;
using ::fabsf;
using ::floorf;
using ::fmodf;
using ::frexpf;
using ::ldexpf;
using ::log10f;
using ::logf;
using ::modff;
using ::powf;
using ::sinf;
using ::sinhf;
using ::sqrtf;
using ::tanf;
using ::tanhf;

} // namespace std

#endif // HEDDLE_CLANG_HEADERS_HEDDLE_CXX_LIBRARY_H
