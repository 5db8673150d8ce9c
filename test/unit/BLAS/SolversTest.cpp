//===- SolversTest.cpp - Batches of small linear systems ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Harness.h"

using namespace heddle::test;

BLAS_SUITE(Solvers);

/// Makes each matrix of \p A well conditioned, with its rows out of order.
template <typename T>
static void makeRegular(Array<T> &A, int M, int N, int LdA, int Count) {
  for (int Matrix = 0; Matrix < Count; ++Matrix) {
    int Shift = between(0, M);
    for (int I = 0; I < std::min(M, N); ++I)
      A.Host[(Matrix * N + I) * LdA + (I + Shift) % M] =
          narrow<T>(N + 2.0 + anyNumber());
  }
}

TYPED_TEST(Solvers, LU) {
  using T = TypeParam;
  while (this->nextRound(5)) {
    int N = between(1, 40), Columns = between(1, 12), Count = between(1, 3);
    int Ld = anyLeading(N), Step = Ld * N, StepB = Ld * Columns, Info = 1;
    SCOPED_TRACE(N);
    Array<T> A(Step * Count), B(StepB * Count), Inverse(Step * Count);
    Array<int> Pivots(N * Count), Infos(Count);
    makeRegular(A, N, N, Ld, Count);
    std::vector<T> Original = A.Host;
    auto How = anyOperation();

    // The arrays of pointers run backwards.
    auto PivotsOf = [&](int I) { return &Pivots.Host[(Count - 1 - I) * N]; };
    this->run(ROUTINE_ALONE(getrfBatched), N, Pointers(A, Step, Count), Ld,
              Pivots, Infos, Count);
    for (int I = 0; I < Count; ++I)
      reference<T>("getrf", N, N, &A.Host[I * Step], Ld, PivotsOf(I),
                   &Infos.Host[I]);
    A.check(this->tolerance(N)), Pivots.check(0), Infos.check(0);

    this->run(ROUTINE_ALONE(getrsBatched), How, N, Columns,
              Pointers(A, Step, Count), Ld, Pivots, Pointers(B, StepB, Count),
              Ld, &Info, Count);
    EXPECT_EQ(Info, 0);
    for (int I = 0; I < Count; ++I)
      reference<T>("getrs", How, N, Columns, &A.Host[I * Step], Ld, PivotsOf(I),
                   &B.Host[I * StepB], Ld, Info);
    B.check(this->tolerance(N));

    Inverse.Host = A.Host;
    this->run(ROUTINE_ALONE(getriBatched), N, Pointers(A, Step, Count), Ld,
              Pivots, Pointers(Inverse, Step, Count), Ld, Infos, Count);
    for (int I = 0; I < Count; ++I)
      reference<T>("getri", N, &Inverse.Host[I * Step], Ld, PivotsOf(I), B,
                   int(B.Host.size()), Info);
    Inverse.check(this->tolerance(N)), Infos.check(0);
    if (N > 32)
      continue;

    A.Host = Original;
    Pointers Inverses(Inverse, Step, Count);
    for (int I = 0; I < Count * N; ++I)
      EXPECT_OK(cudaMemset(Inverse.device() + I * Ld, 0, N * sizeof(T)));
    this->run(ROUTINE_ALONE(matinvBatched), N, Pointers(A, Step, Count), Ld,
              Inverses, Ld, Infos, Count);
    Inverse.check(this->tolerance(N)), A.check(0);
  }
}

TYPED_TEST(Solvers, Singular) {
  using T = TypeParam;
  Array<T> A(9);
  Array<int> Pivots(3), Infos(1);
  std::fill_n(&A.Host[3], 3, T{});
  for (int *Exchanges : {Pivots.send(), (int *)nullptr}) {
    this->run(ROUTINE_ALONE(getrfBatched), 3, Pointers(A, 0, 1), 3, Exchanges,
              Infos, 1);
    EXPECT_EQ(Infos.receive()[0], 2);
  }
}

TYPED_TEST(Solvers, QR) {
  using T = TypeParam;
  while (this->nextRound(5)) {
    int N = between(1, 36), M = between(N, 40), Columns = between(1, 4);
    int Ld = anyLeading(M), Step = Ld * N, StepC = Ld * Columns, Info = 1;
    int Count = between(1, 3), Space = 4096;
    Array<T> A(Step * Count), Factors(N * Count), C(StepC * Count), Work(Space);
    Array<int> Infos(Count);
    makeRegular(A, M, N, Ld, Count);
    std::vector<T> Original = A.Host;

    this->run(ROUTINE_ALONE(geqrfBatched), M, N, Pointers(A, Step, Count), Ld,
              Pointers(Factors, N, Count), &Info, Count);
    EXPECT_EQ(Info, 0);
    for (int I = 0; I < Count; ++I)
      reference<T>("geqrf", M, N, &A.Host[I * Step], Ld, &Factors.Host[I * N],
                   Work, Space, Info);
    A.check(N * this->tolerance(M)), Factors.check(this->tolerance(M));

    A.Host = Original;
    this->run(ROUTINE_ALONE(gelsBatched), CUBLAS_OP_N, M, N, Columns,
              Pointers(A, Step, Count), Ld, Pointers(C, StepC, Count), Ld,
              &Info, Infos, Count);
    for (int I = 0; I < Count; ++I)
      reference<T>("gels", CUBLAS_OP_N, M, N, Columns, &A.Host[I * Step], Ld,
                   &C.Host[I * StepC], Ld, Work, Space, &Infos.Host[I]);
    C.check(N * this->tolerance(M)), Infos.check(0);
  }
}
