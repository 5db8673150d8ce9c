//===- Reader.cpp - Reading a fat binary ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Checksums catch accidents. Every field is validated besides, so that no input
// makes the reader, or a user of its tables, step out of bounds.
//
//===----------------------------------------------------------------------===//

#include "ABI/Launch.h"
#include "ABI/Version.h"
#include "FatBinary/Format.h"
#include "FatBinary/Limits.h"

#include <cstring>
#include <new>
#include <zstd.h>

using namespace heddle;
using namespace heddle::fatbin;
using namespace heddle::fatbin::format;

static Error damaged(const std::string &Why) {
  return {Error::Damaged, "the fat binary is damaged: " + Why};
}

static Error tooNew(const std::string &Producer, const std::string &Feature) {
  return {Error::TooNew, "the device code needs Heddle " + Producer +
                             " or later; this is Heddle " + Version +
                             ", which lacks " + Feature};
}

static Error outOfMemory() {
  return {Error::TooLarge, "there is too little memory to read the fat binary"};
}

static bool fits(uint64_t Offset, uint64_t Size, uint64_t Limit) {
  return Offset <= Limit && Size <= Limit - Offset;
}

template <typename T> static T load(const char *Bytes) {
  T Value;
  memcpy(&Value, Bytes, sizeof(T));
  return Value;
}

static std::string producerOf(const FileHeader &H) {
  std::string Text(H.Producer.data(),
                   strnlen(H.Producer.data(), H.Producer.size()));
  for (char &C : Text)
    if (C < ' ' || C > '~')
      C = '?';
  return Text;
}

static bool isNVIDIA(std::string_view Bytes) {
  return Bytes.starts_with("\x50\xed\x55\xba");
}

static bool isHIP(std::string_view Bytes) {
  return Bytes.starts_with("CCOB") || Bytes.starts_with("__CLANG_");
}

bool fatbin::looksLikeFatBinary(std::string_view Bytes) {
  return Bytes.starts_with(bytesOf(Magic)) || isNVIDIA(Bytes) || isHIP(Bytes);
}

Error fatbin::foreignCodeError(bool IsNVIDIA) {
  return {Error::Foreign,
          std::string("the device code was compiled by ") +
              (IsNVIDIA ? "NVIDIA's toolkit" : "a HIP compiler") +
              "; rebuild it from source with Heddle"};
}

static Result<FileHeader> parseHeader(std::string_view Bytes) {
  if (isNVIDIA(Bytes) || isHIP(Bytes))
    return foreignCodeError(isNVIDIA(Bytes));
  if (!bytesOf(Magic).starts_with(Bytes.substr(0, Magic.size())))
    return damaged("it does not start as one does");
  if (Bytes.size() < sizeof(FileHeader))
    return damaged("it is cut short");

  auto H = load<FileHeader>(Bytes.data());
  if (H.HeaderChecksum != headerChecksum(H))
    return damaged("the header's checksum is wrong");
  if (H.Version > CurrentVersion)
    return tooNew(producerOf(H),
                  "fat binary format " + std::to_string(H.Version));
  if (auto E = checkLimit("the fat binary", H.Size, MaxContainerBytes))
    return *E;
  if (H.Version == 0 || H.Size % Alignment != 0 || H.SectionCount == 0 ||
      !fits(sizeof(H), H.SectionCount * sizeof(SectionHeader), H.Size))
    return damaged("the header is malformed");
  return H;
}

static SectionHeader sectionAt(std::string_view Bytes, uint32_t Index) {
  return load<SectionHeader>(Bytes.data() + sizeof(FileHeader) +
                             Index * sizeof(SectionHeader));
}

static std::optional<Error> checkDirectory(std::string_view Bytes,
                                           const FileHeader &H) {
  std::string_view Directory =
      Bytes.substr(sizeof(H), H.SectionCount * sizeof(SectionHeader));
  if (checksum(Directory) != H.DirectoryChecksum)
    return damaged("the directory's checksum is wrong");
  uint64_t End = sizeof(H) + Directory.size();
  for (uint32_t I = 0; I != H.SectionCount; ++I) {
    SectionHeader S = sectionAt(Bytes, I);
    if (S.Offset < End || !fits(S.Offset, S.StoredSize, H.Size))
      return damaged("a section is out of place");
    End = S.Offset + S.StoredSize;
  }
  if (Bytes.find_first_not_of('\0', End) != Bytes.npos)
    return damaged("its padding is not zero");
  return std::nullopt;
}

