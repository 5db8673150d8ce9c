//===- Level1Test.cpp - Routines on vectors -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Harness.h"

using namespace heddle::test;

BLAS_SUITE(Level1);

/// Some lengths need several blocks.
static int anyLength() {
  return between(0, 3) ? anySize() : between(2000, 9000);
}

TYPED_TEST(Level1, Updates) {
  using T = TypeParam;
  while (this->nextRound(12)) {
    int N = anyLength(), IncX = anyIncrement(), IncY = anyIncrement();
    auto X = Array<T>::vector(N, IncX), Y = Array<T>::vector(N, IncY);
    Numbers<T> Alpha;
    Numbers<RealOf<T>> Cosine, Sine;
    this->compare(1, ROUTINE(swap), N, X, IncX, Y, IncY);
    this->compare(1, ROUTINE(rot), N, X, IncX, Y, IncY, Cosine, Alpha);
    if constexpr (IsComplex<T>) {
      this->compare(1, pick<T>("", "", "srot", "drot"),
                    pick<T>(0, 0, cublasCsrot, cublasZdrot), N, X, IncX, Y,
                    IncY, Cosine, Sine);
      this->compare(1, pick<T>("", "", "sscal", "dscal"),
                    pick<T>(0, 0, cublasCsscal, cublasZdscal), N, Sine, X,
                    IncX);
    } else {
      Numbers<T> Terms(anyNumber(), 5);
      Terms.Host = {T(between(-2, 1)), T(0.5), T(-0.25), T(0.75), T(0.125)};
      this->compare(1, "rotm", pick<T>(cublasSrotm, cublasDrotm, 0, 0), N, X,
                    IncX, Y, IncY, Terms);
    }
    X.poisonIf(Alpha.isZero());
    this->compare(1, ROUTINE(axpy), N, Alpha, X, IncX, Y, IncY);
    this->compare(1, ROUTINE(scal), N, Alpha, X, IncX);
    this->compare(0, ROUTINE(copy), N, X, IncX, Y, IncY);
  }
}

TYPED_TEST(Level1, Reductions) {
  using T = TypeParam;
  using R = RealOf<T>;
  while (this->nextRound(12)) {
    int N = anyLength(), IncX = anyIncrement(), IncY = anyIncrement();
    SCOPED_TRACE(testing::PrintToString(std::tuple(N, IncX, IncY)));
    auto X = Array<T>::vector(N, IncX), Y = Array<T>::vector(N, IncY);
    auto Reduce = [&]<typename Result>(Numbers<Result> &&Got, std::string Name,
                                       auto *Routine, auto &&...Arguments) {
      SCOPED_TRACE(Name);
      this->run(Routine, Arguments..., Got);
      Got.Host[0] = reference<T, Result>(Name, Arguments...);
      Got.check(std::is_integral_v<Result> ? 0 : this->tolerance(N) * 4);
    };
    Reduce(Numbers<T>(), IsComplex<T> ? "dotu" : "dot",
           pick<T>(cublasSdot, cublasDdot, cublasCdotu, cublasZdotu), N, X,
           IncX, Y, IncY);
    if constexpr (IsComplex<T>)
      Reduce(Numbers<T>(), "dotc", pick<T>(0, 0, cublasCdotc, cublasZdotc), N,
             X, IncX, Y, IncY);
    Reduce(Numbers<R>(), pick<T>("asum", "asum", "!scasum", "!dzasum"),
           pick<T>(cublasSasum, cublasDasum, cublasScasum, cublasDzasum), N, X,
           IncX);

    // The first of several equal extremes is the answer.
    for (T &Element : Y.Host)
      Element = narrow<T>({double(between(-40, 40)), double(between(1, 3))});
    Reduce(Numbers<int>(), pick<T>("!isamax", "!idamax", "!icamax", "!izamax"),
           pick<T>(cublasIsamax, cublasIdamax, cublasIcamax, cublasIzamax), N,
           Y, IncY);
    Numbers<int64_t> Least;
    this->run(pick<T>(cublasIsamin_64, cublasIdamin_64, cublasIcamin_64,
                      cublasIzamin_64),
              N, Y, IncY, Least);
    auto Size = [&](int Place) {
      Wide Value = widen(Y.Host[(Place - 1) * IncY]);
      return std::abs(Value.real()) + std::abs(Value.imag());
    };
    Least.Host[0] = 0;
    for (int I = 1; I <= N && IncY > 0; ++I)
      if (I == 1 || Size(I) < Size(Least.Host[0]))
        Least.Host[0] = I;
    Least.check(0);

    // The squares of these overflow or vanish.
    double Scale =
        std::pow(std::numeric_limits<R>::max(), oneOf({-0.7, 0., 0.7}));
    for (T &Element : X.Host)
      Element = narrow<T>(widen(Element) * Scale);
    Array<R> Norm(1);
    EXPECT_OK(cublasSetPointerMode(this->Handle, CUBLAS_POINTER_MODE_DEVICE));
    this->run(pick<T>(cublasSnrm2, cublasDnrm2, cublasScnrm2, cublasDznrm2), N,
              X, std::abs(IncX), Norm);
    R Expected = reference<T, R>(pick<T>("nrm2", "nrm2", "!scnrm2", "!dznrm2"),
                                 N, X, std::abs(IncX));
    EXPECT_NEAR(Norm.receive()[0], Expected, Expected * this->tolerance(N));
  }
}

