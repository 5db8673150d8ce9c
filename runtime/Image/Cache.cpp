//===- Cache.cpp - The JIT's results, kept on disk ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An entry is written under a temporary name and then renamed, so it appears
// whole or not at all; its checksums catch what a power cut leaves. The lock
// only saves work. Entries are code, so the folder and each file are checked
// through the very descriptors that are then read.
//
//===----------------------------------------------------------------------===//

#include "Image/Cache.h"
#include "ABI/Version.h"
#include "Backend/Log.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <mutex>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace heddle;
using namespace heddle::backend;

constexpr size_t KeyLength = 2 * sizeof(fatbin::Digest);
constexpr char EntrySuffix[] = ".fatbin", TemporarySuffix[] = ".tmp-";

/// Bounds the time that trimming takes.
constexpr size_t MaxEntries = 8192;
constexpr int64_t Second = 1'000'000'000;

static const char *variable(const char *Name) {
  const char *Value = secure_getenv(Name);
  return Value && *Value ? Value : nullptr;
}

std::string Cache::folder() {
  if (const char *Folder = variable("HEDDLE_CACHE_DIR"))
    return Folder;
  if (const char *Base = variable("XDG_CACHE_HOME"); Base && *Base == '/')
    return Base + std::string("/heddle");
  if (const char *Home = variable("HOME"))
    return Home + std::string("/.cache/heddle");
  return {};
}

uint64_t Cache::maxBytes() {
  constexpr uint64_t DefaultMiB = 1024;
  const char *Text = variable("HEDDLE_CACHE_MIB");
  if (!Text)
    return DefaultMiB << 20;
  char *End;
  uint64_t MiB = strtoull(Text, &End, 10);
  if (!*End && MiB <= UINT32_MAX)
    return MiB << 20;
  static std::once_flag Once;
  std::call_once(Once, [&] {
    report("HEDDLE_CACHE_MIB=%s is not a number of MiB, so it is ignored",
           Text);
  });
  return DefaultMiB << 20;
}

static bool isPrivate(const struct stat &Status) {
  return Status.st_uid == geteuid() && !(Status.st_mode & (S_IWGRP | S_IWOTH));
}

