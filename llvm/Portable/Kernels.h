//===- Kernels.h - What a kernel needs to be launched ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_PORTABLE_KERNELS_H
#define HEDDLE_PORTABLE_KERNELS_H

#include "FatBinary/Module.h"
#include "llvm/IR/Module.h"

namespace heddle {

struct KernelProperties {
  /// From __launch_bounds__; 0 where not given.
  unsigned MaxThreads = 0, MinBlocks = 0;
  unsigned FlushDenormals = 0;
  unsigned OptLevel = 3;
};

/// Records \p Properties in \p Kernel as calls of kernel_property.
void writeProperties(llvm::Function &Kernel,
                     const KernelProperties &Properties);

/// Reads what writeProperties recorded, and removes the calls.
KernelProperties takeProperties(llvm::Function &Kernel);

/// The shared variables that \p Kernel can reach, the most aligned first.
llvm::SmallVector<llvm::GlobalVariable *>
sharedVariablesOf(llvm::Function &Kernel);

/// The name, parameter layout and shared memory of a portable kernel.
fatbin::Kernel describeKernel(llvm::Function &Kernel);

} // namespace heddle

#endif // HEDDLE_PORTABLE_KERNELS_H
