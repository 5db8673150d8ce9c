//===- Target.h - The GPUs that can be simulated --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_UTILS_SIM_MACHINE_TARGET_H
#define HEDDLE_UTILS_SIM_MACHINE_TARGET_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace heddle::sim {

/// In order of release within GCN and CDNA, then within RDNA.
enum class Family : uint8_t { GCN5, CDNA2, CDNA3, RDNA2, RDNA3, RDNA4 };

/// One simulated GPU. It is far smaller than the real one, so that few waves
/// are resident at once.
struct Target {
  static constexpr unsigned ComputeUnits = 4;
  static constexpr unsigned WavesPerComputeUnit = 32;
  static constexpr unsigned LDSBytes = 64 << 10;
  static constexpr uint64_t MemoryBytes = uint64_t(8) << 30;

  llvm::StringRef Name;
  Family Generation;
  unsigned ELFMachine;
  /// Vector registers in a SIMD, for waves of the native size.
  unsigned VGPRsPerSIMD;
  unsigned MaxScratchBytesPerWave;
  bool Xnack = false;
  bool SramEcc = false;
  /// The position among the process's GPUs.
  unsigned Index = 0;

  bool isRDNA() const { return Generation >= Family::RDNA2; }
  bool hasFeatureSuffixes() const { return !isRDNA(); }
  bool hasAccumulators() const {
    return Generation == Family::CDNA2 || Generation == Family::CDNA3;
  }
  bool hasPackedThreadIds() const {
    return hasAccumulators() || Generation >= Family::RDNA3;
  }
  /// Whether the hardware, rather than the kernel, sets up FLAT_SCRATCH.
  bool hasArchitectedScratch() const {
    return Generation == Family::CDNA3 || Generation >= Family::RDNA3;
  }
  /// Whether every device-scope atomic works on fine-grained memory.
  bool hasFineGrainedAtomics() const {
    return Generation == Family::CDNA3 || Generation == Family::RDNA4;
  }
  unsigned waveSize() const { return isRDNA() ? 32 : 64; }

  /// As in "gfx90a:sramecc+:xnack-".
  std::string fullName() const;
};

/// Parses a list such as "gfx90a:xnack+,gfx1100". Stops if it is wrong.
std::vector<Target> parseTargets(llvm::StringRef List);

/// Names the processor in an ELF header's flags.
std::string processorName(unsigned ELFMachine);

} // namespace heddle::sim

#endif // HEDDLE_UTILS_SIM_MACHINE_TARGET_H
