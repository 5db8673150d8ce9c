//===- cublasXt.h - Matrix products in any memory -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each call copies its matrices to the first of the chosen devices, and returns
// once the result is back.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_CUBLASXT_H
#define HEDDLE_CLANG_HEADERS_CUBLASXT_H

#define CUBLAS_XT_H_

#include "cublas_v2.h"

typedef struct cublasXtContext *cublasXtHandle_t;

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

cublasStatus_t cublasXtCreate(cublasXtHandle_t *__handle);
cublasStatus_t cublasXtDestroy(cublasXtHandle_t __handle);
cublasStatus_t cublasXtDeviceSelect(cublasXtHandle_t __handle, int __count,
                                    int *__devices);
cublasStatus_t cublasXtSetBlockDim(cublasXtHandle_t __handle, int __size);
cublasStatus_t cublasXtGetBlockDim(cublasXtHandle_t __handle, int *__size);

#define __HEDDLE_DEFINE(name, T)                                               \
  cublasStatus_t name(cublasXtHandle_t __handle, cublasOperation_t __transa,   \
                      cublasOperation_t __transb, size_t __m, size_t __n,      \
                      size_t __k, const T *__alpha, const T *__a,              \
                      size_t __lda, const T *__b, size_t __ldb,                \
                      const T *__beta, T *__c, size_t __ldc);
__HEDDLE_DEFINE(cublasXtSgemm, float)
__HEDDLE_DEFINE(cublasXtDgemm, double)
__HEDDLE_DEFINE(cublasXtCgemm, cuComplex)
__HEDDLE_DEFINE(cublasXtZgemm, cuDoubleComplex)
#undef __HEDDLE_DEFINE

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif // HEDDLE_CLANG_HEADERS_CUBLASXT_H
