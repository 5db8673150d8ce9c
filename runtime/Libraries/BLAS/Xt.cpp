//===- Xt.cpp - cuBLASXt's products, on one device ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Libraries/BLAS/Routines/Helpers.h"
#include "Libraries/BLAS/Routines/Level3.h"
#include "cublasXt.h"

using namespace heddle::blas;

struct cublasXtContext {
  /// Null until a device is chosen.
  cublasHandle_t Handle = nullptr;
  int BlockSize = 1024;
};

/// Runs \p Work with \p Device as the current one.
template <typename Function>
static cublasStatus_t onDevice(int Device, Function Work) {
  int Previous;
  if (cudaGetDevice(&Previous) || cudaSetDevice(Device))
    return CUBLAS_STATUS_INVALID_VALUE;
  cublasStatus_t Status = Work();
  cudaSetDevice(Previous);
  return Status;
}

cublasStatus_t cublasXtCreate(cublasXtHandle_t *Xt) {
  if (!Xt)
    return CUBLAS_STATUS_INVALID_VALUE;
  *Xt = new cublasXtContext;
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasXtDestroy(cublasXtHandle_t Xt) {
  if (!Xt)
    return CUBLAS_STATUS_NOT_INITIALIZED;
  if (Xt->Handle)
    destroy(Xt->Handle);
  delete Xt;
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasXtDeviceSelect(cublasXtHandle_t Xt, int Count,
                                    int *Devices) {
  if (!Xt)
    return CUBLAS_STATUS_NOT_INITIALIZED;
  if (Count < 1 || !Devices)
    return CUBLAS_STATUS_INVALID_VALUE;
  if (Xt->Handle)
    destroy(std::exchange(Xt->Handle, nullptr));
  return onDevice(Devices[0], [&] { return create(&Xt->Handle); });
}

cublasStatus_t cublasXtSetBlockDim(cublasXtHandle_t Xt, int Size) {
  if (!Xt)
    return CUBLAS_STATUS_NOT_INITIALIZED;
  if (Size < 1)
    return CUBLAS_STATUS_INVALID_VALUE;
  Xt->BlockSize = Size;
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasXtGetBlockDim(cublasXtHandle_t Xt, int *Size) {
  if (!Xt)
    return CUBLAS_STATUS_NOT_INITIALIZED;
  if (!Size)
    return CUBLAS_STATUS_INVALID_VALUE;
  *Size = Xt->BlockSize;
  return CUBLAS_STATUS_SUCCESS;
}

static void stagedGemm(Call &Ctx, cublasOperation_t HowA,
                       cublasOperation_t HowB, Index M, Index N, Index K,
                       Operand Alpha, Operand A, Index LdA, Operand B,
                       Index LdB, Operand Beta, Operand C, Index LdC) {
  size_t Bytes = sizeOf(C.Type);
  auto Copy = [&](auto... Arguments) {
    if (Ctx.ok())
      if (cublasStatus_t Status = copyMatrix(Arguments..., Ctx.Stream))
        Ctx.require(false, Status);
  };
  auto Stage = [&](Operand From, Index Rows, Index Columns, Index Leading,
                   cublasOperation_t How, const Scalar &Factor) {
    Ctx.matrix(From, Rows, Columns, Leading, How);
    if (How != CUBLAS_OP_N)
      std::swap(Rows, Columns);
    Matrix Staged = Ctx.temporary(From.Type, Rows, Columns);
    if (Rows && !Factor.is(0))
      Copy(Rows, Columns, Bytes, From.Data, Leading, Staged.Data, Rows);
    return Ctx.apply(How, Staged);
  };
  Scalar First = Ctx.scalar(Alpha), Second = Ctx.scalar(Beta);
  Matrix Result = Stage(C, M, N, LdC, CUBLAS_OP_N, Second);
  multiply(Ctx, {M, N, K, 1, First, Stage(A, M, K, LdA, HowA, First),
                 Stage(B, K, N, LdB, HowB, First), Second, Result, Result});
  if (M)
    Copy(M, N, Bytes, Result.Data, M, C.Data, LdC);
  Ctx.check(cudaStreamSynchronize(Ctx.Stream));
}

#define DEFINE(name, T)                                                        \
  cublasStatus_t name(cublasXtHandle_t Xt, cublasOperation_t HowA,             \
                      cublasOperation_t HowB, size_t M, size_t N, size_t K,    \
                      const T *Alpha, const T *A, size_t LdA, const T *B,      \
                      size_t LdB, const T *Beta, T *C, size_t LdC) {           \
    if (!Xt || !Xt->Handle)                                                    \
      return CUBLAS_STATUS_NOT_INITIALIZED;                                    \
    return onDevice(Xt->Handle->Device, [&] {                                  \
      Call Ctx(*Xt->Handle);                                                   \
      stagedGemm(Ctx, HowA, HowB, M, N, K, Alpha, A, LdA, B, LdB, Beta, C,     \
                 LdC);                                                         \
      return Ctx.finish();                                                     \
    });                                                                        \
  }
DEFINE(cublasXtSgemm, float)
DEFINE(cublasXtDgemm, double)
DEFINE(cublasXtCgemm, cuComplex)
DEFINE(cublasXtZgemm, cuDoubleComplex)
#undef DEFINE
