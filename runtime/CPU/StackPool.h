//===- StackPool.h - The stacks of a block's threads ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_CPU_STACKPOOL_H
#define HEDDLE_RUNTIME_CPU_STACKPOOL_H

#include "ABI/Launch.h"

#include <cstddef>

namespace heddle::backend::cpu {

/// Stacks of one size in one mapping, each above a guard page. Only the pages
/// that threads touch take memory.
class StackPool {
public:
  StackPool() = default;
  StackPool(const StackPool &) = delete;
  ~StackPool() { unmap(); }

  /// Makes room for \p Count stacks; false if there is none. \p MustGuard says
  /// that \p Bytes is only a guess at their depth.
  bool reserve(uint32_t Count, size_t Bytes, bool MustGuard);

  const char *begin() const { return Base; }
  const char *end() const { return Base + Capacity * Stride; }
  bool isGuard(const void *Address) const;
  /// How far \p Address is from the upper end of its stack.
  size_t bytesAbove(const char *Address) const {
    return Stride - (Address - Base) % Stride;
  }

  /// Returns the top of a stack, preferring one that is still in the cache.
  char *acquire() {
    if (FreeCount)
      return Free[--FreeCount];
    // Tops at one offset in their pages would all share a few cache sets.
    uint32_t Index = Used++;
    return Base + (Index + 1) * Stride - (Index * 7 % 48) * 64;
  }
  void release(char *Top) { Free[FreeCount++] = Top; }
  void releaseAll() { Used = FreeCount = 0; }

private:
  bool addGuard(bool MustGuard);
  void unmap();

  char *Base = nullptr;
  size_t Stride = 0;
  uint32_t Capacity = 0, Guarded = 0, Protected = 0;
  uint32_t Used = 0, FreeCount = 0;
  char *Free[abi::MaxThreadsPerBlock];
};

} // namespace heddle::backend::cpu

#endif // HEDDLE_RUNTIME_CPU_STACKPOOL_H
