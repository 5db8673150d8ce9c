//===- Writer.cpp - Writing a fat binary ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ABI/Version.h"
#include "FatBinary/Format.h"
#include "FatBinary/Limits.h"

#include <zstd.h>

using namespace heddle;
using namespace heddle::fatbin;
using namespace heddle::fatbin::format;

namespace {

/// Appends fields to a record of the table.
class RecordWriter {
public:
  RecordWriter(std::string &Table, Record Type) : Table(Table) {
    u32(uint32_t(Type) | EssentialRecord).u32(0);
    Start = Table.size();
  }
  ~RecordWriter() {
    uint32_t Length = Table.size() - Start;
    Table.replace(Start - sizeof(Length), sizeof(Length), bytesOf(Length));
  }

  RecordWriter &u32(uint32_t Value) { return append(bytesOf(Value)); }
  RecordWriter &u64(uint64_t Value) { return append(bytesOf(Value)); }
  RecordWriter &string(std::string_view Text) {
    return u32(Text.size()).append(Text);
  }

private:
  RecordWriter &append(std::string_view Bytes) {
    Table += Bytes;
    return *this;
  }

  std::string &Table;
  size_t Start;
};

} // namespace

constexpr uint32_t DataSection = 1, FirstImageSection = 2;

static std::string writeTable(const Module &M) {
  std::string Table;
  RecordWriter(Table, Record::Name).string(M.Name);
  for (const Kernel &K : M.Kernels) {
    RecordWriter R(Table, Record::Kernel);
    R.string(K.Name).u32(K.ParameterBytes).u32(K.StaticSharedBytes);
    R.u32(K.MaxThreads).u32(K.Parameters.size());
    for (const Parameter &P : K.Parameters)
      R.u32(P.Offset).u32(P.Size);
  }
  for (const Symbol &S : M.Symbols) {
    RecordWriter R(Table, Record::Symbol);
    R.string(S.Name).u64(S.Offset).u64(S.Size);
    R.u32(S.IsConstant ? ConstantSymbol : 0);
  }
  {
    RecordWriter R(Table, Record::Data);
    R.u64(M.Data.Size).u32(M.Data.Alignment).u32(DataSection);
    R.u32(M.Data.Relocations.size());
    for (uint64_t Offset : M.Data.Relocations)
      R.u64(Offset);
  }
  uint32_t Section = FirstImageSection;
  for (const Image &I : M.Images) {
    RecordWriter R(Table, Record::Image);
    R.u32(uint32_t(I.Kind)).u32(I.Version).u32(Section++).string(I.Arch);
  }
  return Table;
}

/// Appends \p Contents to \p Out, compressed if that makes it smaller.
static SectionHeader writeSection(std::string &Out, std::string_view Contents) {
  SectionHeader S = {.Offset = Out.size(), .Size = Contents.size()};
  Out.resize(S.Offset + S.Size);
  S.StoredSize = ZSTD_compress(&Out[S.Offset], S.Size, Contents.data(), S.Size,
                               ZSTD_CLEVEL_DEFAULT);
  if (ZSTD_isError(S.StoredSize)) {
    S.StoredSize = Contents.copy(&Out[S.Offset], S.Size);
  } else {
    S.Encoding = Codec::Zstd;
    Out.resize(S.Offset + S.StoredSize);
  }
  S.StoredDigest = digest(std::string_view(Out).substr(S.Offset));
  return S;
}

Result<std::string> fatbin::write(const Module &M) {
  std::string Table = writeTable(M);
  if (auto E = checkLimit("the kernel table", Table.size(), MaxTableBytes))
    return *E;
  if (auto E = checkLimit("the initial data of device variables",
                          M.Data.Initial.size(), MaxInitialDataBytes))
    return *E;
  if (auto E = checkLimit("the data segment", M.Data.Size, MaxDataBytes))
    return *E;
  std::vector<std::string_view> Sections = {Table, M.Data.Initial};
  for (const Image &I : M.Images) {
    if (auto E = checkLimit("an image", I.Bytes.size(), MaxImageBytes))
      return *E;
    Sections.push_back(I.Bytes);
  }

  std::string Out(sizeof(FileHeader) + Sections.size() * sizeof(SectionHeader),
                  0);
  std::string Directory;
  for (std::string_view Contents : Sections)
    Directory += bytesOf(writeSection(Out, Contents));
  Out.resize((Out.size() + Alignment - 1) / Alignment * Alignment);
  if (auto E = checkLimit("the fat binary", Out.size(), MaxContainerBytes))
    return *E;

  FileHeader H = {.Magic = Magic,
                  .Version = CurrentVersion,
                  .CudaArch = M.CudaArch,
                  .Size = Out.size(),
                  .SectionCount = uint32_t(Sections.size()),
                  .DirectoryChecksum = checksum(Directory)};
  static_assert(sizeof(Version) <= sizeof(H.Producer));
  std::string_view(Version).copy(H.Producer.data(), H.Producer.size());
  H.HeaderChecksum = headerChecksum(H);
  Out.replace(0, sizeof(H), bytesOf(H));
  Out.replace(sizeof(H), Directory.size(), Directory);
  return Out;
}
