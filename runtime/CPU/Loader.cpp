//===- Loader.cpp - Opening a CPU image with the dynamic loader -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CPU/Loader.h"
#include "ABI/Debug.h"
#include "ABI/Version.h"
#include "Backend/Debugging.h"
#include "Backend/File.h"
#include "Backend/Log.h"
#include "Backend/Tool.h"
#include "CPU/CheckedMemory.h"

#include <atomic>
#include <dlfcn.h>
#include <map>
#include <mutex>
#include <unistd.h>

using namespace heddle;
using namespace heddle::backend;

/// A debugger opens the path too, so it must not say "self".
static std::string threadFolder() {
  char Name[64];
  ssize_t Size = readlink("/proc/thread-self", Name, sizeof(Name));
  return "/proc/" + std::string(Name, Size > 0 ? Size : 0);
}

/// The loader knows a library by its path, and descriptors are reused. So each
/// path is made unique by spelling out a counter in steps that lead nowhere.
static std::string uniquePath(int Descriptor) {
  static std::atomic<uint64_t> Count;
  std::string Path = threadFolder() + "/fd/";
  for (uint64_t Bits = ++Count; Bits; Bits >>= 1)
    Path += Bits & 1 ? "./" : "/";
  return Path + std::to_string(Descriptor);
}

namespace {
/// Debuggers and symbolisers read their files, which therefore stay open.
class DebugImages {
public:
  static DebugImages &get() {
    static DebugImages &All = *new DebugImages;
    return All;
  }

  /// Empty unless it is loaded.
  std::string pathOf(const std::string &Image) {
    std::scoped_lock Lock(Mutex);
    auto Found =
        Loaded.empty() ? Loaded.end() : Loaded.find(fatbin::digest(Image));
    return Found == Loaded.end() ? "" : Found->second.first;
  }

  void add(const std::string &Image, const std::string &Path, File Source) {
    std::scoped_lock Lock(Mutex);
    Loaded.try_emplace(fatbin::digest(Image), Path, std::move(Source));
  }

private:
  std::mutex Mutex;
  std::map<fatbin::Digest, std::pair<std::string, File>> Loaded;
};
} // namespace

Result<void *> cpu::openImage(const std::string &Image) {
  // An image has no run path, so what it needs of the toolkit is loaded first.
  [[maybe_unused]] static void *Maths =
      dlopen(externalLibrary("libsleef.so.3").c_str(), RTLD_LAZY);
  std::string Path = DebugImages::get().pathOf(Image);
  File Memory;
  if (Path.empty()) {
    Memory = File::inMemory("heddle-image");
    if (!Memory || !Memory.write(Image))
      return systemError("cannot load a CPU image");
    Path = uniquePath(Memory.descriptor());
  }
  void *Library = dlopen(Path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (!Library)
    return Error(ErrorCode::InvalidImage,
                 format("cannot load a CPU image: %s", dlerror()));
  if (Memory && dlsym(Library, abi::debug::ImageMarker)) {
    dlopen(Path.c_str(), RTLD_NOW | RTLD_NOLOAD | RTLD_NODELETE);
    DebugImages::get().add(Image, Path, std::move(Memory));
    if (dlsym(Library, abi::debug::ChecksMarker))
      startCheckingMemory();
  }
  return Library;
}

static bool hasDebugger() {
  return readStart("/proc/self/status").find("\nTracerPid:\t0\n") ==
         std::string::npos;
}

void backend::preloadDebugImage(const void *Container) {
  static const bool IsWanted = cpu::hasAddressSanitizer() || hasDebugger();
  if (!IsWanted)
    return;
  // Any failure is reported if and when the module is used.
  fatbin::Result<fatbin::Reader> Module =
      fatbin::Reader::openRegistered(Container);
  if (!Module)
    return;
  for (const fatbin::ImageEntry &Entry : Module->images())
    if (Entry.Arch == abi::debug::Arch && Entry.Version == NativeABIVersion)
      if (fatbin::Result<std::string> Image = Module->readImage(Entry))
        if (Result<void *> Library = cpu::openImage(*Image))
          dlclose(*Library);
}