Result<std::string> Reader::readSection(uint32_t Index, const char *What,
                                        uint64_t Limit) const try {
  SectionHeader S = sectionAt(Bytes, Index);
  if (auto E = checkLimit(What, S.Size, Limit))
    return *E;
  std::string_view Stored = Bytes.substr(S.Offset, S.StoredSize);
  if (digest(Stored) != S.StoredDigest)
    return damaged(std::string("the checksum of ") + What + " is wrong");

  switch (S.Encoding) {
  case Codec::None:
    if (S.Size == S.StoredSize)
      return std::string(Stored);
    break;
  case Codec::Zstd:
    if (ZSTD_getFrameContentSize(Stored.data(), Stored.size()) == S.Size) {
      std::string Contents(S.Size, 0);
      if (ZSTD_decompress(Contents.data(), S.Size, Stored.data(),
                          Stored.size()) == S.Size)
        return Contents;
    }
    break;
  default:
    return tooNew(Producer,
                  "compression method " + std::to_string(uint32_t(S.Encoding)));
  }
  return damaged(std::string(What) + " does not decompress");
} catch (const std::bad_alloc &) {
  return outOfMemory();
}

namespace {

/// Takes fields from the front of some bytes. Past their end it yields zeros.
class Cursor {
public:
  explicit Cursor(std::string_view Bytes) : Rest(Bytes) {}

  bool atEnd() const { return Rest.empty(); }
  bool isValid() const { return IsValid; }
  void require(bool Condition) { IsValid &= Condition; }

  std::string_view bytes(uint64_t Count) {
    require(Count <= Rest.size());
    std::string_view Taken = Rest.substr(0, Count);
    Rest.remove_prefix(Taken.size());
    return Taken;
  }
  uint32_t u32() { return number<uint32_t>(); }
  uint64_t u64() { return number<uint64_t>(); }
  std::string string() {
    std::string_view Text = bytes(u32());
    require(Text.find('\0') == Text.npos);
    return std::string(Text);
  }
  /// A count, and that many elements that are laid out as T is.
  template <typename T> std::vector<T> array() {
    std::string_view Raw = bytes(u32() * sizeof(T));
    std::vector<T> Elements(Raw.size() / sizeof(T));
    for (size_t I = 0; I != Elements.size(); ++I)
      Elements[I] = load<T>(&Raw[I * sizeof(T)]);
    return Elements;
  }

private:
  template <typename T> T number() {
    std::string_view Raw = bytes(sizeof(T));
    return IsValid ? load<T>(Raw.data()) : 0;
  }

  std::string_view Rest;
  bool IsValid = true;
};

} // namespace

namespace heddle::fatbin {

/// Fills in a reader from the records of its table.
class TableParser {
public:
  TableParser(Reader &R, uint32_t SectionCount)
      : R(R), IsSectionUsed(SectionCount) {
    IsSectionUsed[TableSection] = true;
  }

  std::optional<Error> parse(Cursor Table) {
    while (!Table.atEnd()) {
      uint32_t Type = Table.u32();
      Cursor Fields(Table.bytes(Table.u32()));
      uint32_t Number = Type & ~EssentialRecord;
      bool IsKnown = parseRecord(Record(Number), Fields);
      if (!Table.isValid() || !Fields.isValid())
        return damaged("a record of its table is malformed");
      if (!IsKnown && (Type & EssentialRecord))
        return tooNew(R.Producer, "table record " + std::to_string(Number));
    }
    if (R.DataSection == TableSection)
      return damaged("it describes no data segment");
    for (const Symbol &S : R.Symbols)
      if (!fits(S.Offset, S.Size, R.Data.Size))
        return damaged("a symbol lies outside the data segment");
    return std::nullopt;
  }

private:
  bool parseRecord(Record Type, Cursor &C) {
    switch (Type) {
    case Record::Name:
      R.Name = C.string();
      return true;
    case Record::Kernel:
      parseKernel(C);
      return true;
    case Record::Symbol:
      R.Symbols.push_back({.Name = C.string(),
                           .Offset = C.u64(),
                           .Size = C.u64(),
                           .IsConstant = (C.u32() & ConstantSymbol) != 0});
      return true;
    case Record::Data:
      parseData(C);
      return true;
    case Record::Image:
      parseImage(C);
      return true;
    }
    return false;
  }

  void parseKernel(Cursor &C) {
    Kernel &K = R.Kernels.emplace_back();
    K.Name = C.string();
    K.ParameterBytes = C.u32();
    K.StaticSharedBytes = C.u32();
    K.MaxThreads = C.u32();
    static_assert(sizeof(Parameter) == 8 && offsetof(Parameter, Size) == 4);
    K.Parameters = C.array<Parameter>();
    C.require(K.ParameterBytes <= abi::MaxParameterBytes);
    for (const Parameter &P : K.Parameters)
      C.require(fits(P.Offset, P.Size, K.ParameterBytes));
  }

