//===- Product.h - A random batch of products -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_TEST_UNIT_BLAS_PRODUCT_H
#define HEDDLE_TEST_UNIT_BLAS_PRODUCT_H

#include "Harness.h"

namespace heddle::test {

/// C = Alpha * A * B + Beta * C, with matrices of Input and Output.
template <typename Input, typename Output = Input, typename Factor = Output>
struct Product {
  /// A large problem fills four large tiles, and parts of those at their edges.
  explicit Product(bool IsLarge, int Count = 1)
      : M(IsLarge ? 256 + between(1, 9) : anySize(140)),
        N(IsLarge ? 256 + between(1, 9) : anySize(140)),
        K(IsLarge ? between(65, 80) : anySize(140)), Count(Count),
        LdA(leading(HowA ? K : M, IsLarge)),
        LdB(leading(HowB ? N : K, IsLarge)), LdC(leading(M, IsLarge)),
        StepA(LdA * (HowA ? M : K) + 16),
        StepB(between(0, 3) ? LdB * (HowB ? K : N) + 3 : 0), StepC(LdC * N + 4),
        Alpha(factor(IsLarge ? 0.75 : anyFactor())), Beta(factor(anyFactor())),
        A(StepA * Count, IsLarge || between(0, 3)),
        B(StepB * Count + LdB * (HowB ? K : N), IsLarge || between(0, 3)),
        C(StepC * Count, IsLarge || between(0, 3)),
        Trace(__FILE__, __LINE__,
              testing::PrintToString(std::tuple(HowA, HowB, M, N, K, Count, LdA,
                                                LdB, LdC, Alpha.value(),
                                                Beta.value()))) {
    A.poisonIf(Alpha.isZero());
    C.poisonIf(Beta.isZero());
  }

  /// The reference's result, in the widest type.
  std::vector<Wide> expected() const {
    using T = std::conditional_t<IsComplex<Output>, cuDoubleComplex, double>;
    auto Widened = []<typename Narrow>(const Array<Narrow> &From) {
      std::vector<T> To;
      for (Narrow Element : From.Host)
        To.push_back(narrow<T>(widen(Element)));
      return To;
    };
    auto WideA = Widened(A), WideB = Widened(B), WideC = Widened(C);
    for (int I = 0; I < Count; ++I)
      reference<T>("gemm", HowA, HowB, M, N, K, Widened(Alpha).data(),
                   WideA.data() + I * StepA, LdA, WideB.data() + I * StepB, LdB,
                   Widened(Beta).data(), WideC.data() + I * StepC, LdC);
    std::vector<Wide> Result;
    std::ranges::transform(WideC, std::back_inserter(Result), widen<T>);
    return Result;
  }

  /// Sums are at least as good as floats, and are rounded once.
  double tolerance() const {
    using Sum = std::conditional_t<sizeof(Output) == 2, float, Output>;
    return epsilonOf<Output>() +
           8 * epsilonOf<Sum>() * std::sqrt(K + 4.0) *
               (std::is_integral_v<Input> ? 127 * 127 : 1);
  }

  void check() {
    std::ranges::transform(expected(), C.Host.begin(), narrow<Output>);
    C.check(tolerance());
  }

  cublasOperation_t HowA = anyOperation(), HowB = anyOperation();
  int M, N, K, Count, LdA, LdB, LdC, StepA, StepB, StepC;
  Numbers<Factor> Alpha, Beta;
  Array<Input> A, B;
  Array<Output> C;

private:
  static int leading(int Rows, bool IsLarge) {
    return IsLarge || between(0, 1) ? (Rows / 16 + 1) * 16 : anyLeading(Rows);
  }
  static Wide factor(Wide Value) {
    return std::is_integral_v<Factor> ? std::round(3 * Value.real()) : Value;
  }

  testing::ScopedTrace Trace;
};

} // namespace heddle::test

#endif // HEDDLE_TEST_UNIT_BLAS_PRODUCT_H
