//===- Debugging.h - What the core does for debuggers ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_BACKEND_DEBUGGING_H
#define HEDDLE_RUNTIME_BACKEND_DEBUGGING_H

namespace heddle::backend {

/// Opens the debug image of a module that is being registered, if it has one
/// and a debugger or AddressSanitizer is there. Breakpoints then find their
/// lines before the program starts, and its first allocation is checked.
void preloadDebugImage(const void *Container);

/// Whether kernels check their accesses against the bounds of allocations,
/// which should then be no larger than the program asked for.
bool checksAccesses();

} // namespace heddle::backend

#endif // HEDDLE_RUNTIME_BACKEND_DEBUGGING_H
