//===- cublas_api.h - cuBLAS under the names of its symbols ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Programs include cublas_v2.h, which adds the usual names.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_CUBLAS_API_H
#define HEDDLE_CLANG_HEADERS_CUBLAS_API_H

#define CUBLAS_API_H_

#include "cuComplex.h"
#include "cuda_bf16.h"
#include "driver_types.h"
#include "library_types.h"

#include <stdint.h>

#define CUBLAS_VER_MAJOR 12
#define CUBLAS_VER_MINOR 8
#define CUBLAS_VER_PATCH 4
#define CUBLAS_VER_BUILD 1
#define CUBLAS_VERSION                                                         \
  (CUBLAS_VER_MAJOR * 10000 + CUBLAS_VER_MINOR * 100 + CUBLAS_VER_PATCH)

#ifndef CUBLASAPI
#define CUBLASAPI
#endif
#ifndef CUBLASWINAPI
#define CUBLASWINAPI
#endif

typedef enum {
  CUBLAS_STATUS_SUCCESS,
  CUBLAS_STATUS_NOT_INITIALIZED,
  CUBLAS_STATUS_ALLOC_FAILED = 3,
  CUBLAS_STATUS_INVALID_VALUE = 7,
  CUBLAS_STATUS_ARCH_MISMATCH,
  CUBLAS_STATUS_MAPPING_ERROR = 11,
  CUBLAS_STATUS_EXECUTION_FAILED = 13,
  CUBLAS_STATUS_INTERNAL_ERROR,
  CUBLAS_STATUS_NOT_SUPPORTED,
  CUBLAS_STATUS_LICENSE_ERROR
} cublasStatus_t;

typedef enum {
  CUBLAS_FILL_MODE_LOWER,
  CUBLAS_FILL_MODE_UPPER,
  CUBLAS_FILL_MODE_FULL
} cublasFillMode_t;

typedef enum { CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT } cublasDiagType_t;

typedef enum { CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT } cublasSideMode_t;

typedef enum {
  CUBLAS_OP_N,
  CUBLAS_OP_T,
  CUBLAS_OP_C,
  CUBLAS_OP_HERMITAN = CUBLAS_OP_C,
  CUBLAS_OP_CONJG
} cublasOperation_t;

typedef enum {
  CUBLAS_POINTER_MODE_HOST,
  CUBLAS_POINTER_MODE_DEVICE
} cublasPointerMode_t;

typedef enum {
  CUBLAS_ATOMICS_NOT_ALLOWED,
  CUBLAS_ATOMICS_ALLOWED
} cublasAtomicsMode_t;

// Heddle picks a kernel by the problem, whichever of these is asked for.
typedef enum {
  CUBLAS_GEMM_DEFAULT = -1,
  CUBLAS_GEMM_DFALT = CUBLAS_GEMM_DEFAULT,
  CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99,
  CUBLAS_GEMM_DFALT_TENSOR_OP = CUBLAS_GEMM_DEFAULT_TENSOR_OP,
// clang-format off
#define __HEDDLE_DEFINE(n) CUBLAS_GEMM_ALGO##n = n, CUBLAS_GEMM_ALGO##n##_TENSOR_OP = 100 + n,
  __HEDDLE_DEFINE(0) __HEDDLE_DEFINE(1) __HEDDLE_DEFINE(2) __HEDDLE_DEFINE(3)
  __HEDDLE_DEFINE(4) __HEDDLE_DEFINE(5) __HEDDLE_DEFINE(6) __HEDDLE_DEFINE(7)
  __HEDDLE_DEFINE(8) __HEDDLE_DEFINE(9) __HEDDLE_DEFINE(10) __HEDDLE_DEFINE(11)
  __HEDDLE_DEFINE(12) __HEDDLE_DEFINE(13) __HEDDLE_DEFINE(14) __HEDDLE_DEFINE(15)
#undef __HEDDLE_DEFINE
  CUBLAS_GEMM_ALGO16 = 16, CUBLAS_GEMM_ALGO17, CUBLAS_GEMM_ALGO18, CUBLAS_GEMM_ALGO19,
  CUBLAS_GEMM_ALGO20, CUBLAS_GEMM_ALGO21, CUBLAS_GEMM_ALGO22, CUBLAS_GEMM_ALGO23
  // clang-format on
} cublasGemmAlgo_t;

typedef enum {
  CUBLAS_DEFAULT_MATH,
  CUBLAS_TENSOR_OP_MATH,
  CUBLAS_PEDANTIC_MATH,
  CUBLAS_TF32_TENSOR_OP_MATH,
  // A flag, which goes with any of the above.
  CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 16
} cublasMath_t;

