//===- HostCompiler.cpp - Clang in the place of nvcc's host compiler ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Nvcc/HostCompiler.h"
#include "Driver/ClangOptions.h"
#include "Nvcc/Options.h"
#include "clang/Options/Options.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/WithColor.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;
using namespace heddle;

Expected<std::string> nvcc::findHostCompiler(StringRef Name) {
  Name = Name.trim('"');
  ErrorOr<std::string> Program = sys::fs::is_directory(Name)
                                     ? sys::findProgramByName("g++", Name)
                                     : sys::findProgramByName(Name);
  if (!Program || !sys::fs::can_execute(*Program))
    return createStringError("cannot find the host compiler '" + Name + "'");
  return *Program;
}

/// What \p Program prints when it is run with \p Option.
static Expected<std::string> ask(StringRef Program, StringRef Option) {
  SmallString<128> Path;
  if (std::error_code EC = sys::fs::createTemporaryFile("heddle", "txt", Path))
    return createFileError(Path, EC);
  FileRemover Remover(Path);
  if (!sys::ExecuteAndWait(Program, {Program, Option}, std::nullopt,
                           {StringRef(), Path.str(), std::nullopt}))
    if (auto Output = MemoryBuffer::getFile(Path))
      return (*Output)->getBuffer().trim().str();
  return createStringError("'" + Program + " " + Option + "' failed");
}

Expected<std::vector<std::string>>
nvcc::imitateHostCompiler(StringRef Program) {
  std::vector<std::string> Args;
  if (sys::path::filename(Program).starts_with("mpi")) {
    Expected<std::string> Command = ask(Program, "-show");
    if (!Command)
      return Command.takeError();
    Args = splitWords(*Command);
    if (!Args.empty())
      Args.erase(Args.begin());
  }

  // For example /usr/lib/gcc/x86_64-linux-gnu/12/libgcc.a.
  Expected<std::string> Library = ask(Program, "-print-libgcc-file-name");
  if (!Library)
    return Library.takeError();
  if (sys::path::filename(*Library) != "libgcc.a")
    return Args;
  StringRef Folder = sys::path::parent_path(*Library);
  Triple Target(sys::path::filename(sys::path::parent_path(Folder)));
  if (Target.getArch() != Triple::UnknownArch &&
      Target.getArch() != Triple(sys::getDefaultTargetTriple()).getArch())
    return createStringError("'" + Program + "' compiles for " + Target.str() +
                             ", and Heddle does not cross-compile");
  Args.push_back(("--gcc-install-dir=" + Folder).str());
  return Args;
}

Expected<std::vector<std::string>>
nvcc::translateHostOptions(ArrayRef<std::string> Args) {
  using namespace clang::options;
  SmallVector<const char *> Words;
  for (const std::string &Arg : Args)
    Words.push_back(Arg.c_str());

  std::vector<std::string> Result;
  Error E = forEachClangOption(Words, [&](const opt::Arg &A,
                                          ArrayRef<const char *> Spelling) {
    const opt::Option &Kind = A.getOption();
    if (Kind.matches(OPT_UNKNOWN) || Kind.hasFlag(Unsupported))
      WithColor::warning(errs(), "nvcc")
          << "ignoring the host compiler option '" << Spelling[0]
          << "', which Clang does not have\n";
    // GCC's linker could not read the bitcode that -flto would leave.
    else if (!Kind.matches(OPT_flto_EQ) && !Kind.matches(OPT_ffat_lto_objects))
      append_range(Result, Spelling);
    return Error::success();
  });
  if (E)
    return E;
  return Result;
}
