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
inline void *allocateChecked(size_t Bytes, size_t Alignment) {
  void *Memory;
  return posix_memalign(&Memory, Alignment, Bytes) ? nullptr : Memory;
}

/// Whether allocateChecked() gave \p Memory, which free() then takes.
inline bool isChecked(const void *Memory) {
  return IsCheckingMemory && __sanitizer_get_ownership(Memory);
}

} // namespace heddle::backend::cpu

#endif // HEDDLE_RUNTIME_CPU_CHECKEDMEMORY_H
