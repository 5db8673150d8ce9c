//===- Pass.cpp - One run of Clang over a CUDA source ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Frontend/Pass.h"
#include "Frontend/Dialect.h"
#include "Frontend/Preamble.h"
#include "llvm/Support/BuryPointer.h"

using namespace clang;
using namespace llvm;
using namespace heddle;

void DependencyList::merge(const DependencyList &Other) {
  for (const std::string &File : Other.getDependencies())
    addDependency(File);
}

void DependencyList::maybeAddDependency(StringRef File, bool FromModule,
                                        bool IsSystem, bool IsModuleFile,
                                        bool IsMissing) {
  if (!File.starts_with(PreambleFolder))
    DependencyFileGenerator::maybeAddDependency(File, FromModule, IsSystem,
                                                IsModuleFile, IsMissing);
}

std::string DependencyList::render() {
  std::string Rule;
  raw_string_ostream OS(Rule);
  outputDependencyFile(OS);
  return Rule;
}

heddle::Pass::Pass(std::shared_ptr<CompilerInvocation> Invocation,
                   const DependencyOutputOptions &DependencyOptions)
    : Compiler(std::move(Invocation)), Log(Compiler.getDiagnosticOpts()) {
  Compiler.createVirtualFileSystem(vfs::getRealFileSystem(), &Log);
  Compiler.createDiagnostics(&Log, /*ShouldOwnClient=*/false);
  // Silences this pass's own count of warnings and errors.
  Compiler.setVerboseOutputStream(std::make_unique<raw_null_ostream>());
  Compiler.setOutputStream(std::make_unique<raw_svector_ostream>(Output));
  if (!DependencyOptions.OutputFile.empty()) {
    Dependencies = std::make_shared<DependencyList>(DependencyOptions);
    Compiler.addDependencyCollector(Dependencies);
  }
}

void heddle::Pass::run(std::unique_ptr<FrontendAction> Action) {
  if (!Action->usesPreprocessorOnly())
    Action = withPrecompiledPreamble(std::move(Action), Compiler);
  Action = withDialect(std::move(Action));
  Compiler.ExecuteAction(*Action);
  BuryPointer(std::move(Action));
}
