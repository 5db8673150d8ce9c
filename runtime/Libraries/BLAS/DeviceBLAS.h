//===- DeviceBLAS.h - The seam for a device's own BLAS --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_LIBRARIES_BLAS_DEVICEBLAS_H
#define HEDDLE_RUNTIME_LIBRARIES_BLAS_DEVICEBLAS_H

#include "Libraries/BLAS/Problems.h"
#include "driver_types.h"

namespace heddle::blas {

/// A library that is tuned for one kind of device. It gets only what any BLAS
/// can do: matrices of one of the four types, dense but for the triangle of a
/// system, for which isColumnMajor() holds of them or of their transposes. The
/// work must take its place in the stream, also while that is captured.
class DeviceBLAS {
public:
  /// Whether it should have \p Batch problems of about M * N * K steps.
  virtual bool wants(Index M, Index N, Index K, Index Batch) const = 0;

  /// C is D, and there is no epilogue.
  virtual cudaError_t multiply(const Update &U, cudaStream_t Stream) = 0;
  virtual cudaError_t solve(const Substitution &S, cudaStream_t Stream) = 0;

protected:
  ~DeviceBLAS() = default;
};

/// Whether a DeviceBLAS can take \p A, if its type is right.
inline bool fitsBLAS(const Matrix &A, Index Rows, Index Columns) {
  auto Fits = [](const Matrix &A, Index Rows, Index Columns) {
    return A.isColumnMajor(Rows, Columns) &&
           (Columns == 1 ||
            (A.ColumnStep >= Rows && A.ColumnStep <= INT32_MAX));
  };
  return Fits(A, Rows, Columns) || Fits(A.transposed(), Columns, Rows);
}

/// For the CPU device, which has \p Cores. Null if it is not installed.
DeviceBLAS *findOpenBLAS(int Cores);

} // namespace heddle::blas

#endif // HEDDLE_RUNTIME_LIBRARIES_BLAS_DEVICEBLAS_H
