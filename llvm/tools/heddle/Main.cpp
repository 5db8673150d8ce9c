//===- Main.cpp - The heddle tool -----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ABI/Version.h"
#include "API/Errors.h"
#include "Commands.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"

using namespace heddle;
using namespace llvm;

static cl::OptionCategory Category("Options");
static cl::SubCommand Inspect("inspect",
                              "List a file's kernels, variables and images"),
    Extract("extract", "Write a file's images to a folder"),
    Compile("compile", "Compile portable SPIR-V for one target"),
    Devices("devices",
            "List this machine's devices, and why any GPU is unusable"),
    Cache("cache", "Show or clear the cache of compiled images");

static cl::opt<std::string> InputPath(cl::Positional, cl::Required,
                                      cl::desc("<file>"), cl::sub(Inspect),
                                      cl::sub(Extract), cl::sub(Compile),
                                      cl::cat(Category));
static cl::opt<bool> AsJSON("json", cl::desc("Print JSON"), cl::sub(Inspect),
                            cl::cat(Category));
static cl::list<std::string>
    ExtraArchs("arch", cl::CommaSeparated,
               cl::desc("Also show what the JIT would make for these targets"),
               cl::value_desc("targets"), cl::sub(Inspect), cl::cat(Category));
static cl::opt<unsigned>
    BlockSize("block-size",
              cl::desc("The block size for occupancy; by default a kernel's "
                       "launch bound, else 256"),
              cl::value_desc("threads"), cl::sub(Inspect), cl::cat(Category));
static cl::opt<std::string> Folder("o", cl::Required,
                                   cl::desc("The folder to write to"),
                                   cl::value_desc("folder"), cl::sub(Extract),
                                   cl::cat(Category));
static cl::opt<std::string>
    OutputPath("o",
               cl::desc("The file to write; text goes to stdout without it"),
               cl::value_desc("file"), cl::sub(Compile), cl::cat(Category));
static cl::opt<std::string>
    ArchName("arch", cl::Required,
             cl::desc("The target, such as gfx1100 or cpu"),
             cl::value_desc("target"), cl::sub(Compile), cl::cat(Category));
static cl::opt<bool> EmitAssembly("S", cl::desc("Write assembly"),
                                  cl::sub(Compile), cl::cat(Category));
static cl::opt<bool> EmitIR("emit-llvm", cl::desc("Write the final LLVM IR"),
                            cl::sub(Compile), cl::cat(Category));
static cl::opt<std::string>
    WrapperName("wrap",
                cl::desc("Wrap the image in a fat binary, as the cache does"),
                cl::value_desc("name"), cl::sub(Compile), cl::cat(Category));
static cl::opt<std::string>
    KernelName("kernel", cl::desc("Compile only the kernel with this symbol"),
               cl::value_desc("symbol"), cl::sub(Compile), cl::cat(Category));
static cl::opt<bool> OnlyArchs("archs",
                               cl::desc("Print only the GPUs' targets"),
                               cl::sub(Devices), cl::cat(Category));
static cl::opt<bool> Clear("clear", cl::desc("Remove every entry"),
                           cl::sub(Cache), cl::cat(Category));

static Error runCompile() {
  OutputKind Kind = EmitIR         ? OutputKind::IR
                    : EmitAssembly ? OutputKind::Assembly
                                   : OutputKind::Image;
  if (Kind == OutputKind::Image && OutputPath.empty())
    return createStringError("name the image to write with -o");
  if (Kind != OutputKind::Image && !WrapperName.empty())
    return createStringError("only an image can be wrapped");
  return tool::compile({InputPath,
                        OutputPath.empty() ? "-" : OutputPath.getValue(),
                        ArchName, Kind, WrapperName, KernelName});
}

static Error run() {
  if (Inspect)
    return tool::inspect({InputPath, AsJSON, ExtraArchs, BlockSize});
  if (Extract)
    return tool::extract(InputPath, Folder);
  if (Compile)
    return runCompile();
  if (Devices)
    return OnlyArchs ? tool::listArchs() : tool::listDevices();
  if (Cache)
    return Clear ? tool::clearCache() : tool::showCache();
  return createStringError("name a command; see heddle --help");
}

int main(int Count, char **Arguments) {
  cl::SetVersionPrinter([](raw_ostream &OS) {
    OS << "Heddle " << Version << " (operation set " << OperationSetVersion
       << ", LLVM " LLVM_VERSION_STRING ")\n";
  });
  cl::HideUnrelatedOptions(Category);
  cl::ParseCommandLineOptions(
      Count, Arguments, "Looks into Heddle's binaries, devices and cache\n");
  Error Failure = run();
  outs().flush();
  if (std::error_code EC = outs().error(); EC && !Failure)
    Failure = createFileError("<stdout>", EC);
  outs().clear_error();
  return Failure ? api::reportError("heddle", std::move(Failure)) : 0;
}