TYPED_TEST(Level1, MakingRotations) {
  using T = TypeParam;
  while (this->nextRound(40)) {
    Numbers<T> A, B, Sine;
    Numbers<RealOf<T>> Cosine;
    this->compare(1, ROUTINE(rotg), A, B, Cosine, Sine);
    if constexpr (!IsComplex<T>) {
      Numbers<T> D1(std::abs(anyFactor()) * oneOf({1., 1., -1.})),
          D2(std::abs(anyFactor())), X, Y, Terms(9, 5);
      this->compare(1, "rotmg", pick<T>(cublasSrotmg, cublasDrotmg, 0, 0), D1,
                    D2, X, Y, Terms);
    }
  }
}

TYPED_TEST(Level1, TypesAsArguments) {
  // Halves for the run with floats, and else the type itself.
  using Wider = TypeParam;
  using T = std::conditional_t<std::is_same_v<Wider, float>, __half, Wider>;
  auto Type = pick<Wider>(CUDA_R_16F, CUDA_R_64F, CUDA_C_32F, CUDA_C_64F);
  auto Execution = pick<Wider>(CUDA_R_32F, Type, Type, Type);
  auto Real = pick<Wider>(Type, Type, CUDA_R_32F, CUDA_R_64F);
  double Tolerance = std::max(epsilonOf<T>(), 4 * this->tolerance(9000));
  while (this->nextRound(4)) {
    int N = anyLength();
    Array<T> X(N), Y(N);
    Numbers<T> Dot;
    Numbers<std::conditional_t<IsComplex<T>, RealOf<T>, T>> Norm;
    Numbers<Wider> Alpha;
    Wide Sum = 0;
    double Squares = 0;
    for (int I = 0; I < N; ++I) {
      Sum += std::conj(widen(X.Host[I])) * widen(Y.Host[I]);
      Squares += std::norm(widen(X.Host[I]));
    }
    this->run(cublasDotcEx, N, X, Type, 1, Y, Type, 1, Dot, Type, Execution);
    this->run(cublasNrm2Ex, N, X, Type, 1, Norm, Real, Execution);
    Dot.fill(Sum), Norm.fill(std::sqrt(Squares));
    Dot.check(Tolerance), Norm.check(Tolerance);

    this->run(cublasAxpyEx, N, Alpha, Execution, X, Type, 1, Y, Type, 1,
              Execution);
    for (int I = 0; I < N; ++I)
      Y.Host[I] =
          narrow<T>(Alpha.value() * widen(X.Host[I]) + widen(Y.Host[I]));
    Y.check(Tolerance);
    this->run(cublasScalEx, N, Alpha, Execution, X, Type, 1, Execution);
    for (T &Element : X.Host)
      Element = narrow<T>(Alpha.value() * widen(Element));
    X.check(Tolerance);
    this->run(cublasSwapEx, N, X, Type, 1, Y, Type, 1);
    X.Host.swap(Y.Host);
    X.check(0), Y.check(0);
  }
}
