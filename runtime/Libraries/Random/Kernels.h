//===- Kernels.h - What the generators' kernels share ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_LIBRARIES_RANDOM_KERNELS_H
#define HEDDLE_RUNTIME_LIBRARIES_RANDOM_KERNELS_H

#include "Libraries/Random/Generator.h"

#include <curand_kernel.h>

namespace heddle::random {

constexpr unsigned BlockSize = 128;

/// Starts at least \p Threads threads, in each of \p Rows rows of blocks.
template <typename... Parameters, typename... Arguments>
curandStatus_t launch(const Place &Where, unsigned Threads, unsigned Rows,
                      void (*Kernel)(Parameters...), const Arguments &...Args) {
  cudaLaunchConfig_t Config = {
      dim3((Threads + BlockSize - 1) / BlockSize, Rows), BlockSize, 0,
      Where.Stream};
  return cudaLaunchKernelEx(&Config, Kernel, Args...)
             ? CURAND_STATUS_LAUNCH_FAILURE
             : CURAND_STATUS_SUCCESS;
}

/// The result for a value of the standard normal distribution.
template <typename T>
__host__ __device__ T shape(const Normal<T> &Wanted, T Standard) {
  T Value = Wanted.Mean + Wanted.Deviation * Standard;
  return Wanted.IsLogarithm ? exp(Value) : Value;
}

} // namespace heddle::random

#endif // HEDDLE_RUNTIME_LIBRARIES_RANDOM_KERNELS_H
