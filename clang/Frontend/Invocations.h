//===- Invocations.h - Clang's options for each CUDA pass -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_FRONTEND_INVOCATIONS_H
#define HEDDLE_CLANG_FRONTEND_INVOCATIONS_H

#include "Frontend/CudaOptions.h"
#include "clang/Frontend/CompilerInvocation.h"

namespace heddle {

/// In -D form, those of both passes.
std::vector<std::string> predefinedMacros(const CudaOptions &Options);

/// Clang's errors for code that nvcc accepts.
inline constexpr const char *AcceptedByNvcc[] = {
    "-Wno-c++11-narrowing", "-Wno-register",
    "-Wno-reserved-user-defined-literal"};

/// \p Base, which describes the host's compilation, with Heddle's additions.
std::shared_ptr<clang::CompilerInvocation>
makeHostInvocation(const clang::CompilerInvocation &Base,
                   const CudaOptions &Options);

/// The nvptx64 pass. It takes the language, the search paths and the warnings
/// from \p Base, and nothing that concerns the host's code generation.
std::shared_ptr<clang::CompilerInvocation>
makeDeviceInvocation(const clang::CompilerInvocation &Base,
                     const CudaOptions &Options,
                     clang::DiagnosticsEngine &Diags);

} // namespace heddle

#endif // HEDDLE_CLANG_FRONTEND_INVOCATIONS_H
