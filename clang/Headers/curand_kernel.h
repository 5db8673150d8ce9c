//===- curand_kernel.h - cuRAND's device API ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Its functions work on the host as well.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_CURAND_KERNEL_H
#define HEDDLE_CLANG_HEADERS_CURAND_KERNEL_H

#define CURAND_KERNEL_H_

#include "curand.h"
#include "heddle/random/discrete.h"
#include "heddle/random/distributions.h"

#define __HEDDLE_LACKS(name, generator)                                        \
  struct name;                                                                 \
  typedef struct name name##_t __attribute__((                                 \
      unavailable("Heddle's cuRAND has no " generator " generator")));
__HEDDLE_LACKS(curandStateMtgp32, "MTGP32")
__HEDDLE_LACKS(curandStateScrambledSobol32, "scrambled Sobol")
__HEDDLE_LACKS(curandStateScrambledSobol64, "scrambled Sobol")
#undef __HEDDLE_LACKS

#endif // HEDDLE_CLANG_HEADERS_CURAND_KERNEL_H
