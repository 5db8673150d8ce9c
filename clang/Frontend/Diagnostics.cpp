//===- Diagnostics.cpp - One report from two passes -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Frontend/Diagnostics.h"
#include "API/Records.h"
#include "Support/SourceError.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace clang;
using namespace llvm;
using namespace heddle;

namespace {
/// Has a stream of its own, which must be made before the printer is.
struct TextBuffer {
  std::string Text;
  raw_string_ostream TextStream{Text};
};

class RecordPrinter : TextBuffer, public TextDiagnosticPrinter {
public:
  RecordPrinter(raw_ostream &Records, DiagnosticOptions &Options)
      : TextDiagnosticPrinter(TextStream, Options), Records(Records) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    TextDiagnosticPrinter::HandleDiagnostic(Level, Info);
    SmallString<128> Message;
    Info.FormatDiagnostic(Message);
    api::Diagnostic D = {.Message = Message.str().str(),
                         .Text = std::exchange(Text, "")};
    if (Level < DiagnosticsEngine::Error)
      D.Kind = Level == DiagnosticsEngine::Warning ? api::Diagnostic::Warning
                                                   : api::Diagnostic::Note;
    if (SourceLocation Loc = Info.getLocation(); Loc.isValid()) {
      const SourceManager &Sources = Info.getSourceManager();
      if (PresumedLoc Place = Sources.getPresumedLoc(Sources.getFileLoc(Loc));
          Place.isValid()) {
        D.File = Place.getFilename();
        D.Line = Place.getLine();
        D.Column = Place.getColumn();
      }
    }
    Records << api::encodeRecord(D);
  }

private:
  raw_ostream &Records;
};
} // namespace

std::unique_ptr<DiagnosticConsumer>
heddle::createPrinter(raw_ostream &OS, DiagnosticOptions &Options,
                      StringRef ProgramName) {
  std::unique_ptr<TextDiagnosticPrinter> Printer =
      api::areRecordsWanted()
          ? std::make_unique<RecordPrinter>(OS, Options)
          : std::make_unique<TextDiagnosticPrinter>(OS, Options);
  Printer->setPrefix(ProgramName.str());
  return Printer;
}

DiagnosticLog::DiagnosticLog(DiagnosticOptions &Options)
    : Printer(createPrinter(Stream, Options)),
      WantsSummary(Options.ShowCarets && !api::areRecordsWanted()) {
  Stream.enable_colors(Options.ShowColors);
}

void DiagnosticLog::BeginSourceFile(const LangOptions &Lang,
                                    const Preprocessor *PP) {
  Printer->BeginSourceFile(Lang, PP);
}

void DiagnosticLog::EndSourceFile() { Printer->EndSourceFile(); }

static std::string keyOf(const Diagnostic &Info) {
  SmallString<128> Key;
  if (SourceLocation Loc = Info.getLocation(); Loc.isValid()) {
    const SourceManager &Sources = Info.getSourceManager();
    Key = Sources.getExpansionLoc(Loc).printToString(Sources);
  }
  Info.FormatDiagnostic(Key);
  return Key.str().str();
}

void DiagnosticLog::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                     const Diagnostic &Info) {
  DiagnosticConsumer::HandleDiagnostic(Level, Info);
  if (Level != DiagnosticsEngine::Note || Entries.empty())
    Entries.push_back({keyOf(Info), Level, ""});
  Printer->HandleDiagnostic(Level, Info);
  Entries.back().Text += Rendered;
  Rendered.clear();
}

static void printCount(raw_ostream &OS, unsigned Count, StringRef Noun) {
  if (Count)
    OS << Count << ' ' << Noun << (Count == 1 ? "" : "s");
}

void DiagnosticLog::print(ArrayRef<const DiagnosticLog *> Logs,
                          raw_ostream &OS) {
  StringSet<> Said;
  unsigned Warnings = 0, Errors = 0;
  for (const DiagnosticLog *Log : Logs) {
    for (const Entry &E : Log->Entries) {
      if (Said.contains(E.Key))
        continue;
      OS << E.Text;
      Warnings += E.Level == DiagnosticsEngine::Warning;
      Errors += E.Level >= DiagnosticsEngine::Error;
    }
    for (const Entry &E : Log->Entries)
      Said.insert(E.Key);
  }
  if (!(Warnings || Errors) || !Logs.front()->WantsSummary)
    return;
  printCount(OS, Warnings, "warning");
  OS << (Warnings && Errors ? " and " : "");
  printCount(OS, Errors, "error");
  OS << " generated.\n";
}

static FileID findFile(SourceManager &Sources, StringRef Path) {
  // A source that came from standard input is no file.
  FileID Main = Sources.getMainFileID();
  if (sys::path::remove_leading_dotslash(Path) ==
      sys::path::remove_leading_dotslash(
          Sources.getBufferName(Sources.getLocForStartOfFile(Main))))
    return Main;
  OptionalFileEntryRef File = Sources.getFileManager().getOptionalFileRef(Path);
  return File ? Sources.translateFile(*File) : FileID();
}

static SourceLocation locate(SourceManager &Sources, const SourceError &E) {
  FileID File = findFile(Sources, E.File);
  if (File.isInvalid() || !E.Line)
    return {};
  SourceLocation Loc =
      Sources.translateLineCol(File, E.Line, std::max(E.Column, 1u));
  // A #line directive may name a place that holds something else.
  PresumedLoc Presumed = Sources.getPresumedLoc(Loc);
  return Presumed.isValid() && Presumed.getLine() == E.Line ? Loc
                                                            : SourceLocation();
}

void heddle::diagnose(DiagnosticsEngine &Diags, Error E) {
  unsigned ID = Diags.getCustomDiagID(DiagnosticsEngine::Error, "%0");
  handleAllErrors(
      std::move(E),
      [&](const SourceError &Fault) {
        SourceLocation Loc = locate(Diags.getSourceManager(), Fault);
        Diags.Report(Loc, ID)
            << (Loc.isValid() ? Fault.Message : Fault.message());
      },
      [&](const ErrorInfoBase &Fault) { Diags.Report(ID) << Fault.message(); });
}
