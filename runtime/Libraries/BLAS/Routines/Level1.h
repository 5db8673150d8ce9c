//===- Level1.h - Routines on vectors -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// As in the reference BLAS, a length below 1 means no elements. So does an
// increment below 1, in a routine with one vector.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_LIBRARIES_BLAS_ROUTINES_LEVEL1_H
#define HEDDLE_RUNTIME_LIBRARIES_BLAS_ROUTINES_LEVEL1_H

#include "Libraries/BLAS/Kernels/Kernels.h"
#include "Libraries/BLAS/Operations.h"

namespace heddle::blas {

//--- Reductions

inline void reduceOne(Call &Ctx, Reduction::Kind What, Index N, Operand X,
                      Index IncX, Operand Result) {
  reduce(Ctx, {What,
               IncX > 0 ? N : 0,
               X.vector(N, IncX),
               {},
               Result.Data,
               Result.Type});
}

template <bool Conjugate = false>
void dot(Call &Ctx, Index N, Operand X, Index IncX, Operand Y, Index IncY,
         Operand Result) {
  reduce(Ctx, {Reduction::Dot, N, X.vector(N, IncX).conjugated(Conjugate),
               Y.vector(N, IncY), Result.Data, Result.Type});
}

constexpr auto *dotc = dot<true>;

void amax(Call &Ctx, auto... Rest) {
  reduceOne(Ctx, Reduction::Greatest, Rest...);
}
void amin(Call &Ctx, auto... Rest) {
  reduceOne(Ctx, Reduction::Least, Rest...);
}
void asum(Call &Ctx, auto... Rest) {
  reduceOne(Ctx, Reduction::AbsoluteSum, Rest...);
}
void nrm2(Call &Ctx, auto... Rest) { reduceOne(Ctx, Reduction::Norm, Rest...); }

//--- Updates

inline void axpy(Call &Ctx, Index N, Operand Alpha, Operand X, Index IncX,
                 Operand Y, Index IncY) {
  if (N > 0)
    combine(Ctx, {.M = N,
                  .Alpha = Ctx.scalar(Alpha),
                  .A = X.vector(N, IncX),
                  .Beta = 1,
                  .C = Y.vector(N, IncY),
                  .D = Y.vector(N, IncY)});
}

inline void scal(Call &Ctx, Index N, Operand Alpha, Operand X, Index IncX) {
  if (N > 0 && IncX > 0)
    combine(Ctx, {.M = N,
                  .Alpha = 0,
                  .Beta = Ctx.scalar(Alpha),
                  .C = X.vector(N, IncX),
                  .D = X.vector(N, IncX),
                  .AlwaysReadsC = true});
}

inline void copy(Call &Ctx, Index N, Operand X, Index IncX, Operand Y,
                 Index IncY) {
  if (N > 0)
    combine(Ctx, {.M = N, .A = X.vector(N, IncX), .D = Y.vector(N, IncY)});
}

//--- Rotations

inline void swap(Call &Ctx, Index N, Operand X, Index IncX, Operand Y,
                 Index IncY) {
  rotate(Ctx, {Rotation::Swap, N, X.vector(N, IncX), Y.vector(N, IncY)});
}

inline void rot(Call &Ctx, Index N, Operand X, Index IncX, Operand Y,
                Index IncY, Operand Cosine, Operand Sine) {
  rotate(Ctx, {Rotation::Givens,
               N,
               X.vector(N, IncX),
               Y.vector(N, IncY),
               {Ctx.scalar(Cosine), Ctx.scalar(Sine)}});
}

inline void rotm(Call &Ctx, Index N, Operand X, Index IncX, Operand Y,
                 Index IncY, Operand Terms) {
  Rotation R = {Rotation::ModifiedGivens, N, X.vector(N, IncX),
                Y.vector(N, IncY)};
  for (Index I = 0; Scalar &Term : R.Terms)
    Term = Ctx.scalar(Terms, I++);
  rotate(Ctx, R);
}

inline void rotg(Call &Ctx, Operand A, void *B, void *Cosine, void *Sine) {
  if (Ctx.require(A.Data && B && Cosine && Sine))
    Ctx.check(makeGivens(A.Type, A.Data, B, Cosine, Sine,
                         Ctx.ScalarsAreOnDevice ? &Ctx.Stream : nullptr));
}

inline void rotmg(Call &Ctx, Operand D1, void *D2, void *X1, const void *Y1,
                  void *Terms) {
  if (Ctx.require(D1.Data && D2 && X1 && Y1 && Terms))
    Ctx.check(
        makeModifiedGivens(D1.Type, D1.Data, D2, X1, Y1, Terms,
                           Ctx.ScalarsAreOnDevice ? &Ctx.Stream : nullptr));
}

//--- The same with the types as arguments

/// Requires a floating-point type of 16 bits or more, and the same for \p
/// Other.
inline bool checkVectors(Call &Ctx, cudaDataType Type, cudaDataType Other) {
  return Ctx.supports(Type == Other &&
                      (Type == CUDA_R_16F || Type == CUDA_R_16BF ||
                       realPart(Type) == CUDA_R_32F ||
                       realPart(Type) == CUDA_R_64F));
}

template <Reduction::Kind What>
void extremeEx(Call &Ctx, Index N, const void *X, cudaDataType Type, Index IncX,
               Operand Result) {
  if (checkVectors(Ctx, Type, Type))
    reduceOne(Ctx, What, N, {X, Type}, IncX, Result);
}
constexpr auto *amaxEx = extremeEx<Reduction::Greatest>;
constexpr auto *aminEx = extremeEx<Reduction::Least>;

template <Reduction::Kind What>
void normEx(Call &Ctx, Index N, const void *X, cudaDataType Type, Index IncX,
            void *Result, cudaDataType ResultType, cudaDataType Execution) {
  // Sums are in floats, so a float result is as good as one of 16 bits.
  if (checkVectors(Ctx, Type, Type) &&
      Ctx.supports(realPart(Execution) == realPart(widened(Type)) &&
                   (ResultType == Type || ResultType == realPart(Execution)) &&
                   ResultType == realPart(ResultType)))
    reduceOne(Ctx, What, N, {X, Type}, IncX, {Result, ResultType});
}
constexpr auto *asumEx = normEx<Reduction::AbsoluteSum>;
constexpr auto *nrm2Ex = normEx<Reduction::Norm>;

template <bool Conjugate = false>
void dotEx(Call &Ctx, Index N, const void *X, cudaDataType Type, Index IncX,
           const void *Y, cudaDataType TypeY, Index IncY, void *Result,
           cudaDataType ResultType, cudaDataType Execution) {
  if (checkVectors(Ctx, Type, TypeY) &&
      Ctx.supports(Execution == widened(Type) &&
                   (ResultType == Type || ResultType == Execution)))
    dot<Conjugate>(Ctx, N, {X, Type}, IncX, {Y, Type}, IncY,
                   {Result, ResultType});
}
constexpr auto *dotcEx = dotEx<true>;

inline void axpyEx(Call &Ctx, Index N, const void *Alpha,
                   cudaDataType AlphaType, const void *X, cudaDataType Type,
                   Index IncX, void *Y, cudaDataType TypeY, Index IncY,
                   cudaDataType Execution) {
  if (checkVectors(Ctx, Type, TypeY) &&
      Ctx.supports(Execution == widened(Type) && AlphaType == Execution))
    axpy(Ctx, N, {Alpha, AlphaType}, {X, Type}, IncX, {Y, Type}, IncY);
}

inline void scalEx(Call &Ctx, Index N, const void *Alpha,
                   cudaDataType AlphaType, void *X, cudaDataType Type,
                   Index IncX, cudaDataType Execution) {
  if (checkVectors(Ctx, Type, Type) &&
      Ctx.supports(
          Execution == widened(Type) &&
          (AlphaType == Execution || AlphaType == realPart(Execution))))
    scal(Ctx, N, {Alpha, AlphaType}, {X, Type}, IncX);
}

template <auto *Routine>
void moveEx(Call &Ctx, Index N, const void *X, cudaDataType Type, Index IncX,
            void *Y, cudaDataType TypeY, Index IncY) {
  if (checkVectors(Ctx, Type, TypeY))
    Routine(Ctx, N, {X, Type}, IncX, {Y, Type}, IncY);
}
constexpr auto *copyEx = moveEx<copy>;
constexpr auto *swapEx = moveEx<swap>;

inline void rotEx(Call &Ctx, Index N, void *X, cudaDataType Type, Index IncX,
                  void *Y, cudaDataType TypeY, Index IncY, const void *Cosine,
                  const void *Sine, cudaDataType SineType,
                  cudaDataType Execution) {
  if (checkVectors(Ctx, Type, TypeY) &&
      Ctx.supports(Execution == widened(Type) &&
                   (SineType == Type || SineType == realPart(Type))))
    rot(Ctx, N, {X, Type}, IncX, {Y, Type}, IncY, {Cosine, realPart(SineType)},
        {Sine, SineType});
}

} // namespace heddle::blas

#endif // HEDDLE_RUNTIME_LIBRARIES_BLAS_ROUTINES_LEVEL1_H
