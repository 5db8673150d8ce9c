//===- Debug.h - The interface of debug images ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A debug image is a CPU image with full debug information, checks of its
// memory accesses, or both. docs/debugging.md describes it.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_ABI_DEBUG_H
#define HEDDLE_ABI_DEBUG_H

#include "ABI/CPU.h"

namespace heddle::abi::debug {

/// Every x86-64 processor runs it.
inline constexpr char Arch[] = "cpu:x86-64";

/// A debug image exports the first of these; one with checks, both.
inline constexpr char ImageMarker[] = "heddle.debug";
inline constexpr char ChecksMarker[] = "heddle.checks";

/// Unused bytes after a variable, so that an overrun hits no other.
inline constexpr uint32_t RedZoneBytes = 256;

struct Variable {
  /// In the data segment, or in the block's shared memory.
  uint64_t Offset, Bytes;
  const char *Name;
};

struct Kernel {
  const char *Name;
  /// The shared variables that it can reach.
  const Variable *Shared;
  uint64_t SharedCount;
  /// The module's variables, by rising offset.
  const Variable *Data;
  uint64_t DataCount, DataBytes;
};

/// One access in the source.
struct Site {
  /// "app.cu:12:5 in scale"
  const char *Place;
  uint64_t IsWrite;
};

/// What the checks know about a running block.
struct BlockState {
  const Kernel *Running;
  /// The latest access to memory whose bounds only AddressSanitizer knows. It
  /// passes unmapped memory, so this explains the fault that then follows.
  const Site *At;
  const char *Address;
  uint64_t Bytes;
  uint32_t Thread[3];

  /// It lies at the end of the block's shared arena, which no kernel is given.
  static BlockState &in(char *Arena) {
    return reinterpret_cast<BlockState *>(Arena + cpu::SharedArenaBytes)[-1];
  }
};

} // namespace heddle::abi::debug

#endif // HEDDLE_ABI_DEBUG_H
