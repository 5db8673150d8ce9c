//===- CudaOptions.h - What Heddle adds to a -cc1 command -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_FRONTEND_CUDAOPTIONS_H
#define HEDDLE_CLANG_FRONTEND_CUDAOPTIONS_H

#include "Compile/Compile.h"

namespace heddle {

/// The CUDA release that Heddle presents itself as.
inline constexpr unsigned CudaMajorVersion = 12, CudaMinorVersion = 8;

/// A -cc1 command describes the host pass in Clang's words. These options, all
/// spelled -heddle-*, describe the rest.
struct CudaOptions {
  CompileOptions Device;
  bool HostOnly = false;
  bool DeviceOnly = false;
  /// Whether the device code awaits a device link.
  bool Relocatable = false;
  /// Tells this source's relocatable device code from all others'.
  std::string ID;

  bool FastMath = false;
  bool FlushDenormals = false;
  bool ApproximateDivision = false;
  bool ApproximateSqrt = false;
  bool NoFusedMultiplyAdd = false;
  /// Whether kernels' pointer parameters count as __restrict__.
  bool RestrictKernelPointers = false;

  /// Whether to print each kernel's registers and memory.
  bool PrintResources = false;
  /// If not empty, what the names of intermediate files start with.
  std::string TempsPrefix;
  /// "-DNAME=VALUE" and "-UNAME" for one pass.
  std::vector<std::string> HostMacros, DeviceMacros;
  /// The variables that added to the command line, for compiler caches to see.
  std::vector<std::string> Environment;

  /// The arguments from which take() gets these options back.
  std::vector<std::string> render() const;

  /// Removes the -heddle-* arguments from \p Args, and parses them.
  static llvm::Expected<CudaOptions>
  take(llvm::SmallVectorImpl<const char *> &Args);
};

} // namespace heddle

#endif // HEDDLE_CLANG_FRONTEND_CUDAOPTIONS_H
