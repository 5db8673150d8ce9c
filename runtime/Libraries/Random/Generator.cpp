//===- Generator.cpp - What lies behind a cuRAND handle -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Libraries/Random/Generator.h"

#include <cstdlib>
#include <cstring>

using namespace heddle::random;

curandStatus_t Buffer::assign(const Place &Where, size_t Bytes,
                              const void *Contents) {
  void *New = nullptr;
  if (Where.OnHost)
    Memory = {std::malloc(Bytes), [](void *Old) { std::free(Old); }};
  else
    Memory = {cudaMalloc(&New, Bytes) ? nullptr : New,
              [](void *Old) { cudaFree(Old); }};
  if (!Memory)
    return CURAND_STATUS_ALLOCATION_FAILED;
  if (!Contents)
    return CURAND_STATUS_SUCCESS;
  if (Where.OnHost) {
    std::memcpy(Memory.get(), Contents, Bytes);
  } else if (cudaMemcpyAsync(New, Contents, Bytes, cudaMemcpyHostToDevice,
                             Where.Stream) ||
             cudaStreamSynchronize(Where.Stream)) {
    Memory.reset();
    return CURAND_STATUS_INITIALIZATION_FAILED;
  }
  return CURAND_STATUS_SUCCESS;
}
