//===- Helpers.h - Settings, and copies to and fro ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_LIBRARIES_BLAS_ROUTINES_HELPERS_H
#define HEDDLE_RUNTIME_LIBRARIES_BLAS_ROUTINES_HELPERS_H

#include "Libraries/BLAS/Call.h"
#include "cuda_runtime_api.h"

#include <algorithm>

namespace heddle::blas {

template <typename T> void give(Call &Ctx, T *Place, T Value) {
  if (Ctx.require(Place))
    *Place = Value;
}

inline void getVersion(Call &Ctx, int *Version) {
  give(Ctx, Version, CUBLAS_VERSION);
}

inline cublasStatus_t getProperty(libraryPropertyType Property, int *Value) {
  if (!Value || unsigned(Property) > PATCH_LEVEL)
    return CUBLAS_STATUS_INVALID_VALUE;
  constexpr int Parts[] = {CUBLAS_VER_MAJOR, CUBLAS_VER_MINOR,
                           CUBLAS_VER_PATCH};
  *Value = Parts[Property];
  return CUBLAS_STATUS_SUCCESS;
}

inline void setWorkspace(Call &Ctx, void *Memory, size_t Bytes) {
  if (!Ctx.require(reinterpret_cast<uintptr_t>(Memory) % 256 == 0))
    return;
  Ctx.Handle.Workspace = Memory;
  Ctx.Handle.WorkspaceBytes = Memory ? Bytes : 0;
}

inline void setStream(Call &Ctx, cudaStream_t Stream) {
  Ctx.Handle.Stream = Stream;
  setWorkspace(Ctx, nullptr, 0);
}

inline void getStream(Call &Ctx, cudaStream_t *Stream) {
  give(Ctx, Stream, Ctx.Stream);
}

#define HEDDLE_DEFINE(name, field, isValid)                                    \
  inline void set##name(Call &Ctx, decltype(cublasContext::field) Value) {     \
    if (Ctx.require(isValid))                                                  \
      Ctx.Handle.field = Value;                                                \
  }                                                                            \
  inline void get##name(Call &Ctx, decltype(cublasContext::field) *Value) {    \
    give(Ctx, Value, Ctx.Handle.field);                                        \
  }
HEDDLE_DEFINE(PointerMode, PointerMode,
              unsigned(Value) <= CUBLAS_POINTER_MODE_DEVICE)
HEDDLE_DEFINE(AtomicsMode, AtomicsMode,
              unsigned(Value) <= CUBLAS_ATOMICS_ALLOWED)
HEDDLE_DEFINE(MathMode, MathMode,
              unsigned(Value &
                       ~CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION) <=
                  CUBLAS_TF32_TENSOR_OP_MATH)
HEDDLE_DEFINE(SmCountTarget, MultiprocessorTarget, Value >= 0)
#undef HEDDLE_DEFINE

/// In either direction. It waits unless it is given a stream.
template <typename... Stream>
cublasStatus_t copyMatrix(Index Rows, Index Columns, Index ElementBytes,
                          const void *From, Index FromLeading, void *To,
                          Index ToLeading, Stream... Queue) {
  if (Rows < 0 || Columns < 0 || ElementBytes <= 0 ||
      std::min(FromLeading, ToLeading) <
          (Columns > 1 ? std::max<Index>(Rows, 1) : 1))
    return CUBLAS_STATUS_INVALID_VALUE;
  if (!Rows || !Columns)
    return CUBLAS_STATUS_SUCCESS;
  if (Columns == 1 || (FromLeading == Rows && ToLeading == Rows)) {
    FromLeading = ToLeading = Rows *= Columns;
    Columns = 1;
  }
  auto Copy = [](auto... Arguments) {
    if constexpr (sizeof...(Stream))
      return cudaMemcpy2DAsync(Arguments...);
    else
      return cudaMemcpy2D(Arguments...);
  };
  return Copy(To, ToLeading * ElementBytes, From, FromLeading * ElementBytes,
              Rows * ElementBytes, Columns, cudaMemcpyDefault, Queue...)
             ? CUBLAS_STATUS_MAPPING_ERROR
             : CUBLAS_STATUS_SUCCESS;
}

template <typename... Rest>
cublasStatus_t copyVector(Index Length, Rest... Arguments) {
  return copyMatrix(1, Length, Arguments...);
}

} // namespace heddle::blas

#endif // HEDDLE_RUNTIME_LIBRARIES_BLAS_ROUTINES_HELPERS_H
