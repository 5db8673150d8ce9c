//===- Clangd.cpp - A configuration for clangd ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Nvcc/Clangd.h"
#include "Frontend/Invocations.h"
#include "Nvcc/Options.h"
#include "Support/Resources.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;
using namespace heddle;

static std::vector<std::string> argumentsToAdd() {
  std::vector<std::string> Args = {
      "-xcuda", "--cuda-host-only", "-nocudainc", "-nocudalib",
      "--no-cuda-version-check", "-Qunused-arguments",
      // Not a CUDA installation, which ends the search for NVIDIA's.
      "--cuda-path=" + toolkitPath("lib/heddle"),
      "-isystem" + toolkitPath("include"), "-includecuda_runtime.h",
      // With this, Clang reads nvcc's -isystem=/folder as nvcc does.
      "--sysroot=/", "-Xclang",
      formatv("-target-sdk-version={0}.{1}", CudaMajorVersion,
              CudaMinorVersion),
      "-Dheddle_managed=device"};
  append_range(Args, predefinedMacros(CudaOptions()));
  append_range(Args, AcceptedByNvcc);
  return Args;
}

/// clangd takes a word that ends in * as a prefix. Any other it takes as Clang
/// does, with its value if it has one.
static std::vector<std::string> argumentsToRemove() {
  std::vector<std::string> Args;
  for (const nvcc::Option &O : nvcc::allOptions()) {
    // These decide how a file parses, and mean the same to Clang.
    if (is_contained({"D", "U", "I", "include", "isystem", "std"}, O.Short))
      continue;
    for (const std::string &Name : {"-" + O.Short.str(), "--" + O.Long.str()}) {
      // Clang's -G takes a value, and its -t takes none.
      Args.push_back(is_contained({"-G", "-t"}, Name) ? Name + "*" : Name);
      if (O.Form != nvcc::Option::Flag)
        Args.push_back(Name + "=*");
    }
  }
  return Args;
}

static void printList(raw_ostream &OS, StringRef Key,
                      ArrayRef<std::string> Items) {
  constexpr size_t Width = 80;
  std::string Line = "   ";
  OS << "  " << Key << ": [\n";
  for (const std::string &Item : Items) {
    std::string Quoted = " \"" + yaml::escape(Item, false) + "\",";
    if (Line.size() + Quoted.size() > Width && Line.size() > 3)
      OS << std::exchange(Line, "   ") << '\n';
    Line += Quoted;
  }
  OS << Line << "\n  ]\n";
}

void nvcc::printClangdConfiguration(raw_ostream &OS) {
  OS << "# Written by Heddle's `nvcc --clangd-config`.\n"
        "If:\n  PathMatch: .*\\.cuh?\nCompileFlags:\n";
  printList(OS, "Add", argumentsToAdd());
  printList(OS, "Remove", argumentsToRemove());
}
