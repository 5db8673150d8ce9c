//===- Level2.h - Routines on a matrix and vectors ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The Hermitian routines serve real symmetric matrices too.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_LIBRARIES_BLAS_ROUTINES_LEVEL2_H
#define HEDDLE_RUNTIME_LIBRARIES_BLAS_ROUTINES_LEVEL2_H

#include "Libraries/BLAS/Operations.h"

#include <optional>

namespace heddle::blas {

//--- y = alpha * A * x + beta * y

inline void multiplyVector(Call &Ctx, const Matrix &A, Index Rows,
                           Index Columns, Operand Alpha, Operand X, Index IncX,
                           Operand Beta, Operand Y, Index IncY,
                           Index Batch = 1) {
  Matrix Result = Ctx.vector(Y, Rows, IncY);
  // Unlike GEMM, these leave y alone if A is empty.
  multiply(Ctx,
           {Columns ? Rows : 0, 1, Columns, Batch, Ctx.scalar(Alpha), A,
            Ctx.vector(X, Columns, IncX), Ctx.scalar(Beta), Result, Result});
}

/// \p A is M by N as it is stored.
void multiplyVector(Call &Ctx, cublasOperation_t How, const Matrix &A, Index M,
                    Index N, auto... Rest) {
  multiplyVector(Ctx, Ctx.apply(How, A), How == CUBLAS_OP_N ? M : N,
                 How == CUBLAS_OP_N ? N : M, Rest...);
}

void gemv(Call &Ctx, cublasOperation_t How, Index M, Index N, Operand Alpha,
          Operand A, Index LdA, auto... Rest) {
  multiplyVector(Ctx, How, Ctx.matrix(A, M, N, LdA), M, N, Alpha, Rest...);
}

inline void gemvStrided(Call &Ctx, cublasOperation_t How, Index M, Index N,
                        Operand Alpha, Operand A, Index LdA, Index StepA,
                        Operand X, Index IncX, Index StepX, Operand Beta,
                        Operand Y, Index IncY, Index StepY, Index Batch) {
  gemv(Ctx, How, M, N, Alpha, A.strided(StepA), LdA, X.strided(StepX), IncX,
       Beta, Y.strided(StepY), IncY, Batch);
}

void gbmv(Call &Ctx, cublasOperation_t How, Index M, Index N, Index Below,
          Index Above, Operand Alpha, Operand A, Index LdA, auto... Rest) {
  multiplyVector(Ctx, How, Ctx.band(A, Below, Above, LdA), M, N, Alpha,
                 Rest...);
}

template <Mirror Kind = Mirror::Symmetric>
void symv(Call &Ctx, cublasFillMode_t Side, Index N, Operand Alpha, Operand A,
          Index LdA, auto... Rest) {
  multiplyVector(Ctx, mirrored(Ctx.triangle(A, Side, N, LdA), Kind), N, N,
                 Alpha, Rest...);
}

void hemv(Call &Ctx, auto... Rest) { symv<Mirror::Hermitian>(Ctx, Rest...); }

void hbmv(Call &Ctx, cublasFillMode_t Side, Index N, Index K, Operand Alpha,
          Operand A, Index LdA, auto... Rest) {
  multiplyVector(Ctx,
                 mirrored(Ctx.triangleBand(A, Side, K, LdA), Mirror::Hermitian),
                 N, N, Alpha, Rest...);
}

void hpmv(Call &Ctx, cublasFillMode_t Side, Index N, Operand Alpha, Operand A,
          auto... Rest) {
  multiplyVector(Ctx,
                 mirrored(Ctx.packedTriangle(A, Side, N), Mirror::Hermitian), N,
                 N, Alpha, Rest...);
}

//--- x = A * x, or inverse(A) * x, for a triangular A

template <bool Inverse>
void applyTriangle(Call &Ctx, const Matrix &A, Index N, Operand X, Index IncX) {
  Matrix Vector = Ctx.vector(X, N, IncX);
  if (Inverse)
    solve(Ctx, {.M = N, .A = A, .X = Vector});
  else if (Ctx.require(A.Data || !N))
    multiply(Ctx, {.M = N,
                   .K = N,
                   .A = A,
                   .B = denseCopy(Ctx, Vector, X.Type, N, 1),
                   .D = Vector});
}

template <bool Inverse = false>
void trmv(Call &Ctx, cublasFillMode_t Side, cublasOperation_t How,
          cublasDiagType_t Diagonal, Index N, Operand A, Index LdA, Operand X,
          Index IncX) {
  applyTriangle<Inverse>(
      Ctx, Ctx.triangular(Ctx.triangle(A, Side, N, LdA), How, Diagonal), N, X,
      IncX);
}

template <bool Inverse = false>
void tbmv(Call &Ctx, cublasFillMode_t Side, cublasOperation_t How,
          cublasDiagType_t Diagonal, Index N, Index K, Operand A, Index LdA,
          Operand X, Index IncX) {
  applyTriangle<Inverse>(
      Ctx, Ctx.triangular(Ctx.triangleBand(A, Side, K, LdA), How, Diagonal), N,
      X, IncX);
}

template <bool Inverse = false>
void tpmv(Call &Ctx, cublasFillMode_t Side, cublasOperation_t How,
          cublasDiagType_t Diagonal, Index N, Operand A, Operand X,
          Index IncX) {
  applyTriangle<Inverse>(
      Ctx, Ctx.triangular(Ctx.packedTriangle(A, Side, N), How, Diagonal), N, X,
      IncX);
}

constexpr auto *trsv = trmv<true>;
constexpr auto *tbsv = tbmv<true>;
constexpr auto *tpsv = tpmv<true>;

//--- A += alpha * x * y', and with rank 2 the mirror image of that too

/// Each column of \p X, and each row of the flipped \p Y, is the same.
inline void addOuterProduct(Call &Ctx, const Matrix &A, Mirror Kind, Index M,
                            Index N, const Scalar &Alpha, const Matrix &X,
                            const Matrix &Y) {
  combine(Ctx, {M, N, 1, 1, Alpha, X, flipped(Y, Kind), 1, A, A});
}

template <Mirror Kind = Mirror::Symmetric>
void ger(Call &Ctx, Index M, Index N, Operand Alpha, Operand X, Index IncX,
         Operand Y, Index IncY, Operand A, Index LdA) {
  addOuterProduct(Ctx, Ctx.matrix(A, M, N, LdA), Kind, M, N, Ctx.scalar(Alpha),
                  Ctx.vector(X, M, IncX), Ctx.vector(Y, N, IncY));
}
constexpr auto *gerc = ger<Mirror::Hermitian>;

/// With no \p LdA, the triangle is packed.
inline Matrix updatedTriangle(Call &Ctx, cublasFillMode_t Side, Index N,
                              Operand A, std::optional<Index> LdA = {}) {
  return LdA ? Ctx.triangle(A, Side, N, *LdA) : Ctx.packedTriangle(A, Side, N);
}

template <Mirror Kind = Mirror::Symmetric>
void syr(Call &Ctx, cublasFillMode_t Side, Index N, Operand Alpha, Operand X,
         Index IncX, auto... A) {
  Matrix Vector = Ctx.vector(X, N, IncX);
  addOuterProduct(Ctx, mirrored(updatedTriangle(Ctx, Side, N, A...), Kind),
                  Kind, N, N, Ctx.scalar(Alpha), Vector, Vector);
}

template <Mirror Kind = Mirror::Symmetric>
void syr2(Call &Ctx, cublasFillMode_t Side, Index N, Operand Alpha, Operand X,
          Index IncX, Operand Y, Index IncY, auto... A) {
  Matrix Result = mirrored(updatedTriangle(Ctx, Side, N, A...), Kind);
  Matrix First = Ctx.vector(X, N, IncX), Second = Ctx.vector(Y, N, IncY);
  Scalar Factor = Ctx.scalar(Alpha);
  addOuterProduct(Ctx, Result, Kind, N, N, Factor, First, Second);
  Factor.IsConjugated = Kind == Mirror::Hermitian;
  addOuterProduct(Ctx, Result, Kind, N, N, Factor, Second, First);
}

void her(Call &Ctx, auto... Rest) { syr<Mirror::Hermitian>(Ctx, Rest...); }
void hpr(Call &Ctx, auto... Rest) { her(Ctx, Rest...); }
void her2(Call &Ctx, auto... Rest) { syr2<Mirror::Hermitian>(Ctx, Rest...); }
void hpr2(Call &Ctx, auto... Rest) { her2(Ctx, Rest...); }

//--- Packing

inline void copyTriangle(Call &Ctx, Index N, const Matrix &From,
                         const Matrix &To) {
  combine(Ctx, {.M = N, .N = N, .A = From, .D = To});
}

inline void tpttr(Call &Ctx, cublasFillMode_t Side, Index N, Operand Packed,
                  Operand A, Index LdA) {
  copyTriangle(Ctx, N, Ctx.packedTriangle(Packed, Side, N),
               Ctx.triangle(A, Side, N, LdA));
}

inline void trttp(Call &Ctx, cublasFillMode_t Side, Index N, Operand A,
                  Index LdA, Operand Packed) {
  copyTriangle(Ctx, N, Ctx.triangle(A, Side, N, LdA),
               Ctx.packedTriangle(Packed, Side, N));
}

} // namespace heddle::blas

#endif // HEDDLE_RUNTIME_LIBRARIES_BLAS_ROUTINES_LEVEL2_H
