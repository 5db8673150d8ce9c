//===- Memory.h - The address space that GPUs see -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Device memory has an address at which nothing is mapped, and its bytes lie
// elsewhere, so host code that follows a device pointer crashes as it does with
// a discrete GPU.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_UTILS_SIM_MACHINE_MEMORY_H
#define HEDDLE_UTILS_SIM_MACHINE_MEMORY_H

#include "Machine/Target.h"
#include <array>
#include <atomic>
#include <memory>

namespace heddle::sim {

class CodeObject;

/// One allocation.
struct Region {
  ~Region();

  uint64_t Base = 0;
  uint64_t Size = 0;
  char *Bytes = nullptr;
  /// The GPU whose memory this is; null for the host's.
  const Target *Owner = nullptr;
  bool FineGrained = false;
  /// Whether the bytes are the program's own, pinned for the GPUs.
  bool Pinned = false;
  /// A bit for each other GPU that may use the owner's memory.
  std::atomic<uint32_t> Peers = 0;
  uint64_t ReadOnlyPrefix = 0;
  /// What was loaded here, if anything.
  std::shared_ptr<CodeObject> Code;

  bool contains(uint64_t Address) const { return Address - Base < Size; }
  bool isMappedFor(const Target &GPU) const {
    return !Owner || Owner == &GPU || (Peers >> GPU.Index & 1);
  }
};

/// An access that holds a region keeps its bytes alive after a free.
using RegionRef = std::shared_ptr<Region>;

enum class HostAccess : bool { None, Direct };

/// Returns zeroed memory, or null if there is no room.
RegionRef allocateRegion(uint64_t Size, const Target *Owner, bool FineGrained,
                         HostAccess Access);
/// Gives the program's memory a second address, for the GPUs.
RegionRef pinRegion(void *Bytes, uint64_t Size, bool FineGrained);
/// Each returns false if there is no such region.
bool freeRegion(uint64_t Base);
bool unpinRegion(void *Bytes);

RegionRef findRegion(uint64_t Address);
/// Says where \p Address lies, for a message about a bad access.
std::string describeAddress(uint64_t Address);
uint64_t allocatedBytes(const Target &GPU);

/// Remembers the regions in use, to find them without a lock.
class RegionCache {
public:
  /// Forgets regions if any was freed.
  void refresh();
  const Region *find(uint64_t Address);

private:
  std::array<RegionRef, 16> Entries;
  unsigned NextVictim = 0;
  uint64_t SeenFrees = 0;
};

} // namespace heddle::sim

#endif // HEDDLE_UTILS_SIM_MACHINE_MEMORY_H
