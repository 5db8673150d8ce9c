//===- Target.cpp - The GPUs that can be simulated ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Machine/Target.h"
#include "Machine/Stop.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/ELF.h"

using namespace llvm;
using namespace llvm::ELF;
using namespace heddle::sim;

// The scratch limits are the largest COMPUTE_TMPRING_SIZE.WAVESIZE.
static constexpr Target KnownTargets[] = {
    {"gfx906", Family::GCN5, EF_AMDGPU_MACH_AMDGCN_GFX906, 256, 0x1fff << 10},
    {"gfx90a", Family::CDNA2, EF_AMDGPU_MACH_AMDGCN_GFX90A, 512, 0x1fff << 10},
    {"gfx942", Family::CDNA3, EF_AMDGPU_MACH_AMDGCN_GFX942, 512, 0x1fff << 10},
    {"gfx1030", Family::RDNA2, EF_AMDGPU_MACH_AMDGCN_GFX1030, 1024,
     0x1fff << 10},
    {"gfx1100", Family::RDNA3, EF_AMDGPU_MACH_AMDGCN_GFX1100, 1536,
     0x7fff << 8},
    {"gfx1201", Family::RDNA4, EF_AMDGPU_MACH_AMDGCN_GFX1201, 1536,
     0x3ffff << 8},
};

std::string Target::fullName() const {
  if (!hasFeatureSuffixes())
    return Name.str();
  return (Name + (SramEcc ? ":sramecc+" : ":sramecc-") +
          (Xnack ? ":xnack+" : ":xnack-"))
      .str();
}

static Target parseTarget(StringRef Text) {
  SmallVector<StringRef> Parts(split(Text, ':'));
  const Target *Known = find_if(
      KnownTargets, [&](const Target &T) { return T.Name == Parts[0]; });
  if (Known == std::end(KnownTargets))
    stop("unknown target '" + Parts[0] + "'; the targets are " +
         join(map_range(KnownTargets, [](const Target &T) { return T.Name; }),
              ", "));

  Target GPU = *Known;
  GPU.SramEcc = GPU.hasFeatureSuffixes();
  for (StringRef Feature : drop_begin(Parts)) {
    if (!GPU.hasFeatureSuffixes() ||
        !is_contained({"xnack+", "xnack-", "sramecc+", "sramecc-"}, Feature))
      stop(GPU.Name + " has no feature '" + Feature + "'");
    (Feature.starts_with("xnack") ? GPU.Xnack : GPU.SramEcc) =
        Feature.ends_with("+");
  }
  return GPU;
}

std::vector<Target> heddle::sim::parseTargets(StringRef List) {
  constexpr unsigned MaxGPUs = 16;
  SmallVector<StringRef> Names;
  List.split(Names, ',');
  if (Names.size() > MaxGPUs)
    stop("at most " + Twine(MaxGPUs) + " GPUs can be simulated");
  std::vector<Target> GPUs;
  for (StringRef Name : Names) {
    GPUs.push_back(parseTarget(Name));
    GPUs.back().Index = GPUs.size() - 1;
  }
  return GPUs;
}

std::string heddle::sim::processorName(unsigned ELFMachine) {
  for (const Target &Known : KnownTargets)
    if (Known.ELFMachine == ELFMachine)
      return Known.Name.str();
  return "processor " + hex(ELFMachine);
}
