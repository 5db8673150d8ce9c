//===- Descriptors.cpp - cuBLASLt's handles and descriptors ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Libraries/BLAS/Lt/Descriptors.h"
#include "Libraries/BLAS/Context.h"

#include <cstring>
#include <new>
#include <span>

using namespace heddle::blas;
using namespace heddle::blas::lt;

cublasStatus_t cublasLtCreate(cublasLtHandle_t *Handle) {
  return create(reinterpret_cast<cublasHandle_t *>(Handle));
}

cublasStatus_t cublasLtDestroy(cublasLtHandle_t Handle) {
  return destroy(reinterpret_cast<cublasHandle_t>(Handle));
}

// Each gives the bytes of an attribute, or none if there is no such attribute.
using Field = std::span<std::byte>;
#define FIELD(attribute, member)                                               \
  case CUBLASLT_##attribute:                                                   \
    return std::as_writable_bytes(std::span(&Of.member, 1));

static Field find(Layout &Of, cublasLtMatrixLayoutAttribute_t Attribute) {
  switch (Attribute) {
    FIELD(MATRIX_LAYOUT_TYPE, Type)
    FIELD(MATRIX_LAYOUT_ORDER, Order)
    FIELD(MATRIX_LAYOUT_ROWS, Rows)
    FIELD(MATRIX_LAYOUT_COLS, Columns)
    FIELD(MATRIX_LAYOUT_LD, Leading)
    FIELD(MATRIX_LAYOUT_BATCH_COUNT, Batch)
    FIELD(MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, BatchStep)
    FIELD(MATRIX_LAYOUT_PLANE_OFFSET, PlaneOffset)
  }
  return {};
}

static Field find(Matmul &Of, cublasLtMatmulDescAttributes_t Attribute) {
  switch (Attribute) {
    FIELD(MATMUL_DESC_COMPUTE_TYPE, Compute)
    FIELD(MATMUL_DESC_SCALE_TYPE, ScalarType)
    FIELD(MATMUL_DESC_POINTER_MODE, PointerMode)
    FIELD(MATMUL_DESC_TRANSA, HowA)
    FIELD(MATMUL_DESC_TRANSB, HowB)
    FIELD(MATMUL_DESC_TRANSC, HowC)
    FIELD(MATMUL_DESC_FILL_MODE, Fill)
    FIELD(MATMUL_DESC_EPILOGUE, Epilogue)
    FIELD(MATMUL_DESC_BIAS_POINTER, Bias)
    FIELD(MATMUL_DESC_BIAS_BATCH_STRIDE, BiasBatchStep)
    FIELD(MATMUL_DESC_BIAS_DATA_TYPE, BiasType)
    FIELD(MATMUL_DESC_EPILOGUE_AUX_POINTER, Auxiliary)
    FIELD(MATMUL_DESC_EPILOGUE_AUX_LD, AuxiliaryLeading)
    FIELD(MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE, AuxiliaryBatchStep)
    FIELD(MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE, AuxiliaryType)
    FIELD(MATMUL_DESC_EPILOGUE_AUX_SCALE_POINTER, AuxiliaryScale)
    FIELD(MATMUL_DESC_EPILOGUE_AUX_AMAX_POINTER, AuxiliaryLargest)
    FIELD(MATMUL_DESC_ALPHA_VECTOR_BATCH_STRIDE, AlphaBatchStep)
    FIELD(MATMUL_DESC_SM_COUNT_TARGET, MultiprocessorTarget)
    FIELD(MATMUL_DESC_A_SCALE_POINTER, ScaleA)
    FIELD(MATMUL_DESC_B_SCALE_POINTER, ScaleB)
    FIELD(MATMUL_DESC_C_SCALE_POINTER, ScaleC)
    FIELD(MATMUL_DESC_D_SCALE_POINTER, ScaleD)
    FIELD(MATMUL_DESC_AMAX_D_POINTER, Largest)
    FIELD(MATMUL_DESC_FAST_ACCUM, SumsFast)
  }
  return {};
}

static Field find(Preference &Of,
                  cublasLtMatmulPreferenceAttributes_t Attribute) {
  switch (Attribute) {
    FIELD(MATMUL_PREF_SEARCH_MODE, SearchMode)
    FIELD(MATMUL_PREF_MAX_WORKSPACE_BYTES, WorkspaceBytes)
    FIELD(MATMUL_PREF_REDUCTION_SCHEME_MASK, ReductionSchemes)
    FIELD(MATMUL_PREF_MIN_ALIGNMENT_A_BYTES, Alignments[0])
    FIELD(MATMUL_PREF_MIN_ALIGNMENT_B_BYTES, Alignments[1])
    FIELD(MATMUL_PREF_MIN_ALIGNMENT_C_BYTES, Alignments[2])
    FIELD(MATMUL_PREF_MIN_ALIGNMENT_D_BYTES, Alignments[3])
    FIELD(MATMUL_PREF_MAX_WAVES_COUNT, Waves)
    FIELD(MATMUL_PREF_IMPL_MASK, Implementations)
  }
  return {};
}

