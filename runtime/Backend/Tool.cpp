//===- Tool.cpp - Running the toolkit's programs --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Backend/Tool.h"
#include "Backend/Log.h"

#include <cerrno>
#include <climits>
#include <cstring>
#include <dlfcn.h>
#include <poll.h>
#include <spawn.h>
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

const std::string &backend::toolkit() {
  static const std::string &Folder = *new std::string(findToolkit());
  return Folder;
}

/// The path may be relative to a folder that the program later leaves.
[[gnu::constructor]] static void rememberToolkit() { toolkit(); }

/// Returns 0, or an errno. \p Streams become the child's first descriptors.
static int spawn(pid_t &Child, const std::vector<std::string> &Command,
                 const std::string &Setting,
                 std::initializer_list<const File *> Streams) {
  std::vector<const char *> Arguments, Environment;
  for (const std::string &Word : Command)
    Arguments.push_back(Word.c_str());
  Arguments.push_back(nullptr);
  if (!Setting.empty())
    Environment.push_back(Setting.c_str());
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

Result<ToolRun> ToolRun::start(std::vector<std::string> Command,
                               std::string_view Input,
                               const std::string &Setting) {
  std::string &Program = Command[0].insert(0, toolkit() + "/bin/");
  ToolRun Run;
  File In = File::inMemory("heddle-input");
  if (!In || !Run.Output || !Run.Messages || !In.write(Input))
    return systemError("cannot prepare to run " + Program);
  if (int Failure =
          spawn(Run.Child, Command, Setting, {&In, &Run.Output, &Run.Messages}))
    return Error(ErrorCode::JITNotFound,
                 "cannot run " + Program + ": " + strerror(Failure));
  return Run;
}

bool ToolRun::outlasts(int Milliseconds) const {
  File Process(syscall(SYS_pidfd_open, Child, 0));
  pollfd Request = {Process.descriptor(), POLLIN, 0};
  return Process && poll(&Request, 1, Milliseconds) <= 0;
}

ToolRun::Ending ToolRun::finish() const {
  int Status = 0;
  TEMP_FAILURE_RETRY(waitpid(Child, &Status, 0));
  Ending End = {Output.read(fatbin::MaxContainerBytes).value_or(""),
                Messages.read(fatbin::MaxImageBytes).value_or("")};
  if (WIFSIGNALED(Status))
    End.Crash = format("the compiler was ended by signal %d (%s)",
                       WTERMSIG(Status), strsignal(WTERMSIG(Status)));
  return End;
}
