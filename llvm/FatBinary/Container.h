//===- Container.h - Reading and writing fat binaries ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// docs/fat-binary.md describes the format byte by byte.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_FATBINARY_CONTAINER_H
#define HEDDLE_FATBINARY_CONTAINER_H

#include "FatBinary/Digest.h"
#include "FatBinary/Module.h"
#include "FatBinary/Result.h"

#include <string_view>

namespace heddle::fatbin {

/// The alignment that an object file must give a container. Its size is a
/// multiple of this too, so a linker adds no padding.
inline constexpr uint32_t Alignment = 8;

/// Limits on what is written and read. All but the first count bytes after
/// decompression.
inline constexpr uint64_t MaxContainerBytes = 2ull << 30;
inline constexpr uint64_t MaxImageBytes = 1ull << 30;
inline constexpr uint64_t MaxInitialDataBytes = 1ull << 30;
inline constexpr uint64_t MaxTableBytes = 256ull << 20;
inline constexpr uint64_t MaxDataBytes = 1ull << 40;

struct Error {
  enum Cause {
    Damaged,
    /// It needs a newer Heddle, which the message names.
    TooNew,
    TooLarge,
    /// Another compiler made it.
    Foreign,
  };
  Cause Kind;
  /// Names the fault but not the file: "the fat binary is cut short".
  std::string Message;
};

template <typename T> using Result = BasicResult<T, Error>;

/// For device code that NVIDIA's toolkit made, or else a HIP compiler.
Error foreignCodeError(bool IsNVIDIA);

/// Whether \p Bytes start as a fat binary of Heddle, NVIDIA or HIP does.
bool looksLikeFatBinary(std::string_view Bytes);

/// Fails only if \p M is past a limit.
Result<std::string> write(const Module &M);

struct Header {
  /// Of the whole container.
  uint64_t Size = 0;
  /// The value that __CUDA_ARCH__ had.
  uint32_t CudaArch = 0;
};

/// Checks and decodes just the header of a container of unknown size, such as
/// one that a program registers. This is cheap.
Result<Header> readHeader(const void *Container);

/// An image that has not been decompressed.
struct ImageEntry {
  ImageKind Kind = ImageKind::Portable;
  std::string Arch;
  uint32_t Version = 0;
  uint64_t Size = 0;
  uint64_t StoredSize = 0;
  Digest StoredDigest = {};
  /// Which of the container's sections holds it.
  uint32_t Section = 0;
};

/// A view of a container, whose bytes must outlive it. Safe from several
/// threads.
class Reader {
public:
  /// Checks and decodes the tables of the container that \p Bytes starts with.
  static Result<Reader> open(std::string_view Bytes);
  /// The same for a container of unknown size.
  static Result<Reader> openRegistered(const void *Container);
  /// Opens each container in the contents of a section named SectionName.
  static Result<std::vector<Reader>> openAll(std::string_view Contents);

  uint64_t size() const { return Bytes.size(); }
  /// The version of the Heddle that wrote it.
  const std::string &producer() const { return Producer; }
  const std::string &name() const { return Name; }
  uint32_t cudaArch() const { return CudaArch; }
  const std::vector<Kernel> &kernels() const { return Kernels; }
  const std::vector<Symbol> &symbols() const { return Symbols; }
  uint64_t dataSize() const { return Data.Size; }
  const std::vector<ImageEntry> &images() const { return Images; }

  /// Fails, naming the Heddle that is needed, if a portable or relocatable
  /// image uses operations that this build lacks.
  Result<const ImageEntry *> checkOperations(const ImageEntry &Entry) const;

  /// These check and decompress on each call.
  Result<std::string> readImage(const ImageEntry &Entry) const;
  Result<DataSegment> readData() const;
  Result<Module> readModule() const;

private:
  friend class TableParser;
  Reader() = default;
  Result<std::string> readSection(uint32_t Index, const char *What,
                                  uint64_t Limit) const;

  std::string_view Bytes;
  std::string Producer, Name;
  uint32_t CudaArch = 0;
  std::vector<Kernel> Kernels;
  std::vector<Symbol> Symbols;
  /// Without its initial bytes, which lie in DataSection.
  DataSegment Data;
  uint32_t DataSection = 0;
  std::vector<ImageEntry> Images;
};

} // namespace heddle::fatbin

#endif // HEDDLE_FATBINARY_CONTAINER_H
