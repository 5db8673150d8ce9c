//===- Errors.cpp - Versions and errors -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Runtime.h"
#include "cuda_runtime_api.h"

#include <utility>

using namespace heddle::runtime;

cudaError_t cudaDriverGetVersion(int *Version) {
  return store(Version, CUDART_VERSION);
}

cudaError_t cudaRuntimeGetVersion(int *Version) {
  return store(Version, CUDART_VERSION);
}

cudaError_t cudaPeekAtLastError() {
  return ThisThread.LastError ? ThisThread.LastError : knownDeviceFailure();
}

cudaError_t cudaGetLastError() {
  cudaError_t Last = cudaPeekAtLastError();
  ThisThread.LastError = cudaSuccess;
  return Last;
}

const char *cudaGetErrorName(cudaError_t Code) { return nameError(Code); }

const char *cudaGetErrorString(cudaError_t Code) { return describeError(Code); }
