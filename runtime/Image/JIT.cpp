//===- JIT.cpp - Compiling portable images in a helper process ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Image/JIT.h"
#include "ABI/Version.h"
#include "Backend/Log.h"
#include "Backend/Tool.h"
#include "Image/Cache.h"

#include <algorithm>
#include <sys/stat.h>
#include <unistd.h>

using namespace heddle;
using namespace heddle::backend;

/// Tells a file from its other builds, at less cost than reading it.
static std::string fingerprint(const std::string &Path) {
  struct stat Status = {};
  stat(Path.c_str(), &Status);
  return format("%jd %jd.%09ld\n", intmax_t(Status.st_size),
                intmax_t(Status.st_mtim.tv_sec), Status.st_mtim.tv_nsec);
}

JIT::JIT() {
  // The operation libraries hold ocml.
  std::vector<std::string> Parts;
  std::string Resources = toolkit() + "/lib/heddle/";
  for (const std::string &Name : listFolder(Resources))
    if (Name.ends_with(".bc"))
      Parts.push_back(Resources + Name);
  Parts.insert(Parts.end(),
               {toolkit() + "/bin/heddle", externalLibrary(HEDDLE_LLVM_LIBRARY),
                externalLibrary(HEDDLE_SPIRV_LIBRARY)});

  Identity = format("Heddle %s, LLVM %s\n", Version, HEDDLE_LLVM_VERSION);
  for (const std::string &Part : Parts)
    Identity += fingerprint(Part);
}

const JIT &JIT::installed() {
  // Never destroyed, since static destructors may launch kernels.
  static const JIT &Compiler = *new JIT;
  return Compiler;
}

std::string JIT::keyFor(const fatbin::ImageEntry &Portable,
                        const std::string &Arch,
                        const std::string &Kernel) const {
  // The image holds the options that it is compiled with.
  return fatbin::toHex(fatbin::digest(
      Identity + fatbin::toHex(Portable.StoredDigest) + Arch + ' ' + Kernel));
}

static std::string explainFailure(std::string Messages) {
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
  Result<ToolRun> Run =
      ToolRun::start({"heddle", "compile", "-", "--arch", Arch, "--kernel",
                      Kernel, "--wrap", Key, "-o", "-"},
                     SPIRV);
  if (!Run)
    return Run.error();
  if (isatty(STDERR_FILENO) && Run->outlasts(1000))
    report("compiling %s for %s; --offload-arch=%s does this ahead of time",
           SourceName.c_str(), Arch.c_str(), Arch.c_str());

  auto [Entry, Messages, Crash] = Run->finish();
  if (std::optional<std::string> Image = Cache::unwrap(Entry, Key))
    return Output{std::move(*Image), std::move(Entry)};
  return Error(ErrorCode::JITFailed,
               "compiling for " + Arch + " failed: " +
                   (Crash.empty() ? explainFailure(Messages) : Crash));
}
