//===- Precision.h - The types that go together in a product --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_LIBRARIES_BLAS_PRECISION_H
#define HEDDLE_RUNTIME_LIBRARIES_BLAS_PRECISION_H

#include "Libraries/BLAS/Matrix.h"
#include "cublas_api.h"

#include <optional>

namespace heddle::blas {

/// The type of alpha and beta in a product of matrices of type \p Input into
/// one of type \p Output, if cuBLAS has such a product. Kernels compute in that
/// type, widened: the modes that allow less precision get it all the same.
inline std::optional<cudaDataType> scalarType(cublasComputeType_t Compute,
                                              cudaDataType Input,
                                              cudaDataType Output) {
  auto If = [](bool Holds, cudaDataType Type) {
    return Holds ? std::optional(Type) : std::nullopt;
  };
  switch (Compute) {
  case CUBLAS_COMPUTE_16F:
  case CUBLAS_COMPUTE_16F_PEDANTIC:
    return If(Input == CUDA_R_16F && Output == Input, Output);
  case CUBLAS_COMPUTE_32I:
  case CUBLAS_COMPUTE_32I_PEDANTIC:
    return If(Input == CUDA_R_8I && Output == CUDA_R_32I, Output);
  case CUBLAS_COMPUTE_64F:
  case CUBLAS_COMPUTE_64F_PEDANTIC:
    return If(realPart(Input) == CUDA_R_64F && Output == Input, Output);
  case CUBLAS_COMPUTE_32F:
  case CUBLAS_COMPUTE_32F_PEDANTIC:
  case CUBLAS_COMPUTE_32F_FAST_16F:
  case CUBLAS_COMPUTE_32F_FAST_16BF:
  case CUBLAS_COMPUTE_32F_FAST_TF32:
    return If(realPart(widened(Input)) == CUDA_R_32F && !isFP8(Input) &&
                  (Output == widened(Input) ||
                   (Output == Input &&
                    (Input == CUDA_R_16F || Input == CUDA_R_16BF))),
              widened(Input));
  }
  return std::nullopt;
}

} // namespace heddle::blas

#endif // HEDDLE_RUNTIME_LIBRARIES_BLAS_PRECISION_H