static Field find(Transform &Of,
                  cublasLtMatrixTransformDescAttributes_t Attribute) {
  switch (Attribute) {
    FIELD(MATRIX_TRANSFORM_DESC_SCALE_TYPE, ScalarType)
    FIELD(MATRIX_TRANSFORM_DESC_POINTER_MODE, PointerMode)
    FIELD(MATRIX_TRANSFORM_DESC_TRANSA, HowA)
    FIELD(MATRIX_TRANSFORM_DESC_TRANSB, HowB)
  }
  return {};
}
#undef FIELD

static cublasStatus_t set(Field Place, const void *Value, size_t Bytes) {
  if (Place.empty() || !Value || Bytes != Place.size())
    return CUBLAS_STATUS_INVALID_VALUE;
  std::memcpy(Place.data(), Value, Bytes);
  return CUBLAS_STATUS_SUCCESS;
}

/// With no \p Bytes, this asks only for the size.
static cublasStatus_t get(Field Place, void *Value, size_t Bytes,
                          size_t *Written) {
  if (Place.empty() || (Bytes ? !Value || Bytes != Place.size() : !Written))
    return CUBLAS_STATUS_INVALID_VALUE;
  if (Bytes)
    std::memcpy(Value, Place.data(), Bytes);
  if (Written)
    *Written = Place.size();
  return CUBLAS_STATUS_SUCCESS;
}

template <typename Opaque, typename Contents>
static cublasStatus_t initialize(Opaque *Descriptor, const Contents &Value) {
  if (!Descriptor)
    return CUBLAS_STATUS_INVALID_VALUE;
  new (Descriptor) Contents(Value);
  return CUBLAS_STATUS_SUCCESS;
}

template <typename Opaque, typename Contents>
static cublasStatus_t allocate(Opaque **Descriptor, const Contents &Value) {
  return Descriptor ? initialize(*Descriptor = new Opaque, Value)
                    : CUBLAS_STATUS_INVALID_VALUE;
}

#define DEFINE(name, Attribute, value, ...)                                    \
  cublasStatus_t name##Init(name##_t Descriptor __VA_OPT__(, ) __VA_ARGS__) {  \
    return initialize(Descriptor, value);                                      \
  }                                                                            \
  cublasStatus_t name##Create(name##_t *Descriptor __VA_OPT__(, )              \
                                  __VA_ARGS__) {                               \
    return allocate(Descriptor, value);                                        \
  }                                                                            \
  cublasStatus_t name##Destroy(name##_t Descriptor) {                          \
    delete Descriptor;                                                         \
    return CUBLAS_STATUS_SUCCESS;                                              \
  }                                                                            \
  cublasStatus_t name##SetAttribute(name##_t Descriptor, Attribute Which,      \
                                    const void *Value, size_t Bytes) {         \
    return set(Descriptor ? find(contentsOf(Descriptor), Which) : Field(),     \
               Value, Bytes);                                                  \
  }                                                                            \
  cublasStatus_t name##GetAttribute(name##_t Descriptor, Attribute Which,      \
                                    void *Value, size_t Bytes,                 \
                                    size_t *Written) {                         \
    return get(Descriptor ? find(contentsOf(Descriptor), Which) : Field(),     \
               Value, Bytes, Written);                                         \
  }
DEFINE(cublasLtMatrixLayout, cublasLtMatrixLayoutAttribute_t,
       (Layout{Type, Rows, Columns, Leading}), cudaDataType Type, uint64_t Rows,
       uint64_t Columns, int64_t Leading)
DEFINE(cublasLtMatmulDesc, cublasLtMatmulDescAttributes_t,
       (Matmul{Compute, ScalarType}), cublasComputeType_t Compute,
       cudaDataType ScalarType)
DEFINE(cublasLtMatmulPreference, cublasLtMatmulPreferenceAttributes_t,
       Preference())
DEFINE(cublasLtMatrixTransformDesc, cublasLtMatrixTransformDescAttributes_t,
       Transform{ScalarType}, cudaDataType ScalarType)
#undef DEFINE
