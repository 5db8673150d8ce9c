//===- Forward.h - Driver calls in terms of runtime calls -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_DRIVER_FORWARD_H
#define HEDDLE_RUNTIME_DRIVER_FORWARD_H

#include "Core/Error.h"
#include "cuda.h"
#include "cuda_runtime_api.h"

namespace heddle::runtime {

/// The driver API's name for \p Code, which mostly has the same value.
CUresult driverResult(cudaError_t Code);

/// Calls something of the runtime's, but leaves its last error alone.
template <typename Function, typename... Operands>
CUresult forward(Function Call, Operands... Values) {
  cudaError_t Earlier = ThisThread.LastError, Code = Call(Values...);
  ThisThread.LastError = Earlier;
  return Code ? driverResult(Code) : CUDA_SUCCESS;
}

} // namespace heddle::runtime

#endif // HEDDLE_RUNTIME_DRIVER_FORWARD_H
