//===- builtin_types.h - All types of the runtime API ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_BUILTIN_TYPES_H
#define HEDDLE_CLANG_HEADERS_BUILTIN_TYPES_H

#include "driver_types.h"
#include "surface_types.h"
#include "texture_types.h"
#include "vector_types.h"

#endif // HEDDLE_CLANG_HEADERS_BUILTIN_TYPES_H
