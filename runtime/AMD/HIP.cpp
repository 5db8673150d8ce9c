//===- HIP.cpp - AMD's HIP runtime, loaded on demand ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMD/HIP.h"

#include <atomic>
#include <chrono>
#include <cstdlib>
#include <dlfcn.h>
#include <unistd.h>
#include <vector>

using namespace heddle::backend;

static const char *(*GetErrorName)(int);

/// Looks without loading, since an old release may crash on a new kernel.
static std::string findOldRelease(std::vector<std::string> Folders) {
  Folders.insert(Folders.end(), {"/usr/lib/x86_64-linux-gnu/", "/usr/lib64/"});
  for (const std::string &Folder : Folders)
    for (const char *Name : {"libamdhip64.so.5", "libamdhip64.so.4"})
      if (!Folder.empty() && access((Folder + Name).c_str(), F_OK) == 0)
        return Folder + Name;
  return {};
}

static Result<void *> openLibrary() {
  constexpr const char *Names[] = {"libamdhip64.so.7", "libamdhip64.so.6"};
  // Two copies of HIP in one process would fight over the GPU.
  for (const char *Name : Names)
    if (void *Library = dlopen(Name, RTLD_LAZY | RTLD_NOLOAD))
      return Library;

  std::vector<std::string> Folders = {"", "/opt/rocm/lib/"};
  if (const char *Root = secure_getenv("ROCM_PATH"); Root && *Root)
    Folders.insert(Folders.begin(), Root + std::string("/lib/"));
  std::string Reason;
  for (const std::string &Folder : Folders) {
    for (const char *Name : Names) {
      std::string Path = Folder + Name;
      if (void *Library = dlopen(Path.c_str(), RTLD_LAZY))
        return Library;
      // Any other message means that the library is there but broken.
      std::string Message = dlerror();
      if (Reason.empty() && !Message.starts_with(Path + ": cannot open"))
        Reason = "cannot load " + Path + ": " + Message;
    }
  }
  if (Reason.empty()) {
    std::string Old = findOldRelease(Folders);
    Reason = (Old.empty() ? "ROCm's libamdhip64 was not found"
                          : "the ROCm of " + Old + " is too old") +
             "; install ROCm 6.0 or later, or set ROCM_PATH to its folder";
  }
  return Error(ErrorCode::InsufficientDriver, Reason);
}

/// HIP releases finished commands on a thread of the HSA runtime, and does not
/// wait for that before it destroys its devices at exit. So this lets that
/// thread catch up, by giving it a handler of our own and waiting until that
/// has run.
static void drainHandlers(void *Library) {
  using Signal = uint64_t;
  using Handler = bool(int64_t, void *);
  int (*Create)(int64_t, uint32_t, const void *, Signal *);
  int (*Watch)(Signal, int Condition, int64_t, Handler *, void *);
  gpu::Binder Bind(Library, nullptr);
  Bind(Create, "hsa_signal_create");
  Bind(Watch, "hsa_amd_signal_async_handler");
  if (!Create || !Watch)
    return;

  static std::atomic<int> Runs;
  constexpr int Equal = 0;
  // Ready handlers run in any order, so the first may overtake some of HIP's.
  for (int Round = 0; Round != 2; ++Round) {
    Signal Zero;
    auto Note = [](int64_t, void *) {
      ++Runs;
      return false;
    };
    if (Create(0, 0, nullptr, &Zero) || Watch(Zero, Equal, 0, Note, nullptr))
      return;
    // The thread may be stuck in a host function.
    auto Deadline =
        std::chrono::steady_clock::now() + std::chrono::milliseconds(500);
    while (Runs == Round && std::chrono::steady_clock::now() < Deadline)
      usleep(20);
  }
}

Error hip::load() {
  Result<void *> Library = openLibrary();
  if (!Library)
    return Library.error();

  gpu::Binder Bind(*Library, [](int Status) { return GetErrorName(Status); });
  Bind(GetErrorName, "hipGetErrorName");
#define HEDDLE_DRIVER(Name, InHIP, ...) Bind(Common.Name, #InHIP);
#include "GPU/Driver.def"
#define HEDDLE_HIP(Name, InHIP, ...) Bind(Name, #InHIP);
#include "AMD/HIP.def"
  if (Error Failure = Bind.finish("libamdhip64"))
    return Failure;
  if (Error Failure = Common.Init(0))
    return Failure;
  static void *const Loaded = *Library;
  static const pid_t Process = getpid();
  atexit([] {
    if (getpid() == Process)
      drainHandlers(Loaded);
  });
  return {};
}