static File openFolder(const std::string &Path) {
  auto Open = [&] {
    return File(open(Path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  };
  if (File Folder = Open(); Folder || errno != ENOENT)
    return Folder;
  for (size_t End = 0; End != Path.npos;) {
    End = Path.find('/', End + 1);
    mkdir(Path.substr(0, End).c_str(), S_IRWXU);
  }
  return Open();
}

Cache Cache::open() {
  Cache C;
  std::string Path = folder();
  struct stat Status;
  if (Path.empty()) {
    C.Problem = "neither HEDDLE_CACHE_DIR nor HOME is set";
  } else if (File Folder = openFolder(Path);
             !Folder || fstat(Folder.descriptor(), &Status) != 0) {
    C.Problem = systemError("cannot open " + Path).Message;
  } else if (!isPrivate(Status)) {
    C.Problem = "another user can write to " + Path;
    static std::once_flag Once;
    std::call_once(
        Once, [&] { report("not using the cache: %s", C.Problem.c_str()); });
    return C;
  } else {
    C.Folder = std::move(Folder);
    return C;
  }
  HEDDLE_LOG("not using the cache: %s", C.Problem.c_str());
  return C;
}

std::optional<std::string> Cache::unwrap(std::string_view Entry,
                                         const std::string &Key) {
  fatbin::Result<fatbin::Reader> R = fatbin::Reader::open(Entry);
  if (!R || R->name() != Key || R->images().size() != 1 ||
      R->images()[0].Version != NativeABIVersion)
    return std::nullopt;
  fatbin::Result<std::string> Image = R->readImage(R->images()[0]);
  if (!Image)
    return std::nullopt;
  return std::move(*Image);
}

std::optional<std::string> Cache::load(const std::string &Key) const {
  if (!Folder)
    return std::nullopt;
  std::string Name = Key + EntrySuffix;
  File Entry(openat(Folder.descriptor(), Name.c_str(),
                    O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
  struct stat Status;
  if (!Entry || fstat(Entry.descriptor(), &Status) != 0)
    return std::nullopt;

  bool IsTrusted = S_ISREG(Status.st_mode) && isPrivate(Status);
  std::optional<std::string> Image;
  if (IsTrusted)
    if (std::optional<std::string> Bytes =
            Entry.read(fatbin::MaxContainerBytes))
      Image = unwrap(*Bytes, Key);
  if (!Image) {
    HEDDLE_LOG("discarding cache entry %s: %s", Name.c_str(),
               IsTrusted ? "it is damaged" : "another user can write to it");
    unlinkat(Folder.descriptor(), Name.c_str(), 0);
  } else if (time(nullptr) - Status.st_mtime > 60) {
    futimens(Entry.descriptor(), nullptr);
  }
  return Image;
}

void Cache::store(const std::string &Key, std::string_view Entry) const {
  if (!Folder || Entry.size() > maxBytes())
    return;
  // Process ids repeat among the machines that share a home.
  unsigned long long Random = getpid();
  (void)!getrandom(&Random, sizeof(Random), GRND_NONBLOCK);
  std::string Temporary =
      format("%s%s%016llx", Key.c_str(), TemporarySuffix, Random);
  int At = Folder.descriptor();
  File Output(openat(At, Temporary.c_str(),
                     O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                     S_IRUSR | S_IWUSR));
  if (!Output || !Output.write(Entry) ||
      renameat(At, Temporary.c_str(), At, (Key + EntrySuffix).c_str()) != 0) {
    HEDDLE_LOG("cannot write to the cache: %s", strerror(errno));
    unlinkat(At, Temporary.c_str(), 0);
    return;
  }
  trim();
}

bool Cache::lock(const std::string &Key) {
  if (!Folder)
    return false;
  Lock = File(openat(Folder.descriptor(), "lock",
                     O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC,
                     S_IRUSR | S_IWUSR));
  // Each key has one byte of the file. The system frees it if its holder dies,
  // but not if that is merely stopped, so the wait is bounded.
  flock Range = {.l_type = F_WRLCK,
                 .l_whence = SEEK_SET,
                 .l_start = off_t(fatbin::checksum(Key) >> 2),
                 .l_len = 1};
  constexpr int PollMicroseconds = 5000, MaxPolls = 6000;
  for (int Poll = 0; Lock && Poll != MaxPolls; ++Poll) {
    if (fcntl(Lock.descriptor(), F_OFD_SETLK, &Range) == 0 ||
        (errno != EAGAIN && errno != EACCES))
      break;
    usleep(PollMicroseconds);
  }
  return true;
}

std::vector<Cache::FileInfo> Cache::list() const {
  std::vector<FileInfo> Files;
  for (const std::string &Name : listFolder(".", Folder.descriptor())) {
    if (Name.find_first_not_of("0123456789abcdef") != KeyLength)
      continue;
    std::string Suffix = Name.substr(KeyLength);
    struct stat Status;
    if ((Suffix == EntrySuffix || Suffix.starts_with(TemporarySuffix)) &&
        fstatat(Folder.descriptor(), Name.c_str(), &Status,
                AT_SYMLINK_NOFOLLOW) == 0)
      Files.push_back({Name, uint64_t(Status.st_size),
                       Status.st_mtim.tv_sec * Second + Status.st_mtim.tv_nsec,
                       Suffix != EntrySuffix});
  }
  return Files;
}

void Cache::trim() const {
  std::vector<FileInfo> Files = list();
  std::ranges::sort(Files, std::greater(), &FileInfo::Time);
  int64_t HourAgo = (time(nullptr) - 3600) * Second;
  uint64_t Limit = maxBytes(), Bytes = 0, Count = 0;
  for (const FileInfo &F : Files)
    if (F.IsTemporary ? F.Time < HourAgo
                      : (Bytes += F.Bytes) > Limit || ++Count > MaxEntries)
      unlinkat(Folder.descriptor(), F.Name.c_str(), 0);
}

Error Cache::clear() const {
  for (const FileInfo &F : list())
    if (unlinkat(Folder.descriptor(), F.Name.c_str(), 0) != 0 &&
        errno != ENOENT)
      return systemError("cannot remove " + F.Name);
  return {};
}
