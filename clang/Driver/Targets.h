//===- Targets.h - What to compile device code for ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_DRIVER_TARGETS_H
#define HEDDLE_CLANG_DRIVER_TARGETS_H

#include "Compile/Compile.h"

namespace heddle {

/// The architectures that a command line names.
class TargetList {
public:
  /// Adds a value of --offload-arch: "gfx1100", "sm_70", "native" or "none".
  llvm::Error add(llvm::StringRef Name);
  /// Like add(), but "sm_90" also asks for its PTX.
  llvm::Error addImage(llvm::StringRef Name);
  /// Undoes add(), for --no-offload-arch; "all" undoes every one.
  void remove(llvm::StringRef Name);

  /// Sets the native images and __CUDA_ARCH__. Where the command line names no
  /// image, HEDDLE_OFFLOAD_ARCH does; the default is "native".
  llvm::Error resolve(CompileOptions &Options) const;

private:
  std::vector<std::string> ImageNames;
  std::vector<unsigned> CudaArchs;
  /// Builds for CUDA name these anyway, so they displace no default.
  std::vector<Arch> PTXTargets;
};

/// The AMD GPUs that the kernel's driver lists in the folder \p Nodes.
std::vector<Arch>
findPresentGPUs(llvm::StringRef Nodes = "/sys/class/kfd/kfd/topology/nodes");

} // namespace heddle

#endif // HEDDLE_CLANG_DRIVER_TARGETS_H
