//===- Dispatch.h - Runs one kernel launch --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_UTILS_SIM_MACHINE_DISPATCH_H
#define HEDDLE_UTILS_SIM_MACHINE_DISPATCH_H

#include "Machine/Wave.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/AMDHSAKernelDescriptor.h"
#include <list>

namespace heddle::sim {

/// What a dispatch packet and its queue say.
struct DispatchRequest {
  uint64_t KernelObject;
  uint64_t Arguments;
  uint64_t PacketAddress;
  uint64_t QueueAddress;
  uint64_t Id;
  std::array<uint32_t, 3> GridThreads;
  std::array<uint32_t, 3> BlockThreads;
  uint32_t LDSBytes;
  uint32_t ScratchBytesPerLane;
};

class Dispatch {
public:
  /// Stops if \p GPU could not launch this.
  Dispatch(const Target &GPU, const DispatchRequest &Request);

  /// Starts the blocks that fit, and gives the resident waves a turn each.
  void step();
  bool isDone() const { return Waves.empty() && NextBlock == NumBlocks; }

  /// Whether, for a good while, every wave has waited at a barrier or gone
  /// through states that it was in before. Only another party can end that.
  bool isStuck() const;
  /// Says where the waves are.
  std::string describeWaves() const;

  /// Whether a wave has interrupted the host since the last call.
  bool takeInterrupt() { return std::exchange(Kernel.Interrupted, false); }

private:
  void checkResources() const;
  void startBlock();
  void startWave(Block &Group, unsigned Index,
                 const std::array<uint32_t, 3> &Extent);
  void setUpScalars(Wave &W) const;
  void retire();
  void watchForProgress();

  DispatchRequest Request;
  llvm::amdhsa::kernel_descriptor_t Descriptor;
  CodeObject *Code;
  Launch Kernel;
  std::array<uint32_t, 3> GridBlocks;
  uint64_t NumBlocks = 1;
  uint64_t NextBlock = 0;
  unsigned WavesPerBlock;
  unsigned MaxResidentBlocks;
  std::list<Block> Blocks;
  std::vector<std::unique_ptr<Wave>> Waves;

  uint64_t QuietSteps = 0;
  unsigned RepeatedSamples = 0;
  llvm::DenseSet<uint64_t> SeenStates;
};

} // namespace heddle::sim

#endif // HEDDLE_UTILS_SIM_MACHINE_DISPATCH_H
