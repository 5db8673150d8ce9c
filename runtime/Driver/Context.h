//===- Context.h - What a context of the driver API owns ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// All contexts of a device share its memory, default stream and failures. So a
// context is just a device, and what to release when the context is destroyed.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_DRIVER_CONTEXT_H
#define HEDDLE_RUNTIME_DRIVER_CONTEXT_H

#include "Driver/Forward.h"

#include <functional>

namespace heddle::runtime {

/// Has \p Release called if the current context is destroyed first.
void ownUntilReleased(const void *Object, std::function<void()> Release);
void noteReleased(const void *Object);

/// Forwards to \p Create, which stores a handle in its first operand.
template <typename Handle, typename Function, typename... Operands>
CUresult createOwned(cudaError_t (*Destroy)(Handle), Function Create,
                     Handle *Made, Operands... Values) {
  CUresult Outcome = forward(Create, Made, Values...);
  if (!Outcome)
    ownUntilReleased(*Made, std::bind_front(Destroy, *Made));
  return Outcome;
}

template <typename Handle>
CUresult destroyOwned(cudaError_t (*Destroy)(Handle), Handle Object) {
  CUresult Outcome = forward(Destroy, Object);
  if (!Outcome)
    noteReleased(Object);
  return Outcome;
}

} // namespace heddle::runtime

#endif // HEDDLE_RUNTIME_DRIVER_CONTEXT_H
