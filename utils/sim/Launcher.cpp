//===- Launcher.cpp - Runs a program on simulated AMD GPUs ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The launcher only sets up the environment. Each HIP version has a folder of
// libraries, in which AMD's HIP runtime finds the simulator in place of its own
// HSA runtime.
//
//===----------------------------------------------------------------------===//

#include "ABI/Version.h"
#include "Machine/Settings.h"
#include "Machine/Stop.h"
#include "Machine/Target.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <cstdlib>
#include <cstring>
#include <getopt.h>
#include <unistd.h>

using namespace llvm;
using namespace heddle::sim;

static constexpr char Usage[] =
    R"(usage: heddle-sim [OPTION...] TARGET[,TARGET...] PROGRAM [ARGUMENT...]

Runs PROGRAM on AMD's HIP runtime, with a simulated GPU for each TARGET: gfx906,
gfx90a, gfx942, gfx1030, gfx1100 or gfx1201. The first three take the suffixes
:xnack+, :xnack-, :sramecc+ and :sramecc-.

  --hip=VERSION   6.0, 6.1 or 6.3 (the default)
  --stats         count the instructions of each kernel, by class
  --patience=MS   how long every wave may be stuck before that is a deadlock
)";

/// Applies the options, and returns the HIP version.
static StringRef parseOptions(int Argc, char **Argv) {
  static constexpr option Options[] = {
      {"hip", required_argument, nullptr, 'v'},
      {"stats", no_argument, nullptr, 's'},
      {"patience", required_argument, nullptr, 'p'},
      {"help", no_argument, nullptr, 'h'},
      {"version", no_argument, nullptr, 'V'},
      {}};
  StringRef Version = "6.3";
  for (int Key;
       (Key = getopt_long(Argc, Argv, "+h", Options, nullptr)) != -1;) {
    unsigned Milliseconds;
    switch (Key) {
    case 'v':
      Version = optarg;
      break;
    case 's':
      setenv(StatsVariable, "1", /*replace=*/1);
      break;
    case 'p':
      if (!to_integer(optarg, Milliseconds, 10))
        stop("--patience takes a number of milliseconds");
      setenv(PatienceVariable, optarg, /*replace=*/1);
      break;
    case 'h':
      std::fputs(Usage, stdout);
      std::exit(0);
    case 'V':
      std::printf("Heddle %s\n", heddle::Version);
      std::exit(0);
    default:
      stop("see --help");
    }
  }
  return Version;
}

static std::string libraryFolder(const char *Argv0, StringRef Version) {
  std::string Self = sys::fs::getMainExecutable(
      Argv0, reinterpret_cast<void *>(&libraryFolder));
  std::string Folder = (sys::path::parent_path(sys::path::parent_path(Self)) +
                        "/lib/heddle-sim/hip-" + Version)
                           .str();
  if (!sys::fs::exists(Folder))
    stop("unknown HIP version '" + Version + "'; see --help");
  if (!sys::fs::exists(Folder + "/libamdhip64.so.6"))
    stop("HIP " + Version + " is missing; run utils/install-deps test");
  return Folder;
}

int main(int Argc, char **Argv) {
  StringRef Version = parseOptions(Argc, Argv);
  if (Argc - optind < 2)
    stop("expected a target and a program; see --help");
  const char *Targets = Argv[optind];
  char **Command = &Argv[optind + 1];

  std::string Path = libraryFolder(Argv[0], Version);
  for (const Target &GPU : parseTargets(Targets))
    if (GPU.Generation == Family::RDNA4 && Version < "6.3")
      stop("HIP " + Version + " is older than " + GPU.Name);
  if (const char *Old = std::getenv("LD_LIBRARY_PATH"); Old && *Old)
    (Path += ':') += Old;
  setenv("LD_LIBRARY_PATH", Path.c_str(), /*replace=*/1);
  setenv(TargetsVariable, Targets, /*replace=*/1);

  execvp(Command[0], Command);
  stop("cannot run '" + Twine(Command[0]) + "': " + std::strerror(errno));
}
