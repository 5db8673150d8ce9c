//===- CodeGen.cpp - Code generation and linking --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/WriteFile.h"
#include "Target/Lowering.h"
#include "Target/PassPipeline.h"
#include "lld/Common/Driver.h"
#include "llvm/Analysis/RuntimeLibcallInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include <deque>
#include <dlfcn.h>
#include <link.h>
#include <mutex>

LLD_HAS_DRIVER(elf)

using namespace llvm;
using namespace heddle;

/// The path at which the dynamic loader finds a library.
static Expected<const char *> findLibrary(const char *Name) {
  link_map *Map = nullptr;
  void *Handle = dlopen(Name, RTLD_LAZY);
  if (!Handle || dlinfo(Handle, RTLD_DI_LINKMAP, &Map))
    return createStringError(dlerror());
  return Map->l_name;
}

Expected<std::string> heddle::linkImage(ArrayRef<std::string> Objects,
                                        ArrayRef<const char *> Libraries) {
  std::vector<const char *> Args{"ld.lld",      "-shared",    "--no-undefined",
                                 "--threads=1", "-Bsymbolic", "--eh-frame-hdr",
                                 "--as-needed"};
  // LLD works only on files; the last of its inputs is also its output.
  std::deque<SmallString<128>> Paths;
  std::deque<FileRemover> Removers;
  for (StringRef Object : Objects) {
    if (Object.empty())
      continue;
    SmallString<128> &Path = Paths.emplace_back();
    if (std::error_code EC = sys::fs::createTemporaryFile("heddle", "o", Path))
      return createStringError(EC, "cannot create a temporary file: " +
                                       EC.message());
    Removers.emplace_back(Path);
    if (Error E = writeFile(Path, Object))
      return E;
    Args.push_back(Path.c_str());
  }
  const char *Path = Args.back();
  Args.insert(Args.end(), {"-o", Path});
  for (const char *Library : Libraries)
    if (Error E = findLibrary(Library).moveInto(Args.emplace_back()))
      return E;

  std::string Messages;
  raw_string_ostream OS(Messages);
  {
    static std::mutex LinkerHasGlobalState;
    std::lock_guard Lock(LinkerHasGlobalState);
    if (lld::lldMain(Args, OS, OS, {{lld::Gnu, &lld::elf::link}}).retCode)
      return createStringError("cannot link device code: " +
                               StringRef(Messages).rtrim());
  }
  auto Image = MemoryBuffer::getFile(Path);
  if (!Image)
    return createFileError(Path, Image.getError());
  return (*Image)->getBuffer().str();
}

std::string heddle::emitCode(Module &M, TargetMachine &TM, OutputKind Kind) {
  SmallString<0> Output;
  raw_svector_ostream OS(Output);
  if (Kind == OutputKind::IR) {
    OS << M;
    return std::string(Output);
  }
  CodeGenPipeline Passes;
  Passes.add(new TargetLibraryInfoWrapperPass(M.getTargetTriple()));
  TM.addPassesToEmitFile(Passes, OS, nullptr,
                         Kind == OutputKind::Assembly
                             ? CodeGenFileType::AssemblyFile
                             : CodeGenFileType::ObjectFile);
  Passes.run(M);
  return std::string(Output);
}