typedef enum {
  CUBLAS_COMPUTE_16F = 64,
  CUBLAS_COMPUTE_16F_PEDANTIC,
  CUBLAS_COMPUTE_32F = 68,
  CUBLAS_COMPUTE_32F_PEDANTIC,
  CUBLAS_COMPUTE_64F,
  CUBLAS_COMPUTE_64F_PEDANTIC,
  CUBLAS_COMPUTE_32I,
  CUBLAS_COMPUTE_32I_PEDANTIC,
  CUBLAS_COMPUTE_32F_FAST_16F,
  CUBLAS_COMPUTE_32F_FAST_16BF,
  CUBLAS_COMPUTE_32F_FAST_TF32 = 77
} cublasComputeType_t;

typedef cudaDataType cublasDataType_t;
typedef struct cublasContext *cublasHandle_t;

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

const char *cublasGetStatusName(cublasStatus_t __status);
const char *cublasGetStatusString(cublasStatus_t __status);
size_t cublasGetCudartVersion(void);

#define __HEDDLE_ROUTINE(symbol, family, ...)                                  \
  cublasStatus_t symbol(__VA_ARGS__);
#include "heddle/blas/routines.def"

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#ifdef __cplusplus
/// Before CUDA 11, a data type said how to compute.
inline cublasStatus_t cublasMigrateComputeType(cublasHandle_t,
                                               cudaDataType_t __old,
                                               cublasComputeType_t *__new) {
  if (__old == CUDA_R_16F)
    *__new = CUBLAS_COMPUTE_16F;
  else if (__old == CUDA_R_32F || __old == CUDA_C_32F)
    *__new = CUBLAS_COMPUTE_32F;
  else if (__old == CUDA_R_64F || __old == CUDA_C_64F)
    *__new = CUBLAS_COMPUTE_64F;
  else if (__old == CUDA_R_32I)
    *__new = CUBLAS_COMPUTE_32I;
  else
    return CUBLAS_STATUS_NOT_SUPPORTED;
  return CUBLAS_STATUS_SUCCESS;
}

// clang-format off
#define __HEDDLE_LIST(...) __VA_ARGS__
#define __HEDDLE_DEFINE(name, parameters, arguments)                           \
  inline cublasStatus_t name(                                                  \
      cublasHandle_t __handle, cublasOperation_t __transa,                     \
      cublasOperation_t __transb, int __m, int __n, int __k,                   \
      const void *__alpha, __HEDDLE_LIST parameters, cudaDataType __old,       \
      cublasGemmAlgo_t __algorithm) {                                          \
    cublasComputeType_t __new = CUBLAS_COMPUTE_32F;                            \
    if (cublasStatus_t __status = cublasMigrateComputeType(__handle, __old, &__new)) \
      return __status;                                                         \
    return name(__handle, __transa, __transb, __m, __n, __k, __alpha,          \
                __HEDDLE_LIST arguments, __new, __algorithm);                  \
  }
__HEDDLE_DEFINE(cublasGemmEx,
    (const void *__a, cudaDataType __atype, int __lda,
     const void *__b, cudaDataType __btype, int __ldb, const void *__beta,
     void *__c, cudaDataType __ctype, int __ldc),
    (__a, __atype, __lda, __b, __btype, __ldb, __beta, __c, __ctype, __ldc))
__HEDDLE_DEFINE(cublasGemmBatchedEx,
    (const void *const *__a, cudaDataType __atype, int __lda,
     const void *const *__b, cudaDataType __btype, int __ldb, const void *__beta,
     void *const *__c, cudaDataType __ctype, int __ldc, int __count),
    (__a, __atype, __lda, __b, __btype, __ldb, __beta, __c, __ctype, __ldc, __count))
__HEDDLE_DEFINE(cublasGemmStridedBatchedEx,
    (const void *__a, cudaDataType __atype, int __lda, long long __stridea,
     const void *__b, cudaDataType __btype, int __ldb, long long __strideb, const void *__beta,
     void *__c, cudaDataType __ctype, int __ldc, long long __stridec, int __count),
    (__a, __atype, __lda, __stridea, __b, __btype, __ldb, __strideb, __beta,
     __c, __ctype, __ldc, __stridec, __count))
#undef __HEDDLE_DEFINE
#undef __HEDDLE_LIST
// clang-format on
#endif

#endif // HEDDLE_CLANG_HEADERS_CUBLAS_API_H
