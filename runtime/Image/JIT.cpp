//===- JIT.cpp - Compiling portable images in a helper process ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Image/JIT.h"
#include "ABI/Version.h"
#include "Backend/Log.h"
#include "Image/Cache.h"

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstring>
#include <dlfcn.h>
#include <poll.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace heddle;
using namespace heddle::backend;

/// The folder above the one that holds this code.
static std::string findToolkit() {
  Dl_info Info;
  char Path[PATH_MAX];
  if (!dladdr(reinterpret_cast<void *>(findToolkit), &Info) ||
      !realpath(Info.dli_fname, Path))
    return {};
  std::string_view Library = Path;
  return std::string(
      Library.substr(0, Library.rfind('/', Library.rfind('/') - 1)));
}

/// Found at load, since the path may be relative to a folder that the program
/// later leaves.
static const std::string &toolkit() {
  static const std::string &Folder = *new std::string(findToolkit());
  return Folder;
}
[[gnu::constructor]] static void rememberToolkit() { toolkit(); }

/// Tells a file from its other builds, at less cost than reading it.
static std::string fingerprint(const std::string &Path) {
  struct stat Status = {};
  stat(Path.c_str(), &Status);
  return format("%jd %jd.%09ld\n", intmax_t(Status.st_size),
                intmax_t(Status.st_mtim.tv_sec), Status.st_mtim.tv_nsec);
}

JIT::JIT(const std::string &Toolkit) : Helper(Toolkit + "/bin/heddle") {
  // The operation libraries hold ocml.
  std::vector<std::string> Parts;
  std::string Resources = Toolkit + "/lib/heddle/";
  for (const std::string &Name : listFolder(Resources))
    if (Name.ends_with(".bc"))
      Parts.push_back(Resources + Name);
  Parts.insert(Parts.end(),
               {Helper, HEDDLE_LLVM_LIBRARY, HEDDLE_SPIRV_LIBRARY});

  Identity = format("Heddle %s, LLVM %s\n", Version, HEDDLE_LLVM_VERSION);
  for (const std::string &Part : Parts)
    Identity += fingerprint(Part);
}

const JIT &JIT::installed() {
  // Never destroyed, since static destructors may launch kernels.
  static const JIT &Compiler = *new JIT(toolkit());
  return Compiler;
}

std::string JIT::keyFor(const fatbin::ImageEntry &Portable,
                        const std::string &Arch,
                        const std::string &Kernel) const {
  // The image holds the options that it is compiled with.
  return fatbin::toHex(fatbin::digest(
      Identity + fatbin::toHex(Portable.StoredDigest) + Arch + ' ' + Kernel));
}

/// Returns 0, or an errno. \p Streams become the child's first descriptors.
static int spawn(pid_t &Child, std::initializer_list<const char *> Command,
                 std::initializer_list<const File *> Streams) {
  std::vector<const char *> Arguments = Command, Environment;
  Arguments.push_back(nullptr);
  // Profilers and the like are meant for the program, not for its compiler.
  for (char **Variable = environ; Variable && *Variable; ++Variable)
    if (!std::string_view(*Variable).starts_with("LD_PRELOAD="))
      Environment.push_back(*Variable);
  Environment.push_back(nullptr);

  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  for (int Target = 0; const File *Stream : Streams)
    posix_spawn_file_actions_adddup2(&Actions, Stream->descriptor(), Target++);
  // Above all, it must not hold the cache's lock or the program's pipes open.
  posix_spawn_file_actions_addclosefrom_np(&Actions, Streams.size());
  int Failure = posix_spawn(&Child, Arguments[0], &Actions, nullptr,
                            const_cast<char **>(Arguments.data()),
                            const_cast<char **>(Environment.data()));
  posix_spawn_file_actions_destroy(&Actions);
  return Failure;
}

static bool outlasts(pid_t Child, int Milliseconds) {
  File Process(syscall(SYS_pidfd_open, Child, 0));
  pollfd Request = {Process.descriptor(), POLLIN, 0};
  return Process && poll(&Request, 1, Milliseconds) <= 0;
}

static std::string explainFailure(int Status, std::string Messages) {
  if (WIFSIGNALED(Status))
    return format("the compiler was ended by signal %d (%s)", WTERMSIG(Status),
                  strsignal(WTERMSIG(Status)));
  Messages.resize(std::min(Messages.find('\n'), Messages.size()));
  if (std::string_view Prefix = "heddle: error: "; Messages.starts_with(Prefix))
    Messages.erase(0, Prefix.size());
  return Messages.empty() ? "the compiler gave no image" : Messages;
}

Result<JIT::Output> JIT::compile(std::string_view SPIRV,
                                 const std::string &Arch,
                                 const std::string &Kernel,
                                 const std::string &Key,
                                 const std::string &SourceName) const {
  File In = File::inMemory("heddle-spirv"),
       Out = File::inMemory("heddle-output"),
       Messages = File::inMemory("heddle-messages");
  if (!In || !Out || !Messages || !In.write(SPIRV))
    return systemError("cannot prepare to compile for " + Arch);

  pid_t Child;
  if (int Failure =
          spawn(Child,
                {Helper.c_str(), "compile", "-", "--arch", Arch.c_str(),
                 "--kernel", Kernel.c_str(), "--wrap", Key.c_str(), "-o", "-"},
                {&In, &Out, &Messages}))
    return Error(ErrorCode::JITNotFound,
                 "cannot run " + Helper + ": " + strerror(Failure));
  if (isatty(STDERR_FILENO) && outlasts(Child, 1000))
    report("compiling %s for %s; --offload-arch=%s does this ahead of time",
           SourceName.c_str(), Arch.c_str(), Arch.c_str());

  // The program may reap the child first, and its status is then lost. So it is
  // the output's checksums that tell success.
  int Status = 0;
  TEMP_FAILURE_RETRY(waitpid(Child, &Status, 0));
  if (std::optional<std::string> Entry = Out.read(fatbin::MaxContainerBytes))
    if (std::optional<std::string> Image = Cache::unwrap(*Entry, Key))
      return Output{std::move(*Image), std::move(*Entry)};
  return Error(
      ErrorCode::JITFailed,
      "compiling for " + Arch + " failed: " +
          explainFailure(Status,
                         Messages.read(fatbin::MaxImageBytes).value_or("")));
}
