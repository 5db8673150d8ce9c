//===- Program.h - Code objects and their kernels -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_AMD_PROGRAM_H
#define HEDDLE_RUNTIME_AMD_PROGRAM_H

#include "AMD/Device.h"

namespace heddle::backend::amd {

class AMDKernel final : public Kernel {
public:
  static Result<std::unique_ptr<Kernel>> find(AMDDevice &D, hip::Module *Module,
                                              const fatbin::Kernel &Entry);

  uint32_t headerOffset() const { return HeaderOffset; }

  hip::Function *functionFor(uint32_t Threads) const {
    return Threads <= abi::SmallBlockThreads ? ForSmallBlocks : ForAllBlocks;
  }

  uint32_t residentBlocks(uint32_t Threads,
                          uint32_t DynamicSharedBytes) const override;

private:
  AMDKernel(AMDDevice &D, uint32_t HeaderOffset)
      : D(D), HeaderOffset(HeaderOffset) {}

  AMDDevice &D;
  const uint32_t HeaderOffset;
  /// The same function, unless the kernel has a twin.
  hip::Function *ForAllBlocks = nullptr, *ForSmallBlocks = nullptr;
};

Result<std::unique_ptr<Program>> loadImage(AMDDevice &D, std::string Image);

} // namespace heddle::backend::amd

#endif // HEDDLE_RUNTIME_AMD_PROGRAM_H
