//===- Diagnostics.h - One report from two passes -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_FRONTEND_DIAGNOSTICS_H
#define HEDDLE_CLANG_FRONTEND_DIAGNOSTICS_H

#include "clang/Basic/Diagnostic.h"
#include "llvm/Support/raw_ostream.h"

namespace heddle {

/// Prints diagnostics as Clang does, or as records for the embedding library.
std::unique_ptr<clang::DiagnosticConsumer>
createPrinter(llvm::raw_ostream &OS, clang::DiagnosticOptions &Options,
              llvm::StringRef ProgramName = "");

/// Renders a pass's diagnostics as Clang does, and holds them back.
class DiagnosticLog : public clang::DiagnosticConsumer {
public:
  explicit DiagnosticLog(clang::DiagnosticOptions &Options);

  void BeginSourceFile(const clang::LangOptions &Lang,
                       const clang::Preprocessor *PP) override;
  void EndSourceFile() override;
  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

  /// Prints the logs in turn, each without what an earlier one has said.
  static void print(llvm::ArrayRef<const DiagnosticLog *> Logs,
                    llvm::raw_ostream &OS);

private:
  /// A diagnostic with its notes.
  struct Entry {
    /// The same for both passes' reports of one fault.
    std::string Key;
    clang::DiagnosticsEngine::Level Level;
    std::string Text;
  };

  std::vector<Entry> Entries;
  std::string Rendered;
  llvm::raw_string_ostream Stream{Rendered};
  std::unique_ptr<clang::DiagnosticConsumer> Printer;
  bool WantsSummary;
};

/// Reports each error in \p E; a SourceError is shown with its line of source.
void diagnose(clang::DiagnosticsEngine &Diags, llvm::Error E);

} // namespace heddle

#endif // HEDDLE_CLANG_FRONTEND_DIAGNOSTICS_H
