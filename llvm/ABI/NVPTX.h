//===- NVPTX.h - The NVIDIA GPUs that Heddle writes PTX for ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_ABI_NVPTX_H
#define HEDDLE_ABI_NVPTX_H

namespace heddle::abi::nvptx {

struct Generation {
  /// 86 for sm_86.
  unsigned Capability;
  /// The oldest PTX that has it and all that the library uses; 78 for 7.8.
  unsigned PTXVersion;
};

/// Ascending. A GPU runs the PTX of every generation up to its own. Those
/// before sm_70 let no thread of a warp wait for another.
inline constexpr Generation Generations[] = {
    {70, 78}, {72, 78},  {75, 78},  {80, 78},  {86, 78},  {87, 78}, {89, 78},
    {90, 78}, {100, 86}, {103, 88}, {110, 90}, {120, 87}, {121, 88}};

/// The newest that a GPU of \p Capability runs; null if there is none.
constexpr const Generation *generationFor(unsigned Capability) {
  const Generation *Found = nullptr;
  for (const Generation &G : Generations)
    Found = G.Capability <= Capability ? &G : Found;
  return Found;
}

} // namespace heddle::abi::nvptx

#endif // HEDDLE_ABI_NVPTX_H
