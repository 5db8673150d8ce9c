//===- Isolated.cpp - Compiling in a process of its own -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM, Clang and LLD have global state, install signal handlers, and print and
// exit when they fail. So the library holds none of them: it has the toolkit's
// programs do the work, and gets back a fat binary and diagnostics.
//
//===----------------------------------------------------------------------===//

#include "API/Records.h"
#include "Backend/Tool.h"

#include <algorithm>

using namespace heddle;
using namespace heddle::api;

/// Runs a command that writes one fat binary.
static Result<Module> run(std::vector<std::string> Command,
                          std::string_view Input) {
  backend::Result<backend::ToolRun> Run = backend::ToolRun::start(
      std::move(Command), Input, std::string(RecordsVariable) + "=1");
  if (!Run)
    return {std::nullopt, {makeError(Run.error().Message)}};
  auto [Output, Messages, Crash] = Run->finish();

  Result<Module> Outcome = {std::nullopt, takeRecords(Messages)};
  std::vector<Diagnostic> &Said = Outcome.Diagnostics;
  if (!std::ranges::count(Said, Diagnostic::Error, &Diagnostic::Kind)) {
    if (Result<std::vector<Module>> Modules = readFatBinaries(Output))
      Outcome.Value = std::move(Modules->front());
    else
      Said.push_back(
          makeError(Crash.empty() ? "the compiler gave no fat binary" : Crash));
  }
  // What is left is a report that an option asked for, or one of a crash.
  if (!Messages.empty())
    Said.push_back({.Kind = Diagnostic::Note,
                    .Message = Messages.substr(0, Messages.find('\n')),
                    .Text = Messages});
  return Outcome;
}

Result<Module> api::compileSource(std::string_view Source,
                                  const std::string &Name,
                                  const std::vector<std::string> &Options) {
  // Text is joined to its option, since a word that starts with @ names a file.
  // The options come last, so that one which lacks its value takes no other.
  std::vector<std::string> Command = {"heddle-clang", "-c", "-o-", "-xcuda",
                                      "-"};
  Command.insert(Command.end(), {"--cuda-device-only", "--offload-arch=none",
                                 "-Xclang=-main-file-name", "-Xclang=" + Name});
  Command.insert(Command.end(), Options.begin(), Options.end());
  return run(std::move(Command), Source);
}

Result<Image> api::compileImage(std::string_view SPIRV,
                                const std::string &Target,
                                const std::string &Kernel) {
  Result<Module> Wrapper = run({"heddle", "compile", "-", "--arch=" + Target,
                                "--kernel=" + Kernel, "--wrap=image", "-o=-"},
                               SPIRV);
  if (!Wrapper)
    return {std::nullopt, std::move(Wrapper.Diagnostics)};
  return {std::move(Wrapper->Images.front()), std::move(Wrapper.Diagnostics)};
}
