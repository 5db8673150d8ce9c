//===- Grid.h - Launching a kernel ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_CPU_GRID_H
#define HEDDLE_RUNTIME_CPU_GRID_H

#include "ABI/CPU.h"
#include "Backend/Backend.h"
#include "CPU/Engine.h"

namespace heddle::backend::cpu {

class CPUKernel final : public Kernel {
public:
  CPUKernel(const abi::cpu::Kernel &Code, const fatbin::Kernel &Entry,
            const Properties &Props);

  uint32_t residentBlocks(uint32_t Threads,
                          uint32_t DynamicSharedBytes) const override;

  /// \p RecursionBytes is the stack that the program has asked for.
  std::unique_ptr<Command> makeLaunch(const void *Arguments,
                                      size_t RecursionBytes) const;

private:
  class Grid;

  const abi::cpu::Kernel &Code;
  const Properties &Props;
  std::string Name;
  uint32_t HeaderOffset;
};

} // namespace heddle::backend::cpu

#endif // HEDDLE_RUNTIME_CPU_GRID_H