  void parseData(Cursor &C) {
    C.require(R.DataSection == TableSection);
    R.Data.Size = C.u64();
    R.Data.Alignment = C.u32();
    R.DataSection = claimSection(C);
    R.Data.Relocations = C.array<uint64_t>();
    uint64_t InitialBytes = sectionAt(R.Bytes, R.DataSection).Size;
    C.require(std::has_single_bit(R.Data.Alignment) &&
              InitialBytes <= R.Data.Size && R.Data.Size <= MaxDataBytes);
    for (uint64_t Offset : R.Data.Relocations)
      C.require(fits(Offset, sizeof(uint64_t), InitialBytes));
  }

  void parseImage(Cursor &C) {
    ImageEntry I;
    I.Kind = ImageKind(C.u32());
    I.Version = C.u32();
    I.Section = claimSection(C);
    I.Arch = C.string();
    SectionHeader S = sectionAt(R.Bytes, I.Section);
    I.Size = S.Size;
    I.StoredSize = S.StoredSize;
    I.StoredDigest = S.StoredDigest;
    if (I.Kind <= ImageKind::Relocatable)
      R.Images.push_back(std::move(I));
  }

  /// No section serves twice, or a small table could name endless data.
  uint32_t claimSection(Cursor &C) {
    uint32_t Index = C.u32();
    C.require(Index < IsSectionUsed.size() && !IsSectionUsed[Index]);
    if (!C.isValid())
      return TableSection;
    IsSectionUsed[Index] = true;
    return Index;
  }

  Reader &R;
  std::vector<bool> IsSectionUsed;
};

} // namespace heddle::fatbin

Result<Header> fatbin::readHeader(const void *Container) {
  // What is not ours may be shorter than a header: its magic is checked first.
  Result<FileHeader> H =
      parseHeader({static_cast<const char *>(Container), sizeof(FileHeader)});
  if (!H)
    return H.error();
  return Header{H->Size, H->CudaArch};
}

Result<Reader> Reader::open(std::string_view Bytes) try {
  Result<FileHeader> H = parseHeader(Bytes);
  if (!H)
    return H.error();
  if (H->Size > Bytes.size())
    return damaged("it is cut short");

  Reader R;
  R.Bytes = Bytes.substr(0, H->Size);
  R.Producer = producerOf(*H);
  R.CudaArch = H->CudaArch;
  if (auto E = checkDirectory(R.Bytes, *H))
    return *E;
  Result<std::string> Table =
      R.readSection(TableSection, "the kernel table", MaxTableBytes);
  if (!Table)
    return Table.error();
  if (auto E = TableParser(R, H->SectionCount).parse(Cursor(*Table)))
    return *E;
  return R;
} catch (const std::bad_alloc &) {
  return outOfMemory();
}

Result<Reader> Reader::openRegistered(const void *Container) {
  Result<Header> H = readHeader(Container);
  if (!H)
    return H.error();
  return open({static_cast<const char *>(Container), H->Size});
}

Result<std::vector<Reader>> Reader::openAll(std::string_view Contents) {
  std::vector<Reader> Readers;
  // A linker may put zeros between them.
  for (size_t At = 0;
       (At = Contents.find_first_not_of('\0', At)) != Contents.npos;) {
    Result<Reader> R = open(Contents.substr(At));
    if (!R)
      return R.error();
    At += R->size();
    Readers.push_back(std::move(*R));
  }
  return Readers;
}

Result<const ImageEntry *>
Reader::checkOperations(const ImageEntry &Entry) const {
  if (Entry.Kind != ImageKind::Native && Entry.Version > OperationSetVersion)
    return tooNew(Producer, "operation set " + std::to_string(Entry.Version));
  return &Entry;
}

Result<std::string> Reader::readImage(const ImageEntry &Entry) const {
  return readSection(Entry.Section, "an image", MaxImageBytes);
}

Result<DataSegment> Reader::readData() const {
  Result<std::string> Initial =
      readSection(DataSection, "the initial data", MaxInitialDataBytes);
  if (!Initial)
    return Initial.error();
  DataSegment Segment = Data;
  Segment.Initial = std::move(*Initial);
  return Segment;
}

Result<Module> Reader::readModule() const {
  Result<DataSegment> Segment = readData();
  if (!Segment)
    return Segment.error();
  Module M = {Name, CudaArch, Kernels, Symbols, std::move(*Segment)};
  for (const ImageEntry &Entry : Images) {
    Result<std::string> Image = readImage(Entry);
    if (!Image)
      return Image.error();
    M.Images.push_back(
        {Entry.Kind, Entry.Arch, Entry.Version, std::move(*Image)});
  }
  return M;
}
