//===- Error.cpp - Names and descriptions of errors -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Error.h"

using namespace heddle;

static constexpr char Unrecognized[] = "unrecognized error code";

const char *runtime::nameError(cudaError_t Code) {
  switch (Code) {
#define __HEDDLE_ERROR(Name, Value, Description)                               \
  case Name:                                                                   \
    return #Name;
#include "heddle/api/errors.def"
  }
  return Unrecognized;
}

const char *runtime::describeError(cudaError_t Code) {
  switch (Code) {
#define __HEDDLE_ERROR(Name, Value, Description)                               \
  case Name:                                                                   \
    return Description;
#include "heddle/api/errors.def"
  }
  return Unrecognized;
}
