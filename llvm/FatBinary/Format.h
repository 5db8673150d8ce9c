//===- Format.h - The bytes of a fat binary -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What the reader and the writer share. Every release must read what any
// earlier one wrote, so nothing here may change; docs/fat-binary.md says how to
// add to it.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_FATBINARY_FORMAT_H
#define HEDDLE_FATBINARY_FORMAT_H

#include "FatBinary/Digest.h"

#include <bit>
#include <cstddef>

namespace heddle::fatbin::format {

static_assert(std::endian::native == std::endian::little);

inline constexpr std::array<char, 8> Magic = {'\x89', 'H', 'E', 'D',
                                              'D',    'L', 'E', '\n'};
inline constexpr uint32_t CurrentVersion = 1;

struct FileHeader {
  std::array<char, 8> Magic;
  uint32_t Version;
  uint32_t CudaArch;
  uint64_t Size;
  uint32_t SectionCount;
  uint32_t Reserved;
  std::array<char, 16> Producer;
  uint64_t DirectoryChecksum;
  /// Of all the fields above.
  uint64_t HeaderChecksum;
};
static_assert(sizeof(FileHeader) == 64);

enum class Codec : uint32_t { None, Zstd };

/// The directory follows the header, and holds one of these for each section.
struct SectionHeader {
  uint64_t Offset;
  uint64_t StoredSize;
  uint64_t Size;
  Codec Encoding;
  uint32_t Reserved;
  Digest StoredDigest;
};
static_assert(sizeof(SectionHeader) == 48);

inline constexpr uint32_t TableSection = 0;

enum class Record : uint32_t { Name = 1, Kernel, Symbol, Data, Image };

/// Set in the type of a record that a reader must not pass over.
inline constexpr uint32_t EssentialRecord = 1u << 31;

inline constexpr uint32_t ConstantSymbol = 1;

template <typename T> std::string_view bytesOf(const T &Value) {
  return {reinterpret_cast<const char *>(&Value), sizeof(T)};
}

inline uint64_t headerChecksum(const FileHeader &H) {
  return checksum(bytesOf(H).substr(0, offsetof(FileHeader, HeaderChecksum)));
}

} // namespace heddle::fatbin::format

#endif // HEDDLE_FATBINARY_FORMAT_H
