//===- driver_types.h - Types of the runtime API --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_DRIVER_TYPES_H
#define HEDDLE_CLANG_HEADERS_DRIVER_TYPES_H

// Programs test for this to learn whether the runtime's types are there.
#define __DRIVER_TYPES_H__

#include "heddle/api/basic_types.h"
#include "heddle/api/device_types.h"
#include "heddle/api/graph_types.h"
#include "heddle/api/interop_types.h"
#include "heddle/api/launch_types.h"
#include "heddle/api/memory_types.h"
#include "heddle/toolkit_path.h"

#endif // HEDDLE_CLANG_HEADERS_DRIVER_TYPES_H
