//===- Occupancy.cpp - How full a kernel keeps an AMD GPU -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Occupancy.h"
#include "llvm/TargetParser/TargetParser.h"

using namespace heddle;
using namespace llvm;

namespace {
struct ComputeUnit {
  static constexpr unsigned SIMDs = 4;
  unsigned Lanes, WavesPerSIMD;
  /// A SIMD's vector registers, and how many a wavefront takes at a time.
  unsigned Registers, RegisterStep;
  unsigned SharedBytes, Barriers;
};
} // namespace

static ComputeUnit computeUnitOf(const Arch &Target) {
  StringRef Name = Target.processor();
  AMDGPU::IsaVersion ISA = AMDGPU::getIsaVersion(Name);
  unsigned Shared = Target.maxSharedBytes();
  if (is_contained({"gfx90a", "gfx942", "gfx950"}, Name))
    return {64, 8, 512, 8, Shared, 16};
  if (ISA.Major == 9)
    return {64, 10, 256, 4, Shared, 16};
  if (ISA.Major == 10 && ISA.Minor == 1)
    return {32, 20, 1024, 8, 2 * Shared, 32};
  if (ISA.Major == 12 || is_contained({"gfx1100", "gfx1101", "gfx1151"}, Name))
    return {32, 16, 1536, 24, 2 * Shared, 32};
  return {32, 16, 1024, 16, 2 * Shared, 32};
}

static unsigned wavesThatRegistersAllow(const ComputeUnit &Unit,
                                        const KernelResources &Kernel) {
  unsigned Waves =
      Unit.Registers /
      alignTo(std::max(Kernel.VectorRegisters, 1u), Unit.RegisterStep);
  // From gfx10 on, there are scalar registers for every wavefront.
  constexpr unsigned ScalarRegisters = 800;
  if (Unit.Lanes == 64)
    Waves =
        std::min(Waves, ScalarRegisters / std::max(Kernel.ScalarRegisters, 1u));
  return Waves * Unit.SIMDs;
}

tool::Occupancy tool::computeOccupancy(const Arch &Target,
                                       const KernelResources &Kernel,
                                       unsigned Threads) {
  ComputeUnit Unit = computeUnitOf(Target);
  unsigned PerBlock = divideCeil(Threads, Unit.Lanes);
  unsigned MaxWaves = Unit.WavesPerSIMD * Unit.SIMDs;
  // A block of one wavefront needs no barrier.
  const std::pair<unsigned, StringRef> Limits[] = {
      {PerBlock == 1 ? MaxWaves : std::min(MaxWaves / PerBlock, Unit.Barriers),
       "block size"},
      {wavesThatRegistersAllow(Unit, Kernel) / PerBlock, "registers"},
      {Unit.SharedBytes / std::max(Kernel.SharedBytes, 1u), "shared memory"}};
  auto [Blocks, Limit] = *min_element(Limits, less_first());
  unsigned Waves = Blocks * PerBlock;
  return {Waves, MaxWaves, Waves == MaxWaves ? "" : Limit};
}
