//===- Pass.h - One run of Clang over a CUDA source -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_FRONTEND_PASS_H
#define HEDDLE_CLANG_FRONTEND_PASS_H

#include "Frontend/Diagnostics.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/Utils.h"

namespace heddle {

/// Collects the files that a pass reads, and writes them only when asked.
class DependencyList : public clang::DependencyFileGenerator {
public:
  using DependencyFileGenerator::DependencyFileGenerator;

  void merge(const DependencyList &Other);
  /// The rule for make.
  std::string render();

private:
  void maybeAddDependency(llvm::StringRef File, bool FromModule, bool IsSystem,
                          bool IsModuleFile, bool IsMissing) override;
  void finishedMainFile(clang::DiagnosticsEngine &) override {}
};

/// The host pass or the device pass. The two share nothing, so they can run on
/// two threads; neither prints or writes anything of its own accord.
class Pass {
public:
  Pass(std::shared_ptr<clang::CompilerInvocation> Invocation,
       const clang::DependencyOutputOptions &DependencyOptions);

  /// Runs \p Action on the source, read in nvcc's dialect.
  void run(std::unique_ptr<clang::FrontendAction> Action);

  bool failed() const { return Log.getNumErrors(); }

  clang::CompilerInstance Compiler;
  DiagnosticLog Log;
  /// Null unless a dependency file is wanted.
  std::shared_ptr<DependencyList> Dependencies;
  llvm::SmallString<0> Output;
};

} // namespace heddle

#endif // HEDDLE_CLANG_FRONTEND_PASS_H
