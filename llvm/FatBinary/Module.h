//===- Module.h - The contents of a fat binary ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// One translation unit's device code, as the compiler hands it to the writer
// and as the runtime gets it from the reader.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_FATBINARY_MODULE_H
#define HEDDLE_FATBINARY_MODULE_H

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace heddle::fatbin {

/// The ELF section that holds an object's fat binaries, one after the other.
inline constexpr char SectionName[] = ".heddle_fatbin";

/// Relocatable code makes the symbols of static kernels and variables unique
/// with a suffix, which no demangler knows.
inline std::string_view withoutSourceID(std::string_view Symbol) {
  return Symbol.substr(
      0, std::min(Symbol.rfind("__intern__"), Symbol.rfind("__static__")));
}

struct Parameter {
  uint32_t Offset = 0;
  uint32_t Size = 0;
};

struct Kernel {
  std::string Name;
  std::vector<Parameter> Parameters;
  uint32_t ParameterBytes = 0;
  uint32_t StaticSharedBytes = 0;
  /// From __launch_bounds__; 0 if the kernel has none.
  uint32_t MaxThreads = 0;
};

/// A __device__ or __constant__ variable that the host can name.
struct Symbol {
  std::string Name;
  /// Where it lies in the data segment.
  uint64_t Offset = 0;
  uint64_t Size = 0;
  bool IsConstant = false;
};

/// All of a module's variables. The runtime allocates one copy on each device,
/// whichever image it runs there, and passes its address to every launch.
struct DataSegment {
  uint64_t Size = 0;
  uint32_t Alignment = 1;
  /// The first bytes; the rest start as zero.
  std::string Initial;
  /// Offsets in Initial of 64-bit words, to which the runtime adds the
  /// segment's address.
  std::vector<uint64_t> Relocations;
};

enum class ImageKind : uint32_t {
  /// Portable SPIR-V.
  Portable,
  /// Machine code for one architecture.
  Native,
  /// Raised LLVM bitcode that still awaits the device link.
  Relocatable,
};

struct Image {
  ImageKind Kind = ImageKind::Portable;
  /// For a native image, its target: "gfx90a:xnack-", "cpu:x86-64-v3".
  std::string Arch;
  /// NativeABIVersion for a native image, else the operation set it needs.
  uint32_t Version = 0;
  std::string Bytes;
};

struct Module {
  /// The source file's name, for messages.
  std::string Name;
  /// The value that __CUDA_ARCH__ had.
  uint32_t CudaArch = 0;
  std::vector<Kernel> Kernels;
  std::vector<Symbol> Symbols;
  DataSegment Data;
  std::vector<Image> Images;
};

} // namespace heddle::fatbin

#endif // HEDDLE_FATBINARY_MODULE_H
