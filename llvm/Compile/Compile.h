//===- Compile.h - From raised IR to a fat binary's contents --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_COMPILE_COMPILE_H
#define HEDDLE_COMPILE_COMPILE_H

#include "FatBinary/Module.h"
#include "Target/Arch.h"

namespace llvm {
class Module;
} // namespace llvm

namespace heddle {

struct CompileOptions {
  /// 0 to 3. The portable image records it, for every later lowering.
  unsigned OptLevel = 3;
  /// Whether the images keep line tables. Errors use the input's either way.
  bool LineInfo = false;
  /// With either of these, the only image for the CPU is a DebugImage.
  bool ForDebugger = false, ChecksMemory = false;
  /// The value that __CUDA_ARCH__ had.
  unsigned CudaArch = 800;
  /// The native images to make, beside the portable one.
  std::vector<Arch> Archs;
};

/// Optimises a whole program's raised device code, writes it as portable SPIR-V
/// and lowers that for each architecture, in parallel. Kernels and externally
/// initialised variables are kept; all else is internal. Faults of the program
/// come back as SourceErrors. \p M is left in no useful state.
llvm::Expected<fatbin::Module> compileModule(llvm::Module &M,
                                             const CompileOptions &Options);

} // namespace heddle

#endif // HEDDLE_COMPILE_COMPILE_H
