//===- Finisher.h - From a product to an element of D ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_LIBRARIES_BLAS_KERNELS_FINISHER_H
#define HEDDLE_RUNTIME_LIBRARIES_BLAS_KERNELS_FINISHER_H

#include "Libraries/BLAS/Kernels/View.h"
#include "Libraries/BLAS/Problems.h"

namespace heddle::blas {

/// GELU by its approximation with tanh, as cuBLASLt defines it, or the
/// derivative of that.
inline __device__ float gelu(float X, bool Derivative) {
  constexpr float Linear = 2 * 0.7978845608f, Cubic = Linear * 0.044715f;
  // This is (1 + tanh(u)) / 2, which does not cancel for a negative u.
  float Gate = 1 / (1 + expf(-X * (Linear + Cubic * X * X)));
  float Slope = Gate * (1 - Gate);
  if (!Derivative)
    return X * Gate;
  return Slope == 0 ? Gate : Gate + X * Slope * (Linear + 3 * Cubic * X * X);
}

/// Does all of an Update but the product, for one thread.
template <typename T, bool IsSimple = false> class Finisher {
  static constexpr bool IsFloat = std::is_same_v<T, F32>;

public:
  __device__ Finisher(const Update &U, Index Batch)
      : Alpha(valueOf<T>(U.Alpha)), Beta(valueOf<T>(U.Beta)),
        ReadsC(U.AlwaysReadsC || !isZero(Beta)), C(U.C, Batch), D(U.D, Batch),
        Extra(U.Extra), Batch(Batch) {
    if constexpr (IsFloat) {
      auto Factor = [](const float *Scale) { return Scale ? *Scale : 1; };
      Alpha *= Factor(Extra.ScaleA) * Factor(Extra.ScaleB);
      Beta *= Factor(Extra.ScaleC);
      ScaleD = Factor(Extra.ScaleD);
    }
  }

  __device__ ~Finisher() {
    // Floats without a sign are in the order of their bits.
    if (IsFloat && Largest > 0)
      atomicMax(reinterpret_cast<int *>(Extra.Largest),
                __float_as_int(Largest));
  }

  __device__ __forceinline__ void operator()(Index Row, Index Column,
                                             T Product) {
    if (!D.stores(Row, Column))
      return;
    // An update that adds nothing leaves even the diagonal as it is.
    if (IsComplex<T> && D->Opposite == Mirror::Hermitian && isZero(Alpha) &&
        isZero(Beta - T(1)))
      return;
    T Value = isZero(Alpha) ? T(0) : scale(Alpha, Product);
    if (ReadsC) {
      T Old = scale(Beta, C(Row, Column));
      Value = isZero(Alpha) ? Old : Value + Old;
    }
    if constexpr (!IsComplex<T>)
      if (!Extra.isEmpty())
        Value = runEpilogue(Row, Column, Value);
    D.set(Row, Column, Value);
  }

  T Alpha, Beta;
  const bool ReadsC;
  const View<T, IsSimple> C, D;

private:
  __device__ T runEpilogue(Index Row, Index Column, T Value) {
    if (Extra.Bias.Data)
      Value += read(Extra.Bias, Row, Column);
    if constexpr (IsFloat)
      if (Extra.Function != Activation::None)
        Value = activate(Row, Column, Value);
    if (Extra.Function == Activation::ReLU && Value < 0)
      Value = 0;
    if constexpr (IsFloat) {
      if (Extra.Largest)
        Largest = fmaxf(Largest, fabsf(Value));
      Value *= ScaleD;
    }
    return Value;
  }

  __device__ float activate(Index Row, Index Column, float Value) const {
    const Matrix &Saved = Extra.Auxiliary;
    Index Offset = offsetIn(Saved, Row, Column);
    auto *Word = static_cast<unsigned *>(Saved.Data) + (Offset >> 5);
    unsigned Bit = 1u << (Offset & 31);
    if (Extra.Function == Activation::ReLUDerivative)
      return *Word & Bit ? Value : 0;
    if (Extra.Function == Activation::ReLU) {
      if (Saved.Data)
        Value > 0 ? atomicOr(Word, Bit) : atomicAnd(Word, ~Bit);
      return Value;
    }
    bool Derivative = Extra.Function == Activation::GELUDerivative;
    if (!Derivative && Saved.Data)
      store(Saved.Data, Offset, Saved.Type, Value);
    return gelu(Derivative ? read(Saved, Row, Column) : Value, Derivative) *
           (Derivative ? Value : 1);
  }

  // The epilogue's matrices are dense, and strided in a batch.
  __device__ Index offsetIn(const Matrix &M, Index Row, Index Column) const {
    return Row * (IsSimple ? 1 : M.RowStep) + Column * M.ColumnStep +
           Batch * M.BatchStep;
  }
  __device__ T read(const Matrix &M, Index Row, Index Column) const {
    return load<T>(M.Data, offsetIn(M, Row, Column), M.Type);
  }

  const Epilogue &Extra;
  const Index Batch;
  float ScaleD = 1, Largest = 0;
};

} // namespace heddle::blas

#endif // HEDDLE_RUNTIME_LIBRARIES_BLAS_KERNELS_FINISHER_H
