//===- cublasLt.h - Matrix products described by descriptors --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_CUBLASLT_H
#define HEDDLE_CLANG_HEADERS_CUBLASLT_H

#include "cublas_api.h"

#include <stdio.h>

/// A cublasHandle_t may be cast to this.
typedef struct cublasLtContext *cublasLtHandle_t;

typedef struct {
  uint64_t data[8];
} cublasLtMatrixLayoutOpaque_t, *cublasLtMatrixLayout_t;
typedef struct {
  uint64_t data[32];
} cublasLtMatmulDescOpaque_t, *cublasLtMatmulDesc_t;
typedef struct {
  uint64_t data[8];
} cublasLtMatmulPreferenceOpaque_t, *cublasLtMatmulPreference_t;
typedef struct {
  uint64_t data[8];
} cublasLtMatrixTransformDescOpaque_t, *cublasLtMatrixTransformDesc_t;
typedef struct {
  uint64_t data[8];
} cublasLtMatmulAlgo_t;

typedef struct {
  cublasLtMatmulAlgo_t algo;
  size_t workspaceSize;
  cublasStatus_t state;
  float wavesCount;
  int reserved[4];
} cublasLtMatmulHeuristicResult_t;

typedef enum {
  CUBLASLT_POINTER_MODE_HOST,
  CUBLASLT_POINTER_MODE_DEVICE,
  CUBLASLT_POINTER_MODE_DEVICE_VECTOR,
  CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_ZERO,
  CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST
} cublasLtPointerMode_t;

typedef enum {
  CUBLASLT_ORDER_COL,
  CUBLASLT_ORDER_ROW,
  CUBLASLT_ORDER_COL32,
  CUBLASLT_ORDER_COL4_4R2_8C,
  CUBLASLT_ORDER_COL32_2R_4R4
} cublasLtOrder_t;

// The bits are: 2 ReLU, 4 bias, 8 ReLU's derivative, 16 the bias's gradient,
// 32 GELU, 64 GELU's derivative and 128 an auxiliary matrix.
typedef enum {
  CUBLASLT_EPILOGUE_DEFAULT = 1,
  CUBLASLT_EPILOGUE_RELU = 2,
  CUBLASLT_EPILOGUE_BIAS = 4,
  CUBLASLT_EPILOGUE_RELU_BIAS = 6,
  CUBLASLT_EPILOGUE_GELU = 32,
  CUBLASLT_EPILOGUE_GELU_BIAS = 36,
  CUBLASLT_EPILOGUE_RELU_AUX = 130,
  CUBLASLT_EPILOGUE_RELU_AUX_BIAS = 134,
  CUBLASLT_EPILOGUE_DRELU = 136,
  CUBLASLT_EPILOGUE_DRELU_BGRAD = 152,
  CUBLASLT_EPILOGUE_GELU_AUX = 160,
  CUBLASLT_EPILOGUE_GELU_AUX_BIAS = 164,
  CUBLASLT_EPILOGUE_DGELU = 192,
  CUBLASLT_EPILOGUE_DGELU_BGRAD = 208,
  CUBLASLT_EPILOGUE_BGRADA = 256,
  CUBLASLT_EPILOGUE_BGRADB = 512
} cublasLtEpilogue_t;

typedef enum {
  CUBLASLT_REDUCTION_SCHEME_NONE,
  CUBLASLT_REDUCTION_SCHEME_INPLACE,
  CUBLASLT_REDUCTION_SCHEME_COMPUTE_TYPE,
  CUBLASLT_REDUCTION_SCHEME_OUTPUT_TYPE = 4,
  CUBLASLT_REDUCTION_SCHEME_MASK = 7
} cublasLtReductionScheme_t;

typedef enum {
  CUBLASLT_SEARCH_BEST_FIT,
  CUBLASLT_SEARCH_LIMITED_BY_ALGO_ID
} cublasLtMatmulSearch_t;

typedef enum {
  CUBLASLT_MATRIX_LAYOUT_TYPE,
  CUBLASLT_MATRIX_LAYOUT_ORDER,
  CUBLASLT_MATRIX_LAYOUT_ROWS,
  CUBLASLT_MATRIX_LAYOUT_COLS,
  CUBLASLT_MATRIX_LAYOUT_LD,
  CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT,
  CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET,
  CUBLASLT_MATRIX_LAYOUT_PLANE_OFFSET
} cublasLtMatrixLayoutAttribute_t;

typedef enum {
  CUBLASLT_MATMUL_DESC_COMPUTE_TYPE,
  CUBLASLT_MATMUL_DESC_SCALE_TYPE,
  CUBLASLT_MATMUL_DESC_POINTER_MODE,
  CUBLASLT_MATMUL_DESC_TRANSA,
  CUBLASLT_MATMUL_DESC_TRANSB,
  CUBLASLT_MATMUL_DESC_TRANSC,
  CUBLASLT_MATMUL_DESC_FILL_MODE,
  CUBLASLT_MATMUL_DESC_EPILOGUE,
  CUBLASLT_MATMUL_DESC_BIAS_POINTER,
  CUBLASLT_MATMUL_DESC_BIAS_BATCH_STRIDE = 10,
  CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER,
  CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD,
  CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE,
  CUBLASLT_MATMUL_DESC_ALPHA_VECTOR_BATCH_STRIDE,
  CUBLASLT_MATMUL_DESC_SM_COUNT_TARGET,
  CUBLASLT_MATMUL_DESC_A_SCALE_POINTER = 17,
  CUBLASLT_MATMUL_DESC_B_SCALE_POINTER,
  CUBLASLT_MATMUL_DESC_C_SCALE_POINTER,
  CUBLASLT_MATMUL_DESC_D_SCALE_POINTER,
  CUBLASLT_MATMUL_DESC_AMAX_D_POINTER,
  CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE,
  CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_SCALE_POINTER,
  CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_AMAX_POINTER,
  CUBLASLT_MATMUL_DESC_FAST_ACCUM,
  CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE
} cublasLtMatmulDescAttributes_t;

