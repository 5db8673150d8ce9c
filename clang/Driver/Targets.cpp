//===- Targets.cpp - What to compile device code for ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Driver/Targets.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"

using namespace llvm;
using namespace heddle;

/// The value of __CUDA_ARCH__ for "sm_86", "compute_90a" or "lto_80".
static std::optional<unsigned> parseCudaArch(StringRef Name) {
  unsigned Number;
  if (!(Name.consume_front("sm_") || Name.consume_front("compute_") ||
        Name.consume_front("lto_")) ||
      Name.consumeInteger(10, Number) || Number >= 1000 ||
      !is_contained({"", "a", "f"}, Name))
    return std::nullopt;
  return Number * 10;
}

Error TargetList::add(StringRef Name) {
  if (std::optional<unsigned> CudaArch = parseCudaArch(Name)) {
    // Old makefiles name older ones, whose code runs on 3.0 too.
    CudaArchs.push_back(std::max(*CudaArch, 300u));
    return Error::success();
  }
  if (!is_contained({"native", "none"}, Name))
    if (Expected<Arch> Parsed = Arch::parse(Name); !Parsed)
      return Parsed.takeError();
  ImageNames.emplace_back(Name);
  return Error::success();
}

Error TargetList::addImage(StringRef Name) {
  // For any other of NVIDIA's names, the portable image has to do.
  if (parseCudaArch(Name))
    if (std::optional<Arch> Target =
            expectedToOptional(Arch::parse(Name.rtrim("af"))))
      PTXTargets.push_back(*Target);
  return add(Name);
}

void TargetList::remove(StringRef Name) {
  erase_if(PTXTargets,
           [&](const Arch &A) { return A.name() == Name.rtrim("af"); });
  if (Name == "all")
    *this = TargetList();
  else if (std::optional<unsigned> CudaArch = parseCudaArch(Name))
    erase(CudaArchs, *CudaArch);
  else
    erase(ImageNames, Name);
}

/// Code for newer architectures than 8.9 tends to need features that only
/// NVIDIA's hardware has, so those are taken only if nothing else is offered.
static unsigned chooseCudaArch(std::vector<unsigned> Offered) {
  sort(Offered);
  auto Newer = upper_bound(Offered, 890u);
  return Newer == Offered.begin() ? *Newer : *std::prev(Newer);
}

static std::vector<Arch> targetsNamed(StringRef ImageName) {
  if (ImageName == "none")
    return {};
  if (ImageName == "native")
    return findPresentGPUs();
  return {cantFail(Arch::parse(ImageName))};
}

Error TargetList::resolve(CompileOptions &Options) const {
  TargetList FromEnvironment;
  if (ImageNames.empty()) {
    std::string Names =
        sys::Process::GetEnv("HEDDLE_OFFLOAD_ARCH").value_or("");
    SmallVector<StringRef> List;
    SplitString(Names, List, ",; ");
    for (StringRef Name : List)
      if (Error E = FromEnvironment.addImage(Name))
        return createStringError("HEDDLE_OFFLOAD_ARCH: " +
                                 toString(std::move(E)));
    if (FromEnvironment.ImageNames.empty())
      FromEnvironment.ImageNames = {"native"};
  }

  for (StringRef Name :
       concat<const std::string>(ImageNames, FromEnvironment.ImageNames))
    for (const Arch &Target : targetsNamed(Name))
      if (!is_contained(Options.Archs, Target))
        Options.Archs.push_back(Target);

  for (const Arch &Target :
       concat<const Arch>(PTXTargets, FromEnvironment.PTXTargets))
    if (!is_contained(Options.Archs, Target))
      Options.Archs.push_back(Target);

  const auto &Offered =
      CudaArchs.empty() ? FromEnvironment.CudaArchs : CudaArchs;
  if (!Offered.empty())
    Options.CudaArch = chooseCudaArch(Offered);
  return Error::success();
}

std::vector<Arch> heddle::findPresentGPUs(StringRef Nodes) {
  std::vector<Arch> Found;
  std::error_code EC;
  for (sys::fs::directory_iterator Node(Nodes, EC), End; !EC && Node != End;
       Node.increment(EC)) {
    auto Properties =
        MemoryBuffer::getFileAsStream(Node->path() + "/properties");
    if (!Properties)
      continue;
    // 90010 stands for gfx90a. A CPU's node has 0.
    StringRef Text =
        (*Properties)->getBuffer().split("gfx_target_version ").second;
    unsigned Version;
    if (Text.consumeInteger(10, Version))
      continue;
    // A GPU that is newer than this compiler runs the portable image.
    if (std::optional<Arch> Target = expectedToOptional(
            Arch::parse(formatv("gfx{0}{1:x-}{2:x-}", Version / 10000,
                                Version / 100 % 100, Version % 100)
                            .str())))
      Found.push_back(*Target);
  }
  sort(Found, [](const Arch &A, const Arch &B) { return A.name() < B.name(); });
  return Found;
}
