//===- Parts.cpp - Some kernels of a portable module ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Portable/Parts.h"
#include "Portable/Binary.h"

using namespace llvm;
using namespace heddle;
using namespace heddle::spirv;

/// Takes some twenty times as long to lower as a lowering takes to start.
static constexpr size_t MinPartBytes = 32 * 1024;
/// Each part reads the heading of every function.
static constexpr size_t MaxParts = 64;

/// For an instruction of the subset, in a function's body; 0 if it has none.
static uint32_t resultOf(Words I) {
  if (I.opcode() == OpLabel)
    return I[1];
  bool IsTerminator = I.opcode() >= OpBranch && I.opcode() <= OpUnreachable;
  return IsTerminator || is_contained({OpLine, OpNoLine, OpStore}, I.opcode())
             ? 0
             : I[2];
}

Expected<std::unique_ptr<PortableIndex>>
PortableIndex::create(StringRef Binary) {
  Expected<std::string> Unsealed = unsealBinary(Binary);
  if (!Unsealed)
    return Unsealed.takeError();
  std::unique_ptr<PortableIndex> Index(new PortableIndex(std::move(*Unsealed)));
  if (Error E = Index->index())
    return E;
  return Index;
}

Error PortableIndex::index() {
  std::vector<Words> Instructions;
  if (Error E = splitInstructions(Binary).moveInto(Instructions))
    return E;
  // The key is wide so that no id is one of the map's reserved values.
  DenseMap<uint64_t, uint32_t> Owners;
  uint32_t Function = 0;
  Definition *Open = nullptr;
  for (Words I : Instructions) {
    if (I.opcode() == OpEntryPoint) {
      Names.push_back(I.stringAt(3));
      Kernels[Names.back()] = I[2];
    } else if (I.opcode() == OpName || I.opcode() == OpDecorate) {
      Annotations.emplace_back(I.Bytes, I[1]);
    } else if (I.opcode() == OpFunction) {
      Function = I[2];
    } else if (I.opcode() == OpFunctionEnd) {
      Open = nullptr;
    } else if (Open) {
      Open->Body = {Open->Body.data(), Open->Body.size() + I.Bytes.size()};
      if (uint32_t Result = resultOf(I))
        Owners[Result] = Function;
      if (I.opcode() == OpFunctionCall)
        Open->Callees.push_back(I[3]);
    } else if (I.opcode() == OpLabel) {
      Open = &Definitions[Function];
      Open->Body = {I.Bytes.end(), 0};
    }
  }
  for (uint32_t &Target : make_second_range(Annotations))
    Target = Owners.lookup(Target);
  return Error::success();
}

SmallVector<uint32_t> PortableIndex::reach(StringRef Kernel,
                                           DenseSet<uint32_t> &Reached) const {
  SmallVector<uint32_t> Added, Pending{Kernels.lookup(Kernel)};
  while (!Pending.empty()) {
    const auto *Found = Definitions.find(Pending.pop_back_val());
    if (Found != Definitions.end() && Reached.insert(Found->first).second) {
      Added.push_back(Found->first);
      Pending.append(Found->second.Callees);
    }
  }
  return Added;
}

std::vector<Part> PortableIndex::partition() const {
  size_t Goal = std::max(MinPartBytes, Binary.size() / MaxParts);
  std::vector<Part> Parts(1);
  DenseSet<uint32_t> InPart, InAny;
  size_t Fresh = 0, Repeated = 0;
  for (StringRef Kernel : Names) {
    // Functions that parts share are lowered in each. This bounds that work.
    if (Fresh >= std::max(Goal, Repeated)) {
      Parts.emplace_back();
      InPart.clear();
      Fresh = Repeated = 0;
    }
    Parts.back().push_back(Kernel);
    for (uint32_t Function : reach(Kernel, InPart))
      (InAny.insert(Function).second ? Fresh : Repeated) +=
          Definitions.find(Function)->second.Body.size();
  }
  return Parts;
}

std::string PortableIndex::extract(const Part &Wanted) const {
  DenseSet<uint32_t> Needed;
  for (StringRef Kernel : Wanted)
    reach(Kernel, Needed);

  std::string Result;
  const char *Copied = Binary.data();
  auto Omit = [&](StringRef Bytes) {
    Result.append(Copied, Bytes.begin());
    Copied = Bytes.end();
  };
  for (auto [Bytes, Function] : Annotations)
    if (Function && !Needed.contains(Function))
      Omit(Bytes);
  // Entry points and line tables still refer to these functions.
  for (const auto &[Function, Definition] : Definitions)
    if (!Needed.contains(Function)) {
      Omit(Definition.Body);
      Result += {char(OpUnreachable), 0, 1, 0};
    }
  return Result.append(Copied, Binary.data() + Binary.size());
}
