//===- Memory.cpp - The address space that GPUs see -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Machine/Memory.h"
#include "Machine/Stop.h"
#include "llvm/Support/MathExtras.h"
#include <map>
#include <mutex>
#include <sys/mman.h>
#include <utility>

using namespace heddle;
using namespace heddle::sim;

namespace {
struct AddressSpace {
  std::mutex Lock;
  std::map<uint64_t, RegionRef> Regions;
  std::multimap<void *, uint64_t> PinnedBases;
  std::map<const Target *, uint64_t> Allocated;
  std::atomic<uint64_t> Frees = 0;
  /// What is left of a range that no one else will map.
  uint64_t NextAddress = 0, AddressesLeft = 0;
};
} // namespace

// Never destroyed: the GPU's thread outlives main().
static AddressSpace &Space = *new AddressSpace;

static constexpr uint64_t PageSize = 4096;

/// Leaves a gap after each region, so that an overrun reaches no other.
static uint64_t mappedSize(uint64_t Size) {
  return llvm::alignTo(Size, PageSize) + 2 * PageSize;
}

static char *mapPages(uint64_t Size, int Protection) {
  void *Pages = mmap(nullptr, mappedSize(Size), Protection,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return Pages == MAP_FAILED ? nullptr : static_cast<char *>(Pages);
}

/// Returns addresses that were never used before, or zero. Taking them from a
/// few large ranges keeps within Linux's limit on the number of mappings.
static uint64_t reserveAddresses(uint64_t Size) {
  uint64_t Needed = mappedSize(Size);
  if (Needed > Space.AddressesLeft) {
    uint64_t Range = std::max(Needed, Target::MemoryBytes);
    char *Pages = mapPages(Range, PROT_NONE);
    if (!Pages)
      return 0;
    Space.NextAddress = reinterpret_cast<uint64_t>(Pages);
    Space.AddressesLeft = Range;
  }
  Space.AddressesLeft -= Needed;
  return std::exchange(Space.NextAddress, Space.NextAddress + Needed);
}

Region::~Region() {
  if (Bytes && !Pinned)
    munmap(Bytes, mappedSize(Size));
}

RegionRef sim::allocateRegion(uint64_t Size, const Target *Owner,
                              bool FineGrained, HostAccess Access) {
  std::lock_guard Guard(Space.Lock);
  if (Owner && Size > Target::MemoryBytes - Space.Allocated[Owner])
    return nullptr;
  auto New = std::make_shared<Region>();
  New->Size = Size;
  New->Owner = Owner;
  New->FineGrained = FineGrained;
  New->Bytes = mapPages(Size, PROT_READ | PROT_WRITE);
  New->Base = Access == HostAccess::Direct
                  ? reinterpret_cast<uint64_t>(New->Bytes)
                  : reserveAddresses(Size);
  if (!New->Bytes || !New->Base)
    return nullptr;
  Space.Allocated[Owner] += Size;
  return Space.Regions[New->Base] = New;
}

RegionRef sim::pinRegion(void *Bytes, uint64_t Size, bool FineGrained) {
  std::lock_guard Guard(Space.Lock);
  uint64_t Pages = reserveAddresses(Size);
  if (!Pages)
    return nullptr;
  auto New = std::make_shared<Region>();
  New->Base = Pages + reinterpret_cast<uint64_t>(Bytes) % PageSize;
  New->Size = Size;
  New->Bytes = static_cast<char *>(Bytes);
  New->FineGrained = FineGrained;
  New->Pinned = true;
  Space.Allocated[nullptr] += Size;
  Space.PinnedBases.emplace(Bytes, New->Base);
  return Space.Regions[New->Base] = New;
}

bool sim::freeRegion(uint64_t Base) {
  std::lock_guard Guard(Space.Lock);
  auto Node = Space.Regions.extract(Base);
  if (!Node)
    return false;
  Space.Allocated[Node.mapped()->Owner] -= Node.mapped()->Size;
  ++Space.Frees;
  return true;
}

bool sim::unpinRegion(void *Bytes) {
  std::unique_lock Guard(Space.Lock);
  auto Node = Space.PinnedBases.extract(Bytes);
  Guard.unlock();
  return Node && freeRegion(Node.mapped());
}

static RegionRef lastRegionUpTo(uint64_t Address) {
  std::lock_guard Guard(Space.Lock);
  auto Next = Space.Regions.upper_bound(Address);
  return Next == Space.Regions.begin() ? nullptr : std::prev(Next)->second;
}

RegionRef sim::findRegion(uint64_t Address) {
  RegionRef Nearest = lastRegionUpTo(Address);
  return Nearest && Nearest->contains(Address) ? Nearest : nullptr;
}

std::string sim::describeAddress(uint64_t Address) {
  RegionRef Nearest = lastRegionUpTo(Address);
  if (!Nearest || Address - Nearest->Base >= mappedSize(Nearest->Size))
    return hex(Address);
  return (hex(Address) + " (offset " + llvm::Twine(Address - Nearest->Base) +
          " from an allocation of " + llvm::Twine(Nearest->Size) + " bytes)")
      .str();
}

uint64_t sim::allocatedBytes(const Target &GPU) {
  std::lock_guard Guard(Space.Lock);
  return Space.Allocated[&GPU];
}

void RegionCache::refresh() {
  uint64_t Frees = Space.Frees;
  if (Frees != SeenFrees)
    Entries = {};
  SeenFrees = Frees;
}

const Region *RegionCache::find(uint64_t Address) {
  for (const RegionRef &Entry : Entries)
    if (Entry && Entry->contains(Address))
      return Entry.get();
  RegionRef &Victim = Entries[NextVictim++ % Entries.size()];
  Victim = findRegion(Address);
  return Victim.get();
}
