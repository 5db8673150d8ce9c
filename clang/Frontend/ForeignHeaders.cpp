//===- ForeignHeaders.cpp - Keeps NVIDIA's headers out --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Frontend/ForeignHeaders.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/Utils.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/WithColor.h"

using namespace clang;
using namespace llvm;

static bool isForeignToolkit(StringRef Folder) {
  return sys::fs::exists(Folder + "/cuda_runtime_api.h") &&
         sys::fs::exists(Folder + "/crt/host_config.h") &&
         !sys::fs::exists(Folder + "/heddle");
}

void heddle::dropForeignIncludeFolders(CompilerInstance &CI) {
  erase_if(CI.getHeaderSearchOpts().UserEntries, [&](const auto &Folder) {
    // A distribution's copy lies among other headers, and after Heddle's.
    if (!isForeignToolkit(Folder.Path) ||
        is_contained({"/usr/include", "/usr/local/include"}, Folder.Path))
      return false;
    // Not one of Clang's warnings, which -Werror would make fatal.
    if (!CI.getDiagnosticOpts().IgnoreWarnings)
      WithColor::warning() << "using Heddle's CUDA headers in place of "
                              "NVIDIA's in '"
                           << Folder.Path << "'\n";
    return true;
  });
}

namespace {

class HeaderCheck : public PPCallbacks {
public:
  explicit HeaderCheck(DiagnosticsEngine &Diags) : Diags(Diags) {}

  void InclusionDirective(SourceLocation Hash, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const clang::Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    // Nearly each of NVIDIA's headers leads to one of these.
    if (File &&
        is_contained({"cuda.h", "cuda_runtime.h", "cuda_runtime_api.h",
                      "driver_types.h", "vector_types.h"},
                     sys::path::filename(File->getName())) &&
        isForeignToolkit(File->getDir().getName()))
      Diags.Report(Hash, Diags.getCustomDiagID(
                             DiagnosticsEngine::Fatal,
                             "'%0' belongs to NVIDIA's toolkit, which cannot "
                             "be mixed with Heddle"))
          << File->getName();
  }

private:
  DiagnosticsEngine &Diags;
};

/// A collector is the one way to reach the preprocessor of any action.
struct Installer : DependencyCollector {
  void attachToPreprocessor(Preprocessor &PP) override {
    PP.addPPCallbacks(std::make_unique<HeaderCheck>(PP.getDiagnostics()));
  }
  void attachToASTReader(ASTReader &) override {}
};

} // namespace

void heddle::refuseForeignHeaders(CompilerInstance &CI) {
  CI.addDependencyCollector(std::make_shared<Installer>());
}
