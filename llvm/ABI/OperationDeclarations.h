//===- OperationDeclarations.h - Operations as C functions ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// For the CUDA headers, which call the operations, and for the operation
// library, which defines them.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_ABI_OPERATIONDECLARATIONS_H
#define HEDDLE_ABI_OPERATIONDECLARATIONS_H

#include "Operations.h"

#ifdef __CUDA__
#define HEDDLE_OP_TARGET __attribute__((device))
#else
#define HEDDLE_OP_TARGET
#endif

namespace heddle::ops {

#define HEDDLE_OP_INSTANCE(symbol, name, type, signature, effects, intrinsic)  \
  template <typename T> using symbol##_signature = signature;                  \
  extern "C" HEDDLE_OP_TARGET symbol##_signature<type> symbol;
#include "Operations.def"

} // namespace heddle::ops

#undef HEDDLE_OP_TARGET

#endif // HEDDLE_ABI_OPERATIONDECLARATIONS_H
