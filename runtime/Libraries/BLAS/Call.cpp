//===- Call.cpp - One call of a routine -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Libraries/BLAS/Call.h"
#include "cuda_runtime_api.h"

#include <algorithm>
#include <cstring>
#include <memory>

using namespace heddle::blas;

cublasStatus_t Call::finish() {
  for (void *Memory : Allocations)
    check(cudaFreeAsync(Memory, Stream));
  return Status;
}

bool Call::check(cudaError_t Outcome) {
  return require(Outcome != cudaErrorMemoryAllocation,
                 CUBLAS_STATUS_ALLOC_FAILED) &&
         supports(Outcome != cudaErrorNotSupported) &&
         require(Outcome == cudaSuccess, CUBLAS_STATUS_EXECUTION_FAILED);
}

//===----------------------------------------------------------------------===//
// Arguments
//===----------------------------------------------------------------------===//

Scalar Scalar::read(const void *Address, cudaDataType Type) {
  auto As = [&]<typename T>(T Value) {
    std::memcpy(static_cast<void *>(&Value), Address, sizeof(T));
    return Value;
  };
  switch (Type) {
  case CUDA_R_16F:
    return __half2float(As(F16()));
  case CUDA_R_16BF:
    return __bfloat162float(As(BF16()));
  case CUDA_R_32F:
    return As(F32());
  case CUDA_R_64F:
    return As(F64());
  case CUDA_C_32F:
    return {As(C32()).Re, As(C32()).Im};
  case CUDA_C_64F:
    return {As(C64()).Re, As(C64()).Im};
  default:
    return As(I32());
  }
}

Scalar Call::scalar(Operand Number, Index Offset) {
  Scalar Result;
  if (!require(Number.Data))
    return Result;
  const void *Address =
      static_cast<char *>(Number.Data) + Offset * sizeOf(Number.Type);
  if (!ScalarsAreOnDevice)
    return Scalar::read(Address, Number.Type);
  Result.Pointer = Address;
  Result.Type = Number.Type;
  return Result;
}

Matrix Call::matrix(Operand A, Index Rows, Index Columns, Index Leading,
                    cublasOperation_t How) {
  require(Rows >= 0 && Columns >= 0 &&
          Leading >= std::max<Index>(How == CUBLAS_OP_N ? Rows : Columns, 1));
  return apply(How, A.view(1, Leading));
}

Matrix Call::apply(cublasOperation_t How, const Matrix &A) {
  require(How == CUBLAS_OP_N || How == CUBLAS_OP_T || How == CUBLAS_OP_C);
  return How == CUBLAS_OP_N ? A : A.transposed().conjugated(How == CUBLAS_OP_C);
}

Matrix Call::vector(Operand X, Index Length, Index Increment) {
  require(Length >= 0 && Increment != 0);
  return X.vector(Length, Increment);
}

/// Each column is shifted so that the main diagonal lies in row \p Above.
Matrix Call::band(Operand A, Index Below, Index Above, Index Leading) {
  if (!require(Below >= 0 && Above >= 0 && Leading > Below &&
               Leading - Below > Above))
    return {};
  Matrix Result = A.view(1, Leading - 1);
  Result.Start = Above;
  Result.Below = Below;
  Result.Above = Above;
  return Result;
}

bool Call::isLower(cublasFillMode_t Side) {
  require(Side == CUBLAS_FILL_MODE_LOWER || Side == CUBLAS_FILL_MODE_UPPER);
  return Side == CUBLAS_FILL_MODE_LOWER;
}

bool Call::isLeft(cublasSideMode_t Side) {
  require(Side == CUBLAS_SIDE_LEFT || Side == CUBLAS_SIDE_RIGHT);
  return Side == CUBLAS_SIDE_LEFT;
}

Matrix Call::triangle(Operand A, cublasFillMode_t Side, Index N,
                      Index Leading) {
  Matrix Result = matrix(A, N, N, Leading);
  (isLower(Side) ? Result.Above : Result.Below) = 0;
  return Result;
}

Matrix Call::triangleBand(Operand A, cublasFillMode_t Side, Index Diagonals,
                          Index Leading) {
  return isLower(Side) ? band(A, Diagonals, 0, Leading)
                       : band(A, 0, Diagonals, Leading);
}

Matrix Call::packedTriangle(Operand A, cublasFillMode_t Side, Index N) {
  Matrix Result = triangle(A, Side, N, std::max<Index>(N, 1));
  Result.ColumnStep = isLower(Side) ? N : 0;
  Result.ColumnTaper = isLower(Side) ? -1 : 1;
  return Result;
}

Matrix Call::triangular(Matrix Triangle, cublasOperation_t How,
                        cublasDiagType_t Diagonal) {
  require(Diagonal == CUBLAS_DIAG_UNIT || Diagonal == CUBLAS_DIAG_NON_UNIT);
  Triangle.HasUnitDiagonal = Diagonal == CUBLAS_DIAG_UNIT;
  return apply(How, Triangle);
}

//===----------------------------------------------------------------------===//
// Scratch memory
//===----------------------------------------------------------------------===//

void *Call::allocate(size_t Bytes) {
  constexpr size_t Alignment = 256;
  if (!ok() || !Bytes)
    return nullptr;
  // The workspace comes first: with it, a captured call allocates nothing.
  if (void *Memory = std::align(Alignment, Bytes, Workspace, WorkspaceBytes)) {
    Workspace = static_cast<char *>(Memory) + Bytes;
    WorkspaceBytes -= Bytes;
    return Memory;
  }
  void *Memory = nullptr;
  int Device = 0;
  // Programs use one handle of cuBLASLt with several devices.
  if (check(cudaGetDevice(&Device)) &&
      check(Device == Handle.Device
                ? cudaMallocFromPoolAsync(&Memory, Bytes, Handle.Pool, Stream)
                : cudaMallocAsync(&Memory, Bytes, Stream)))
    Allocations.push_back(Memory);
  return Memory;
}

Matrix Call::temporary(cudaDataType Type, Index Rows, Index Columns,
                       Index Batch) {
  if (!require(double(Rows) * Columns * Batch * sizeOf(Type) < 0x1p62,
               CUBLAS_STATUS_ALLOC_FAILED))
    return {};
  return Operand(allocate(Rows * Columns * Batch * sizeOf(Type)), Type)
      .strided(Batch > 1 ? Rows * Columns : 0)
      .view(1, Rows);
}
