//===- Solvers.h - Batches of small linear systems ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Infos is on the device, and gets for each matrix the place of its first zero
// pivot. Info is on the host, and gets minus the place of a bad argument.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_LIBRARIES_BLAS_ROUTINES_SOLVERS_H
#define HEDDLE_RUNTIME_LIBRARIES_BLAS_ROUTINES_SOLVERS_H

#include "Libraries/BLAS/Kernels/Kernels.h"
#include "Libraries/BLAS/Operations.h"
#include "cuda_runtime_api.h"

#include <algorithm>

namespace heddle::blas {

/// \p Checks has the place of each argument, after the handle, and whether it
/// is good.
inline bool checkArguments(Call &Ctx, int *Info,
                           std::initializer_list<std::pair<int, bool>> Checks) {
  if (!Ctx.require(Info))
    return false;
  const auto *Bad =
      std::ranges::find(Checks, false, &std::pair<int, bool>::second);
  *Info = Bad == Checks.end() ? 0 : -Bad->first;
  return Ctx.require(*Info == 0);
}

inline bool covers(Index Leading, Index Rows) {
  return Leading >= std::max<Index>(Rows, 1);
}

inline void findZeroPivots(Call &Ctx, const Factorization &F, int *Infos) {
  if (Infos && Ctx.ok() && F.Batch)
    Ctx.check(launchFindZeros(F, Infos, Ctx.Stream));
}

/// Returns whether \p F has anything to do.
inline bool hasWork(Call &Ctx, const Factorization &F) {
  return Ctx.require(F.Batch >= 0) && F.M && F.N && F.Batch &&
         Ctx.require(F.A.Data && (F.Other.Data || !F.OtherColumns));
}

inline Matrix upperTriangle(Matrix A) {
  A.Below = 0;
  return A;
}

inline void factorLU(Call &Ctx, const Factorization &F, int *Infos) {
  if (hasWork(Ctx, F) && Ctx.check(launchLU(F, Ctx.Stream)))
    findZeroPivots(Ctx, F, Infos);
}

/// Solves for F.Other, given the factors.
inline void solveLU(Call &Ctx, const Factorization &F, cublasOperation_t How) {
  if (!hasWork(Ctx, F) || !F.OtherColumns)
    return;
  Matrix Lower = F.A;
  Lower.Above = 0;
  Lower.HasUnitDiagonal = true;
  bool IsTransposed = How != CUBLAS_OP_N;
  Matrix Factors[] = {Lower, upperTriangle(F.A)};
  if (F.Pivots && !IsTransposed)
    Ctx.check(launchExchanges(F, /*Undo=*/false, Ctx.Stream));
  for (bool Second : {false, true})
    solve(Ctx, {F.N, F.OtherColumns, F.Batch,
                Ctx.apply(How, Factors[Second != IsTransposed]), F.Other});
  if (F.Pivots && IsTransposed && Ctx.ok())
    Ctx.check(launchExchanges(F, /*Undo=*/true, Ctx.Stream));
}

/// Makes F.Other the inverse, given the factors.
inline void invertLU(Call &Ctx, const Factorization &F) {
  Matrix Identity = Matrix::ones();
  Identity.Below = Identity.Above = 0;
  combine(Ctx,
          {.M = F.N, .N = F.N, .Batch = F.Batch, .A = Identity, .D = F.Other});
  solveLU(Ctx, F, CUBLAS_OP_N);
}

inline void getrf(Call &Ctx, Index N, Operand A, Index LdA, int *Pivots,
                  int *Infos, Index Batch) {
  factorLU(Ctx, {N, N, Batch, Ctx.matrix(A, N, N, LdA), Pivots}, Infos);
}

inline void getrs(Call &Ctx, cublasOperation_t How, Index N, Index Columns,
                  Operand A, Index LdA, const int *Pivots, Operand B, Index LdB,
                  int *Info, Index Batch) {
  if (checkArguments(Ctx, Info,
                     {{1, unsigned(How) <= CUBLAS_OP_C},
                      {2, N >= 0},
                      {3, Columns >= 0},
                      {5, covers(LdA, N)},
                      {8, covers(LdB, N)},
                      {10, Batch >= 0}}))
    solveLU(Ctx,
            {N,
             N,
             Batch,
             A.view(1, LdA),
             const_cast<int *>(Pivots),
             {},
             B.view(1, LdB),
             Columns},
            How);
}

inline void getri(Call &Ctx, Index N, Operand A, Index LdA, const int *Pivots,
                  Operand C, Index LdC, int *Infos, Index Batch) {
  Factorization F = {N,
                     N,
                     Batch,
                     Ctx.matrix(A, N, N, LdA),
                     const_cast<int *>(Pivots),
                     {},
                     Ctx.matrix(C, N, N, LdC),
                     N};
  if (!hasWork(Ctx, F))
    return;
  invertLU(Ctx, F);
  findZeroPivots(Ctx, F, Infos);
}

inline void matinv(Call &Ctx, Index N, Operand A, Index LdA, Operand C,
                   Index LdC, int *Infos, Index Batch) {
  constexpr Index Largest = 32;
  Factorization F = {.M = N,
                     .N = N,
                     .Batch = Batch,
                     .A = Ctx.matrix(A, N, N, LdA),
                     .Other = Ctx.matrix(C, N, N, LdC),
                     .OtherColumns = N};
  if (!Ctx.require(N <= Largest) || !hasWork(Ctx, F))
    return;
  F.A = denseCopy(Ctx, F.A, A.Type, N, N, Batch);
  F.Pivots = static_cast<int *>(Ctx.allocate(N * Batch * sizeof(int)));
  factorLU(Ctx, F, Infos);
  invertLU(Ctx, F);
}

inline void geqrf(Call &Ctx, Index M, Index N, Operand A, Index LdA,
                  Operand Factors, int *Info, Index Batch) {
  Factorization F = {M, N, Batch, A.view(1, LdA), nullptr, Factors.view(1, 0)};
  if (checkArguments(
          Ctx, Info,
          {{1, M >= 0}, {2, N >= 0}, {4, covers(LdA, M)}, {7, Batch >= 0}}) &&
      hasWork(Ctx, F) && Ctx.require(Factors.Data))
    Ctx.check(launchQR(F, Ctx.Stream));
}

inline void gels(Call &Ctx, cublasOperation_t How, Index M, Index N,
                 Index Columns, Operand A, Index LdA, Operand C, Index LdC,
                 int *Info, int *Infos, Index Batch) {
  Factorization F = {M,       N,  Batch,          A.view(1, LdA),
                     nullptr, {}, C.view(1, LdC), Columns};
  if (!checkArguments(Ctx, Info,
                      {{1, unsigned(How) <= CUBLAS_OP_C},
                       {2, M >= 0},
                       {3, N >= 0},
                       {4, Columns >= 0},
                       {6, covers(LdA, M)},
                       {8, covers(LdC, M)},
                       {11, Batch >= 0}}) ||
      !Ctx.supports(How == CUBLAS_OP_N && M >= N) || !hasWork(Ctx, F))
    return;
  Ctx.check(launchQR(F, Ctx.Stream));
  findZeroPivots(Ctx, F, Infos);
  solve(Ctx, {N, Columns, Batch, upperTriangle(F.A), F.Other});
}

} // namespace heddle::blas

#endif // HEDDLE_RUNTIME_LIBRARIES_BLAS_ROUTINES_SOLVERS_H
