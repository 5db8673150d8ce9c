//===- Call.h - One call of a routine -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A routine first turns its arguments into views, which checks them, and then
// starts its work. The first failure is kept and stops all later work, so no
// step has to look at the outcome of the one before.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_LIBRARIES_BLAS_CALL_H
#define HEDDLE_RUNTIME_LIBRARIES_BLAS_CALL_H

#include "Libraries/BLAS/Context.h"
#include "Libraries/BLAS/Matrix.h"

#include <type_traits>
#include <vector>

namespace heddle::blas {

/// A pointer among a routine's arguments, with the type of its elements.
struct Operand {
  void *Data;
  cudaDataType Type;
  bool IsArray = false;
  Index BatchStep = 0;

  Operand(const void *Data, cudaDataType Type)
      : Data(const_cast<void *>(Data)), Type(Type) {}
  Operand(const void *const *Array, cudaDataType Type)
      : Operand(static_cast<const void *>(Array), Type) {
    IsArray = true;
  }
  template <typename T> Operand(const T *Data) : Operand(Data, TypeOf<T>) {}
  template <typename T>
  Operand(T *const *Array)
      : Operand(reinterpret_cast<const void *const *>(Array),
                TypeOf<std::remove_const_t<T>>) {}

  Operand strided(Index Step) const {
    Operand Result = *this;
    Result.BatchStep = Step;
    return Result;
  }

  Matrix view(Index RowStep, Index ColumnStep) const {
    return {.Data = Data,
            .RowStep = RowStep,
            .ColumnStep = ColumnStep,
            .BatchStep = BatchStep,
            .Type = Type,
            .IsArray = IsArray};
  }

  /// A column. A negative increment starts at the end.
  Matrix vector(Index Length, Index Increment) const {
    Matrix Result = view(Increment, 0);
    Result.Start = Increment < 0 ? (1 - Length) * Increment : 0;
    return Result;
  }
};

class Call {
public:
  explicit Call(cublasContext &Handle)
      : Handle(Handle), Stream(Handle.Stream),
        ScalarsAreOnDevice(Handle.PointerMode == CUBLAS_POINTER_MODE_DEVICE),
        Workspace(Handle.Workspace), WorkspaceBytes(Handle.WorkspaceBytes) {}
  Call(const Call &) = delete;

  /// Gives back the scratch memory, once the stream is done with it.
  cublasStatus_t finish();

  //--- Failures. Each of these returns whether all is still well.

  bool ok() const { return Status == CUBLAS_STATUS_SUCCESS; }
  bool require(bool Holds, cublasStatus_t Else = CUBLAS_STATUS_INVALID_VALUE) {
    if (ok() && !Holds)
      Status = Else;
    return ok();
  }
  bool supports(bool Holds) {
    return require(Holds, CUBLAS_STATUS_NOT_SUPPORTED);
  }
  bool check(cudaError_t Outcome);

  //--- Arguments

  Scalar scalar(Operand Number, Index Offset = 0);

  /// \p Rows and \p Columns are those of the result, after \p How.
  Matrix matrix(Operand A, Index Rows, Index Columns, Index Leading,
                cublasOperation_t How = CUBLAS_OP_N);
  Matrix apply(cublasOperation_t How, const Matrix &A);
  /// The increment is not 0.
  Matrix vector(Operand X, Index Length, Index Increment);
  Matrix band(Operand A, Index Below, Index Above, Index Leading);

  // One side of a square matrix, in each kind of storage.
  Matrix triangle(Operand A, cublasFillMode_t Side, Index N, Index Leading);
  Matrix triangleBand(Operand A, cublasFillMode_t Side, Index Diagonals,
                      Index Leading);
  Matrix packedTriangle(Operand A, cublasFillMode_t Side, Index N);

  /// The same as a factor of the triangular routines.
  Matrix triangular(Matrix Triangle, cublasOperation_t How,
                    cublasDiagType_t Diagonal);
  bool isLeft(cublasSideMode_t Side);

  //--- Scratch memory, for work in the call's stream

  void *allocate(size_t Bytes);
  Matrix temporary(cudaDataType Type, Index Rows, Index Columns,
                   Index Batch = 1);

  cublasContext &Handle;
  cudaStream_t Stream;
  bool ScalarsAreOnDevice;
  /// What is left of it.
  void *Workspace;
  size_t WorkspaceBytes;

private:
  bool isLower(cublasFillMode_t Side);

  cublasStatus_t Status = CUBLAS_STATUS_SUCCESS;
  std::vector<void *> Allocations;
};

inline Matrix mirrored(Matrix Triangle, Mirror Kind) {
  Triangle.Opposite = Kind;
  return Triangle;
}

/// The transpose that a matrix of this kind equals.
inline Matrix flipped(const Matrix &A, Mirror Kind) {
  return A.transposed().conjugated(Kind == Mirror::Hermitian);
}

} // namespace heddle::blas

#endif // HEDDLE_RUNTIME_LIBRARIES_BLAS_CALL_H
