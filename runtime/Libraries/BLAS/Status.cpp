//===- Status.cpp - Texts and versions ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "cublasLt.h"
#include "cuda_runtime_api.h"

namespace {
struct Texts {
  const char *Name, *Description;
};
} // namespace

static Texts textsOf(cublasStatus_t Status) {
#define CASE(name, description)                                                \
  case CUBLAS_STATUS_##name:                                                   \
    return {"CUBLAS_STATUS_" #name, description};
  switch (Status) {
    CASE(SUCCESS, "success")
    CASE(NOT_INITIALIZED, "there is no handle, or no device to make one for")
    CASE(ALLOC_FAILED, "the device is out of memory")
    CASE(INVALID_VALUE, "an argument is invalid")
    CASE(ARCH_MISMATCH, "the device lacks a feature that the routine needs")
    CASE(MAPPING_ERROR, "a copy to or from the device failed")
    CASE(EXECUTION_FAILED, "the work could not be run on the device")
    CASE(INTERNAL_ERROR, "the library failed")
    CASE(NOT_SUPPORTED, "these types or options are not supported")
    CASE(LICENSE_ERROR, "a licence is missing")
  }
#undef CASE
  return {"<unknown>", "not a status of cuBLAS"};
}

const char *cublasGetStatusName(cublasStatus_t Status) {
  return textsOf(Status).Name;
}
const char *cublasGetStatusString(cublasStatus_t Status) {
  return textsOf(Status).Description;
}
size_t cublasGetCudartVersion() { return CUDART_VERSION; }

const char *cublasLtGetStatusName(cublasStatus_t Status) {
  return cublasGetStatusName(Status);
}
const char *cublasLtGetStatusString(cublasStatus_t Status) {
  return cublasGetStatusString(Status);
}
size_t cublasLtGetCudartVersion() { return CUDART_VERSION; }
size_t cublasLtGetVersion() { return CUBLAS_VERSION; }
cublasStatus_t cublasLtGetProperty(libraryPropertyType Property, int *Value) {
  return cublasGetProperty(Property, Value);
}