typedef enum {
  CUBLASLT_MATMUL_PREF_SEARCH_MODE,
  CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES,
  CUBLASLT_MATMUL_PREF_REDUCTION_SCHEME_MASK = 3,
  CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES = 5,
  CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES,
  CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES,
  CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES,
  CUBLASLT_MATMUL_PREF_MAX_WAVES_COUNT,
  CUBLASLT_MATMUL_PREF_IMPL_MASK = 12
} cublasLtMatmulPreferenceAttributes_t;

typedef enum {
  CUBLASLT_MATRIX_TRANSFORM_DESC_SCALE_TYPE,
  CUBLASLT_MATRIX_TRANSFORM_DESC_POINTER_MODE,
  CUBLASLT_MATRIX_TRANSFORM_DESC_TRANSA,
  CUBLASLT_MATRIX_TRANSFORM_DESC_TRANSB
} cublasLtMatrixTransformDescAttributes_t;

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

const char *cublasLtGetStatusName(cublasStatus_t __status);
const char *cublasLtGetStatusString(cublasStatus_t __status);
size_t cublasLtGetVersion(void);
size_t cublasLtGetCudartVersion(void);
cublasStatus_t cublasLtGetProperty(libraryPropertyType __property,
                                   int *__value);
cublasStatus_t cublasLtCreate(cublasLtHandle_t *__handle);
cublasStatus_t cublasLtDestroy(cublasLtHandle_t __handle);

// Init fills in a descriptor in the caller's memory, and Create a new one.
#define __HEDDLE_DEFINE(name, Attribute, ...)                                  \
  cublasStatus_t name##Init(name##_t __VA_ARGS__);                             \
  cublasStatus_t name##Create(name##_t *__VA_ARGS__);                          \
  cublasStatus_t name##Destroy(name##_t __descriptor);                         \
  cublasStatus_t name##SetAttribute(name##_t __descriptor, Attribute __which,  \
                                    const void *__value, size_t __bytes);      \
  cublasStatus_t name##GetAttribute(name##_t __descriptor, Attribute __which,  \
                                    void *__value, size_t __bytes,             \
                                    size_t *__written);
__HEDDLE_DEFINE(cublasLtMatrixLayout, cublasLtMatrixLayoutAttribute_t, __layout,
                cudaDataType __type, uint64_t __rows, uint64_t __columns,
                int64_t __leading)
__HEDDLE_DEFINE(cublasLtMatmulDesc, cublasLtMatmulDescAttributes_t, __operation,
                cublasComputeType_t __compute, cudaDataType __scale_type)
__HEDDLE_DEFINE(cublasLtMatmulPreference, cublasLtMatmulPreferenceAttributes_t,
                __preference)
__HEDDLE_DEFINE(cublasLtMatrixTransformDesc,
                cublasLtMatrixTransformDescAttributes_t, __operation,
                cudaDataType __scale_type)
#undef __HEDDLE_DEFINE

/// D = epilogue(alpha * A * B + beta * C).
cublasStatus_t cublasLtMatmul(
    cublasLtHandle_t __handle, cublasLtMatmulDesc_t __operation,
    const void *__alpha, const void *__a, cublasLtMatrixLayout_t __a_layout,
    const void *__b, cublasLtMatrixLayout_t __b_layout, const void *__beta,
    const void *__c, cublasLtMatrixLayout_t __c_layout, void *__d,
    cublasLtMatrixLayout_t __d_layout, const cublasLtMatmulAlgo_t *__algorithm,
    void *__workspace, size_t __workspace_bytes, cudaStream_t __stream);

/// There is one algorithm, which needs no workspace.
cublasStatus_t cublasLtMatmulAlgoGetHeuristic(
    cublasLtHandle_t __handle, cublasLtMatmulDesc_t __operation,
    cublasLtMatrixLayout_t __a_layout, cublasLtMatrixLayout_t __b_layout,
    cublasLtMatrixLayout_t __c_layout, cublasLtMatrixLayout_t __d_layout,
    cublasLtMatmulPreference_t __preference, int __wanted,
    cublasLtMatmulHeuristicResult_t *__results, int *__count);
cublasStatus_t cublasLtMatmulAlgoCheck(
    cublasLtHandle_t __handle, cublasLtMatmulDesc_t __operation,
    cublasLtMatrixLayout_t __a_layout, cublasLtMatrixLayout_t __b_layout,
    cublasLtMatrixLayout_t __c_layout, cublasLtMatrixLayout_t __d_layout,
    const cublasLtMatmulAlgo_t *__algorithm,
    cublasLtMatmulHeuristicResult_t *__result);

/// C = alpha * A + beta * B, between any layouts and types.
cublasStatus_t cublasLtMatrixTransform(
    cublasLtHandle_t __handle, cublasLtMatrixTransformDesc_t __operation,
    const void *__alpha, const void *__a, cublasLtMatrixLayout_t __a_layout,
    const void *__beta, const void *__b, cublasLtMatrixLayout_t __b_layout,
    void *__c, cublasLtMatrixLayout_t __c_layout, cudaStream_t __stream);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif // HEDDLE_CLANG_HEADERS_CUBLASLT_H
