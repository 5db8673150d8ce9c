//===- Rotate.cu - Swaps and plane rotations ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// First, so that the compiler keeps them precompiled.
#include <cuda_fp8.h>
#include <mma.h>

#include "Libraries/BLAS/Kernels/Grid.h"
#include "Libraries/BLAS/Kernels/View.h"

namespace heddle::blas {

// A modified rotation's flag says which terms of its matrix are implied.
enum ModifiedForm { Identity = -2, Full, UnitDiagonal, UnitOffDiagonal };

template <typename T>
__global__ void rotate(const Grid Blocks, const Rotation R) {
  Index I = Index(blockIdx.x) * BlockThreads + threadIdx.x;
  if (I >= R.N)
    return;
  View<T> X(R.X, 0), Y(R.Y, 0);
  T OldX = X(I, 0), OldY = Y(I, 0), NewX = OldY, NewY = OldX;
  auto Term = [&](int Number) { return valueOf<T>(R.Terms[Number]); };
  if (R.What == Rotation::Givens) {
    NewX = scale(Term(0), OldX) + scale(Term(1), OldY);
    NewY = scale(Term(0), OldY) - scale(conjugate(Term(1)), OldX);
  } else if constexpr (!IsComplex<T>) {
    if (R.What == Rotation::ModifiedGivens) {
      int Form = Term(0);
      if (Form == Identity)
        return;
      bool HasDiagonal = Form != UnitDiagonal, HasRest = Form < UnitOffDiagonal;
      NewX =
          (HasDiagonal ? Term(1) : 1) * OldX + (HasRest ? Term(3) : 1) * OldY;
      NewY =
          (HasRest ? Term(2) : -1) * OldX + (HasDiagonal ? Term(4) : 1) * OldY;
    }
  }
  X.set(I, 0, NewX);
  Y.set(I, 0, NewY);
}

cudaError_t launchRotation(const Rotation &R, cudaStream_t Stream) {
  return withType(widened(R.X.Type), [&]<typename T>(T) {
    return launch(rotate<T>, {divideUp(R.N, BlockThreads), 1, 1}, BlockThreads,
                  Stream, R);
  });
}

/// The rotation that takes (A, B) to (R, 0). A becomes R, and a real B a number
/// from which the rotation can be recovered.
template <typename T> struct Givens {
  T *A, *B;
  RealOf<T> *Cosine;
  T *Sine;

  __host__ __device__ void operator()() const {
    T X = *A, Y = *B;
    auto SizeX = magnitude(X), SizeY = magnitude(Y), Size = hypot(SizeX, SizeY);
    // R points the way of X, or of the greater if they are real.
    T Direction = SizeX == 0 ? T(1) : X / SizeX;
    if (!IsComplex<T> && SizeY >= SizeX && SizeX != 0)
      Direction = Y / SizeY;
    *Cosine = SizeY == 0 ? 1 : real(X * conjugate(Direction)) / Size;
    *Sine = SizeY == 0 ? T(0) : Direction * conjugate(Y / Size);
    *A = Size * Direction;
    if constexpr (!IsComplex<T>) {
      if (SizeX == 0 && SizeY != 0)
        *Sine = 1, *A = Y;
      *B = SizeX > SizeY || SizeY == 0 ? *Sine : *Cosine != 0 ? 1 / *Cosine : 1;
    }
  }
};

/// Gentleman's rotation without square roots, which takes the vector
/// (sqrt(D1) * X1, sqrt(D2) * Y1) to one whose second element is 0.
template <typename T> struct ModifiedGivens {
  T *D1, *D2, *X1;
  const T *Y1;
  T *Terms;

  __host__ __device__ void operator()() const {
    T P1 = *D1 * *X1, P2 = *D2 * *Y1, Q1 = P1 * *X1, Q2 = P2 * *Y1;
    if (*D1 >= 0 && P2 == 0) {
      Terms[0] = Identity;
      return;
    }
    T H11 = 0, H21 = 0, H12 = 0, H22 = 0;
    ModifiedForm Form = Full;
    if (*D1 >= 0 && fabs(Q1) > fabs(Q2) && 1 + Q2 / Q1 > 0) {
      Form = UnitDiagonal;
      H11 = H22 = 1, H21 = -*Y1 / *X1, H12 = P2 / P1;
      T Growth = 1 - H12 * H21;
      *D1 /= Growth, *D2 /= Growth, *X1 *= Growth;
    } else if (*D1 >= 0 && fabs(Q1) <= fabs(Q2) && Q2 >= 0) {
      Form = UnitOffDiagonal;
      H11 = P1 / P2, H21 = -1, H12 = 1, H22 = *X1 / *Y1;
      T Growth = 1 + H11 * H22, Old = *D1;
      *D1 = *D2 / Growth, *D2 = Old / Growth, *X1 = *Y1 * Growth;
    } else {
      *D1 = *D2 = *X1 = 0;
    }

    // Brings a weight back near 1, and returns the factor for its row.
    auto Rescale = [&](T &Weight) {
      constexpr T Step = 4096, Limit = Step * Step;
      T Factor = 1;
      for (; Weight != 0 && fabs(Weight) <= 1 / Limit; Form = Full)
        Weight *= Limit, Factor /= Step;
      for (; isfinite(Weight) && fabs(Weight) >= Limit; Form = Full)
        Weight /= Limit, Factor *= Step;
      return Factor;
    };
    T First = Rescale(*D1), Second = Rescale(*D2);
    *X1 *= First;
    Terms[0] = Form;
    if (Form != UnitDiagonal)
      Terms[1] = H11 * First, Terms[4] = H22 * Second;
    if (Form != UnitOffDiagonal)
      Terms[2] = H21 * Second, Terms[3] = H12 * First;
  }
};

template <typename Task> __global__ void runOnce(const Grid, const Task Work) {
  Work();
}

template <typename Task>
static cudaError_t run(Task Work, const cudaStream_t *Stream) {
  if (Stream)
    return launch(runOnce<Task>, {1, 1, 1}, 1, *Stream, Work);
  Work();
  return cudaSuccess;
}

cudaError_t makeGivens(cudaDataType Type, void *A, void *B, void *Cosine,
                       void *Sine, const cudaStream_t *Stream) {
  return withType(Type, [&]<typename T>(T) {
    return run(Givens<T>{(T *)A, (T *)B, (RealOf<T> *)Cosine, (T *)Sine},
               Stream);
  });
}

cudaError_t makeModifiedGivens(cudaDataType Type, void *D1, void *D2, void *X1,
                               const void *Y1, void *Terms,
                               const cudaStream_t *Stream) {
  return withType(Type, [&]<typename Element>(Element) {
    using T = RealOf<Element>;
    return run(
        ModifiedGivens<T>{(T *)D1, (T *)D2, (T *)X1, (const T *)Y1, (T *)Terms},
        Stream);
  });
}

} // namespace heddle::blas
