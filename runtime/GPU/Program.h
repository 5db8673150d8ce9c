//===- Program.h - Modules and kernels on a GPU ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_GPU_PROGRAM_H
#define HEDDLE_RUNTIME_GPU_PROGRAM_H

#include "GPU/Device.h"

namespace heddle::backend::gpu {

class GPUKernel final : public Kernel {
public:
  static Result<std::unique_ptr<Kernel>> find(GPUDevice &D, RawModule *Module,
                                              const fatbin::Kernel &Entry);

  uint32_t headerOffset() const { return HeaderOffset; }

  RawFunction *functionFor(uint32_t Threads) const {
    return Threads <= abi::SmallBlockThreads ? ForSmallBlocks : ForAllBlocks;
  }

  uint32_t residentBlocks(uint32_t Threads,
                          uint32_t DynamicSharedBytes) const override;

private:
  GPUKernel(GPUDevice &D, uint32_t HeaderOffset)
      : D(D), HeaderOffset(HeaderOffset) {}

  GPUDevice &D;
  const uint32_t HeaderOffset;
  /// The same function, unless the kernel has a twin.
  RawFunction *ForAllBlocks = nullptr, *ForSmallBlocks = nullptr;
};

Result<std::unique_ptr<Program>> loadImage(GPUDevice &D, std::string Image);

} // namespace heddle::backend::gpu

#endif // HEDDLE_RUNTIME_GPU_PROGRAM_H
