//===- HeaderCache.cpp - Precompiled headers, kept on disk ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An entry is one file, so that it appears and disappears as a whole: a
// checksum, then length-prefixed fields that are each padded to eight bytes.
// An empty file marks a key that has been wanted once. Whoever makes an entry
// locks another file beside it.
//
//===----------------------------------------------------------------------===//

#include "Frontend/HeaderCache.h"
#include "Support/WriteFile.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/Duration.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"

#include <unistd.h>

using namespace llvm;
using namespace heddle;

static constexpr uint64_t MaxCacheBytes = 1ull << 30;
/// A compiler that was suspended must not hold up others for long.
static constexpr std::chrono::milliseconds MaxWait(3000);

uint64_t PrecompiledHeader::stampOf(const Twine &Path) {
  sys::fs::file_status Status;
  if (sys::fs::status(Path, Status))
    return 0;
  if (sys::fs::is_directory(Status))
    return 1;
  uint64_t Facts[] = {
      Status.getSize(), Status.getUniqueID().getFile(),
      uint64_t(Status.getLastModificationTime().time_since_epoch().count())};
  return xxh3_64bits({reinterpret_cast<uint8_t *>(Facts), sizeof Facts});
}

std::optional<HeaderCache> HeaderCache::open() {
  HeaderCache Cache;
  if (auto Root = sys::Process::GetEnv("HEDDLE_CACHE_DIR");
      Root && !Root->empty())
    Cache.Folder = *Root;
  else if (sys::path::cache_directory(Cache.Folder))
    sys::path::append(Cache.Folder, "heddle");
  else
    return std::nullopt;
  sys::path::append(Cache.Folder, "headers");

  // Whoever can write an entry decides what the user's programs do.
  using namespace sys::fs;
  file_status Status;
  if (create_directories(Cache.Folder, /*IgnoreExisting=*/true, owner_all) ||
      status(Cache.Folder, Status) || Status.getUser() != geteuid() ||
      (Status.permissions() & (group_write | others_write)) ||
      access(Cache.Folder, AccessMode::Write))
    return std::nullopt;
  return Cache;
}

std::string HeaderCache::pathOf(StringRef Key) const {
  // pruneCache() takes only files with this prefix.
  return (Folder + "/llvmcache-" + Key).str();
}

std::optional<PrecompiledHeader> HeaderCache::load(StringRef Key) const {
  auto File = MemoryBuffer::getFile(pathOf(Key), /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!File || (*File)->getBufferSize() < sizeof(uint64_t))
    return std::nullopt;
  DataExtractor Data((*File)->getBuffer(), /*IsLittleEndian=*/true, 8);
  uint64_t Offset = 0;
  uint64_t Checksum = Data.getU64(&Offset);
  if (Checksum != xxh3_64bits(Data.getData().drop_front(Offset)))
    return std::nullopt;

  auto ReadString = [&] {
    uint64_t Size = Data.getU64(&Offset);
    return Data.getBytes(&Offset, alignTo(Size, 8)).take_front(Size);
  };
  PrecompiledHeader Header;
  for (uint64_t Count = Data.getU64(&Offset); Count; --Count) {
    StringRef Path = ReadString();
    if (Data.getU64(&Offset) != PrecompiledHeader::stampOf(Path))
      return std::nullopt;
  }
  for (uint64_t Count = Data.getU64(&Offset); Count; --Count)
    Header.Lookups.push_back(ReadString());
  Header.Identifiers = ReadString();
  Header.AST = ReadString();
  BuryPointer(std::move(*File));
  return Header;
}

void HeaderCache::store(StringRef Key, const PrecompiledHeader &Header) const {
  std::string Body(sizeof(uint64_t), 0);
  raw_string_ostream OS(Body);
  support::endian::Writer Out(OS, endianness::little);
  auto WriteString = [&](StringRef Text) {
    Out.write<uint64_t>(Text.size());
    OS << Text;
    OS.write_zeros(offsetToAlignment(Text.size(), Align(8)));
  };
  Out.write<uint64_t>(Header.Probes.size());
  for (const PrecompiledHeader::Probe &Probe : Header.Probes) {
    WriteString(Probe.Path);
    Out.write(Probe.Stamp);
  }
  Out.write<uint64_t>(Header.Lookups.size());
  for_each(Header.Lookups, WriteString);
  WriteString(Header.Identifiers);
  WriteString(Header.AST);

  CachePruningPolicy Policy;
  Policy.Interval = std::chrono::seconds(10);
  Policy.Expiration = std::chrono::days(30);
  Policy.MaxSizeBytes = MaxCacheBytes;
  Policy.MaxSizeFiles = 10000;
  pruneCache(Folder, Policy);

  support::endian::write64le(
      Body.data(), xxh3_64bits(StringRef(Body).drop_front(sizeof(uint64_t))));
  consumeError(writeFile(pathOf(Key), Body));
}

PrecompiledHeader
HeaderCache::make(StringRef Key,
                  function_ref<PrecompiledHeader()> Precompile) const {
  std::error_code EC;
  raw_fd_ostream Marker(pathOf(Key) + ".lock", EC, sys::fs::CD_OpenAlways);
  std::optional<sys::fs::FileLocker> Lock;
  if (!EC)
    consumeError(Marker.tryLockFor(MaxWait).moveInto(Lock));
  if (std::optional<PrecompiledHeader> Header = load(Key))
    return *Header;
  PrecompiledHeader Header = Precompile();
  store(Key, Header);
  return Header;
}

bool HeaderCache::wasWantedBefore(StringRef Key) const {
  std::error_code EC;
  raw_fd_ostream Marker(pathOf(Key), EC, sys::fs::CD_CreateNew);
  return EC == std::errc::file_exists;
}
