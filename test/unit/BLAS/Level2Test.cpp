//===- Level2Test.cpp - Routines on a matrix and vectors ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Harness.h"

using namespace heddle::test;

BLAS_SUITE(Level2);

/// The symmetric routine for real numbers, and the Hermitian one for complex.
#define MIRRORED(real, complex)                                                \
  IsComplex<T> ? #complex : #real, pick<T>(cublasS##real, cublasD##real,       \
                                           cublasC##complex, cublasZ##complex)

TYPED_TEST(Level2, General) {
  using T = TypeParam;
  while (this->nextRound(20)) {
    int M = anySize(150), N = anySize(150), LdA = anyLeading(M);
    int IncX = anyIncrement(), IncY = anyIncrement();
    auto How = anyOperation();
    Numbers<T> Alpha, Beta;
    Array<T> A(LdA * N);
    auto X = Array<T>::vector(std::max(M, N), IncX);
    auto Y = Array<T>::vector(std::max(M, N), IncY);
    this->compare(1, MIRRORED(ger, gerc), M, N, Alpha, X, IncX, Y, IncY, A,
                  LdA);
    this->compare(1, MIRRORED(ger, geru), M, N, Alpha, X, IncX, Y, IncY, A,
                  LdA);
    A.poisonIf(Alpha.isZero());
    Y.poisonIf(Beta.isZero());
    this->compare(16 * (M + N), ROUTINE(gemv), How, M, N, Alpha, A, LdA, X,
                  IncX, Beta, Y, IncY);
    int Below = between(0, LdA - 1), Above = between(0, LdA - 1 - Below);
    this->compare(16 * (M + N), ROUTINE(gbmv), How, M, N, Below, Above, Alpha,
                  A, LdA, X, IncX, Beta, Y, IncY);
  }
}

TYPED_TEST(Level2, Batches) {
  using T = TypeParam;
  while (this->nextRound(6)) {
    int M = anySize(), N = anySize(), LdA = anyLeading(M),
        Count = between(0, 3);
    int StepA = LdA * N + 1, Step = 2 * std::max(M, N) + 1;
    auto How = anyOperation();
    Numbers<T> Alpha, Beta;
    Array<T> A(StepA * Count), X(Step * Count), Y(Step * Count);
    if (this->Round % 2)
      this->run(ROUTINE_ALONE(gemvStridedBatched), How, M, N, Alpha, A, LdA,
                StepA, X, -2, Step, Beta, Y, 2, Step, Count);
    else
      this->run(ROUTINE_ALONE(gemvBatched), How, M, N, Alpha,
                Pointers(A, StepA, Count), LdA, Pointers(X, Step, Count), -2,
                Beta, Pointers(Y, Step, Count), 2, Count);
    for (int I = 0; I < Count; ++I)
      reference<T>("gemv", How, M, N, Alpha, &A.Host[I * StepA], LdA,
                   &X.Host[I * Step], -2, Beta, &Y.Host[I * Step], 2);
    Y.check(this->tolerance(M + N));
  }
}

TYPED_TEST(Level2, Mirrored) {
  using T = TypeParam;
  while (this->nextRound(10)) {
    int N = anySize(), LdA = anyLeading(N), K = between(0, LdA - 1);
    int IncX = anyIncrement(), IncY = anyIncrement();
    auto Fill = anyFill();
    Numbers<T> Alpha, Beta;
    Numbers<RealOf<T>> Real;
    Array<T> A(LdA * N), Packed(N * (N + 1) / 2);
    auto X = Array<T>::vector(N, IncX), Y = Array<T>::vector(N, IncY);
    this->compare(1, MIRRORED(syr, her), Fill, N, Real, X, IncX, A, LdA);
    this->compare(1, ROUTINE(syr), Fill, N, Alpha, X, IncX, A, LdA);
    this->compare(2, MIRRORED(syr2, her2), Fill, N, Alpha, X, IncX, Y, IncY, A,
                  LdA);
    this->compare(1, MIRRORED(spr, hpr), Fill, N, Real, X, IncX, Packed);
    this->compare(2, MIRRORED(spr2, hpr2), Fill, N, Alpha, X, IncX, Y, IncY,
                  Packed);
    auto Multiply = [&](const char *Name, auto *Routine, auto &&...Middle) {
      Y.poisonIf(Beta.isZero());
      this->compare(16 * N, Name, Routine, Fill, N, Middle..., X, IncX, Beta, Y,
                    IncY);
    };
    Multiply(MIRRORED(symv, hemv), Alpha, A, LdA);
    Multiply(ROUTINE(symv), Alpha, A, LdA);
    Multiply(MIRRORED(sbmv, hbmv), K, Alpha, A, LdA);
    Multiply(MIRRORED(spmv, hpmv), Alpha, Packed);

    int Info = 0;
    this->run(ROUTINE_ALONE(trttp), Fill, N, A, LdA, Packed);
    reference<T>("trttp", Fill, N, A, LdA, Packed, Info);
    Packed.check(0);
    A.fill(7);
    this->run(ROUTINE_ALONE(tpttr), Fill, N, Packed, A, LdA);
    reference<T>("tpttr", Fill, N, Packed, A, LdA, Info);
    A.check(0);
  }
}

TYPED_TEST(Level2, Triangular) {
  using T = TypeParam;
  while (this->nextRound(16)) {
    int N = anySize(110), LdA = anyLeading(N), K = between(0, LdA - 1);
    int IncX = anyIncrement();
    auto Fill = anyFill();
    bool IsLower = Fill == CUBLAS_FILL_MODE_LOWER;
    Array<T> A(LdA * N), Band(LdA * N), Packed(N * (N + 1) / 2);
    makeDominant(A, N, 0, [&](int) { return LdA + 1; });
    makeDominant(Band, N, IsLower ? 0 : K, [&](int) { return LdA; });
    makeDominant(Packed, N, 0, [&](int I) { return IsLower ? N - I : I + 2; });
    auto Apply = [&](const char *Name, auto *Routine, auto &&...Triangle) {
      this->compare(N, Name, Routine, Fill, anyOperation(), anyDiagonal(), N,
                    Triangle..., Array<T>::vector(N, IncX), IncX);
    };
    Apply(ROUTINE(trmv), A, LdA);
    Apply(ROUTINE(trsv), A, LdA);
    Apply(ROUTINE(tbmv), K, Band, LdA);
    Apply(ROUTINE(tbsv), K, Band, LdA);
    Apply(ROUTINE(tpmv), Packed);
    Apply(ROUTINE(tpsv), Packed);
  }
}
