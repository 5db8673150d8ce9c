//===- uuid.h - A device's unique id --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_HEDDLE_API_UUID_H
#define HEDDLE_CLANG_HEADERS_HEDDLE_API_UUID_H

#ifndef CU_UUID_HAS_BEEN_DEFINED
#define CU_UUID_HAS_BEEN_DEFINED
typedef struct CUuuid_st {
  char bytes[16];
} CUuuid;

#endif

#endif // HEDDLE_CLANG_HEADERS_HEDDLE_API_UUID_H
