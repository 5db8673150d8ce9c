//===- StackPool.cpp - The stacks of a block's threads --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CPU/StackPool.h"
#include "CPU/Memory.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <sys/mman.h>

using namespace heddle::backend::cpu;

/// MADV_GUARD_INSTALL, from Linux 6.13, makes a guard within a mapping.
constexpr int InstallGuard = 102;

/// Before that, each guard costs two of the 65530 mappings that a process may
/// have. A large machine would use them all, so past this many only the stacks
/// of unknown depth get guards.
constexpr uint32_t MaxProtectedPages = 16384;
static std::atomic<uint32_t> ProtectedPages;

bool StackPool::reserve(uint32_t Count, size_t Bytes, bool MustGuard) {
  // Two more pages hold the guard and the staggered top. An odd number spreads
  // the stacks over the TLB's sets.
  size_t Needed = (((Bytes + PageBytes - 1) / PageBytes + 2) | 1) * PageBytes;
  if (Count > Capacity || Needed > Stride) {
    // Growing in both ways keeps two kernels from evicting each other's stacks.
    constexpr size_t Ordinary = 1 << 20;
    size_t NewStride = std::max(Needed, Stride <= Ordinary ? Stride : 0);
    uint32_t NewCapacity =
        std::max(std::bit_ceil(Count), Needed <= Ordinary ? Capacity : 0);
    unmap();
    void *Mapping =
        mmap(nullptr, NewCapacity * NewStride, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (Mapping == MAP_FAILED)
      return false;
    Base = static_cast<char *>(Mapping);
    Stride = NewStride;
    Capacity = NewCapacity;
    madvise(Base, Capacity * Stride, MADV_NOHUGEPAGE);
  }
  while (Guarded < Count)
    if (!addGuard(MustGuard))
      return !MustGuard;
  return true;
}

bool StackPool::addGuard(bool MustGuard) {
  char *Page = Base + Guarded * Stride;
  if (madvise(Page, PageBytes, InstallGuard) != 0) {
    if ((!MustGuard && ProtectedPages >= MaxProtectedPages) ||
        mprotect(Page, PageBytes, PROT_NONE) != 0)
      return false;
    ++Protected;
    ++ProtectedPages;
  }
  ++Guarded;
  return true;
}

bool StackPool::isGuard(const void *Address) const {
  size_t Offset = uintptr_t(Address) - uintptr_t(Base);
  return Offset < Capacity * Stride && Offset % Stride < PageBytes;
}

void StackPool::unmap() {
  if (Base)
    munmap(Base, Capacity * Stride);
  ProtectedPages -= Protected;
  Base = nullptr;
  Stride = Capacity = Guarded = Protected = 0;
}
