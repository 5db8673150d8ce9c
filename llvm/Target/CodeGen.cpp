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
#include <mutex>

LLD_HAS_DRIVER(elf)

using namespace llvm;
using namespace heddle;

static Expected<std::string> link(StringRef Object,
                                  ArrayRef<std::string> Libraries) {
  // LLD works only on files; this one is its input, and then its output.
  SmallString<128> Path;
  if (std::error_code EC = sys::fs::createTemporaryFile("heddle", "o", Path))
    return createStringError(EC,
                             "cannot create a temporary file: " + EC.message());
  FileRemover Remover(Path);
  if (Error E = writeFile(Path, Object))
    return E;

  std::vector<const char *> Args{"ld.lld",      "-shared",    "--no-undefined",
                                 "--threads=1", "-Bsymbolic", Path.c_str(),
                                 "-o",          Path.c_str(), "--as-needed"};
  for (const std::string &Library : Libraries)
    Args.push_back(Library.c_str());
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

Expected<std::string> heddle::generateCode(Module &M, TargetMachine &TM,
                                           OutputKind Kind,
                                           ArrayRef<std::string> Libraries) {
  std::string Output = emitCode(M, TM, Kind);
  if (Kind != OutputKind::Image)
    return Output;
  return link(Output, Libraries);
}
