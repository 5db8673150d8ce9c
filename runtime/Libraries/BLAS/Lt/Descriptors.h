//===- Descriptors.h - What cuBLASLt's descriptors hold -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each field has the size of its attribute.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_LIBRARIES_BLAS_LT_DESCRIPTORS_H
#define HEDDLE_RUNTIME_LIBRARIES_BLAS_LT_DESCRIPTORS_H

#include "cublasLt.h"

namespace heddle::blas::lt {

struct Layout {
  cudaDataType Type;
  uint64_t Rows, Columns;
  int64_t Leading;
  cublasLtOrder_t Order = CUBLASLT_ORDER_COL;
  int32_t Batch = 1;
  int64_t BatchStep = 0, PlaneOffset = 0;
};

/// Stands for the type of D.
constexpr int32_t DefaultType = -1;

struct Matmul {
  cublasComputeType_t Compute;
  cudaDataType ScalarType;
  cublasLtPointerMode_t PointerMode = CUBLASLT_POINTER_MODE_HOST;
  cublasOperation_t HowA = CUBLAS_OP_N, HowB = CUBLAS_OP_N, HowC = CUBLAS_OP_N;
  cublasFillMode_t Fill = CUBLAS_FILL_MODE_FULL;
  cublasLtEpilogue_t Epilogue = CUBLASLT_EPILOGUE_DEFAULT;
  void *Bias = nullptr, *Auxiliary = nullptr;
  int32_t BiasType = DefaultType, AuxiliaryType = DefaultType;
  int64_t BiasBatchStep = 0, AuxiliaryLeading = 0, AuxiliaryBatchStep = 0;
  const float *ScaleA = nullptr, *ScaleB = nullptr;
  const float *ScaleC = nullptr, *ScaleD = nullptr;
  const float *AuxiliaryScale = nullptr;
  float *Largest = nullptr, *AuxiliaryLargest = nullptr;
  int64_t AlphaBatchStep = 0;
  int32_t MultiprocessorTarget = 0;
  int8_t SumsFast = 0;
};

/// The one algorithm meets all preferences.
struct Preference {
  uint64_t WorkspaceBytes = 0, Implementations = ~0ull;
  uint32_t SearchMode = CUBLASLT_SEARCH_BEST_FIT;
  uint32_t ReductionSchemes = CUBLASLT_REDUCTION_SCHEME_MASK;
  uint32_t Alignments[4] = {256, 256, 256, 256};
  float Waves = 0;
};

struct Transform {
  cudaDataType ScalarType;
  cublasLtPointerMode_t PointerMode = CUBLASLT_POINTER_MODE_HOST;
  cublasOperation_t HowA = CUBLAS_OP_N, HowB = CUBLAS_OP_N;
};

#define HEDDLE_DEFINE(Contents, Handle)                                        \
  inline Contents &contentsOf(Handle Descriptor) {                             \
    static_assert(sizeof(Contents) <= sizeof(*Descriptor));                    \
    return *reinterpret_cast<Contents *>(Descriptor);                          \
  }
HEDDLE_DEFINE(Layout, cublasLtMatrixLayout_t)
HEDDLE_DEFINE(Matmul, cublasLtMatmulDesc_t)
HEDDLE_DEFINE(Preference, cublasLtMatmulPreference_t)
HEDDLE_DEFINE(Transform, cublasLtMatrixTransformDesc_t)
#undef HEDDLE_DEFINE

} // namespace heddle::blas::lt

#endif // HEDDLE_RUNTIME_LIBRARIES_BLAS_LT_DESCRIPTORS_H
