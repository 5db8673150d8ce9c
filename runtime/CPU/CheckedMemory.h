//===- CheckedMemory.h - Device memory under AddressSanitizer -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Kernels that check their accesses ask AddressSanitizer for the bounds. So
// memory then comes from its heap, and in exactly the size that was asked for.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_CPU_CHECKEDMEMORY_H
#define HEDDLE_RUNTIME_CPU_CHECKEDMEMORY_H

#include "ABI/Debug.h"
#include "Backend/Log.h"

#include <atomic>
#include <cstdlib>

extern "C" [[gnu::weak, gnu::visibility("default")]] int
__sanitizer_get_ownership(const volatile void *);
extern "C" [[gnu::weak, gnu::visibility("default")]] void __asan_init();

namespace heddle::backend::cpu {

inline bool hasAddressSanitizer() { return __asan_init; }

inline std::atomic<bool> IsCheckingMemory;

inline void startCheckingMemory() { IsCheckingMemory = hasAddressSanitizer(); }

/// Null if memory is short.
inline void *allocateChecked(size_t Bytes) {
  // The padding for this is poisoned, which keeps allocations well apart.
  constexpr size_t Alignment = 4096;
  void *Memory;
  return posix_memalign(&Memory, Alignment, Bytes) ? nullptr : Memory;
}

/// Whether allocateChecked() gave \p Memory, which free() then takes.
inline bool isChecked(const void *Memory) {
  return IsCheckingMemory && __sanitizer_get_ownership(Memory);
}

/// If a checked access of the block with \p Arena faulted at \p Address, says
/// which thread made it, and where; else nothing.
inline std::string locateAccess(char *Arena, const void *Address) {
  const auto &Latest = abi::debug::BlockState::in(Arena);
  if (!IsCheckingMemory ||
      uintptr_t(Address) - uintptr_t(Latest.Address) >= Latest.Bytes)
    return {};
  return format(": an out-of-bounds %s by thread (%u,%u,%u) at %s",
                Latest.At->IsWrite ? "write" : "read", Latest.Thread[0],
                Latest.Thread[1], Latest.Thread[2], Latest.At->Place);
}

} // namespace heddle::backend::cpu

#endif // HEDDLE_RUNTIME_CPU_CHECKEDMEMORY_H
