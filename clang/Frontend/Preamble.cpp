//===- Preamble.cpp - Skips the parse of system headers -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Most of a small program's compile time goes to its preamble: cuda_runtime.h,
// then the #include lines at its top. A preamble is precompiled without the
// user's -D and -I options, so that projects share it, and is used only if a
// parse would have met the same tokens:
//
//  - Every option that is not known to be irrelevant is part of its key.
//  - Every path that the compiler probed is as it was.
//  - No folder of the user's holds a name that it looked up.
//  - No macro of the user's is an identifier that it met. Any that is becomes
//    part of the key of another preamble, which is checked in the same way.
//
// Writing a preamble costs more than one parse of it, so it has two layers.
// cuda_runtime.h, which every source has, is precompiled at once. A list of
// further headers is chained to that when it is met for the second time.
//
//===----------------------------------------------------------------------===//

#include "Frontend/Preamble.h"
#include "Frontend/Dialect.h"
#include "Frontend/HeaderCache.h"
#include "clang/Basic/Version.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Serialization/ASTReader.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Support/xxhash.h"

using namespace clang;
using namespace llvm;
using namespace heddle;

namespace {

/// One precompiled header, which continues from those before it in a Chain.
struct Layer {
  std::string Source;
  StringRef AST;
  /// The user's -D and -U options that it was made with.
  std::vector<std::pair<std::string, bool>> Macros;
};
using Chain = SmallVector<Layer, 2>;

} // namespace

static std::string pathOfLayer(size_t Index, StringRef Extension) {
  return (PreambleFolder + "preamble" + Twine(Index) + Extension).str();
}

/// \p Base, with the files of \p Layers.
static IntrusiveRefCntPtr<vfs::FileSystem>
withFilesOf(ArrayRef<Layer> Layers, IntrusiveRefCntPtr<vfs::FileSystem> Base) {
  auto Memory = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  for (auto [Index, L] : enumerate(Layers)) {
    Memory->addFile(
        pathOfLayer(Index, ".cu"), /*ModificationTime=*/0,
        MemoryBuffer::getMemBufferCopy(L.Source + endOfPrecompiledSource()));
    Memory->addFile(pathOfLayer(Index, ".pch"), /*ModificationTime=*/0,
                    MemoryBuffer::getMemBuffer(
                        L.AST, "", /*RequiresNullTerminator=*/false));
  }
  auto Overlay = makeIntrusiveRefCnt<vfs::OverlayFileSystem>(Memory);
  Overlay->pushOverlay(std::move(Base));
  return Overlay;
}

/// Makes a parse with \p Options start where \p Layers end.
static void continueFrom(ArrayRef<Layer> Layers, PreprocessorOptions &Options) {
  if (Layers.empty())
    return;
  Options.ImplicitPCHInclude = pathOfLayer(Layers.size() - 1, ".pch");
  // Clang's own checks are both weaker and stricter than those here.
  Options.DisablePCHOrModuleValidation = DisableValidationForModuleKind::PCH;
  // Clang would apply these again, though a header may have changed them.
  erase_if(Options.Macros, [&](const auto &Macro) {
    return is_contained(Layers.back().Macros, Macro);
  });
}

namespace {

class ProbeRecorder : public vfs::ProxyFileSystem {
public:
  ProbeRecorder() : ProxyFileSystem(vfs::getRealFileSystem()) {}

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    record(Path);
    return ProxyFileSystem::status(Path);
  }
  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    record(Path);
    return ProxyFileSystem::openFileForRead(Path);
  }

  StringMap<uint64_t> Stamps;

private:
  /// Stamped before it is read, so a file that changes meanwhile is stale.
  void record(const Twine &Path) {
    Stamps.try_emplace(Path.str(), PrecompiledHeader::stampOf(Path));
  }
};

/// What the preprocessor did that the precompiled header does not record.
struct Observations {
  StringSet<> Lookups;
  bool DependsOnOccasion = false;
};

class Observer : public PPCallbacks {
public:
  Observer(Observations &Seen, SourceManager &Sources)
      : Seen(Seen), Sources(Sources) {}

  void InclusionDirective(SourceLocation Hash, const Token &, StringRef Name,
                          bool IsAngled, CharSourceRange, OptionalFileEntryRef,
                          StringRef FoundIn, StringRef, const clang::Module *,
                          bool, SrcMgr::CharacteristicKind) override {
    if (IsAngled ||
        FoundIn != sys::path::parent_path(Sources.getFilename(Hash)))
      Seen.Lookups.insert(Name);
  }
  void HasInclude(SourceLocation, StringRef Name, bool, OptionalFileEntryRef,
                  SrcMgr::CharacteristicKind) override {
    Seen.Lookups.insert(Name);
  }
  void MacroExpands(const Token &Name, const MacroDefinition &Definition,
                    SourceRange, const MacroArgs *) override {
    if (Definition.getMacroInfo()->isBuiltinMacro())
      Seen.DependsOnOccasion |= is_contained(
          {"__BASE_FILE__", "__DATE__", "__INCLUDE_LEVEL__", "__TIME__"},
          Name.getIdentifierInfo()->getName());
  }

private:
  Observations &Seen;
  SourceManager &Sources;
};

class PrecompileAction : public ASTFrontendAction {
public:
  std::shared_ptr<PCHBuffer> Buffer = std::make_shared<PCHBuffer>();
  Observations Seen;
  std::string Identifiers = "\n";

private:
  TranslationUnitKind getTranslationUnitKind() override { return TU_Prefix; }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef) override {
    Preprocessor &PP = CI.getPreprocessor();
    PP.addPPCallbacks(std::make_unique<Observer>(Seen, CI.getSourceManager()));
    return std::make_unique<PCHGenerator>(
        PP, CI.getModuleCache(), CI.getFrontendOpts().OutputFile,
        /*isysroot=*/"", Buffer, CI.getCodeGenOpts(),
        ArrayRef<std::shared_ptr<ModuleFileExtension>>());
  }

  void EndSourceFileAction() override {
    for (const auto &Entry :
         getCompilerInstance().getPreprocessor().getIdentifierTable())
      Identifiers += (Entry.getKey() + "\n").str();
  }
};

/// The #include lines of system headers that a source starts with.
struct LeadingIncludes {
  /// Each line has a newline before it, and none after.
  std::string Text;
  /// Where they are in the source.
  std::vector<unsigned> LineNumbers;
  unsigned EndOffset = 0;
};

class PreambleFinder {
public:
  explicit PreambleFinder(const CompilerInvocation &User);

  LeadingIncludes scan(StringRef Source, StringRef Folder) const;

  /// Adds a layer for \p Includes, if there is one that is safe to use. The
  /// first layer also holds the forced include.
  bool extend(StringRef Includes);

  Chain Layers;

private:
  std::string key(StringRef Includes) const;
  PrecompiledHeader precompile(StringRef Includes) const;
  std::optional<PrecompiledHeader> obtain(StringRef Includes) const;
  bool isShadowed(StringRef Name) const;

  const CompilerInvocation &User;
  std::optional<HeaderCache> Cache = HeaderCache::open();
  /// The user's options, without those that a preamble can do without.
  CompilerInvocation Shared;
  std::vector<std::string> UserFolders;
  /// The names of the user's macros that are left in Shared.
  StringSet<> Relevant;
};

} // namespace

/// Clears the options that differ from one source to the next, and that no
/// parse of a system header looks at.
static void clearIrrelevantOptions(CompilerInvocation &Invocation) {
  FrontendOptions &Frontend = Invocation.getFrontendOpts();
  Frontend.ProgramAction = frontend::GeneratePCH;
  Frontend.Inputs.clear();
  Frontend.OutputFile.clear();
  Frontend.TimeTracePath.clear();
  Frontend.TimeTraceGranularity = 0;
  Invocation.getDependencyOutputOpts() = DependencyOutputOptions();
  Invocation.getHeaderSearchOpts().Verbose = false;
  Invocation.getLangOpts().CUID.clear();
  Invocation.getPreprocessorOpts().Includes.resize(1);
  Invocation.getPreprocessorOpts().SourceDateEpoch.reset();

  DiagnosticOptions &Diagnostics = Invocation.getDiagnosticOpts();
  Diagnostics = DiagnosticOptions();
  Diagnostics.ShowCarets = false;

  CodeGenOptions &CodeGen = Invocation.getCodeGenOpts();
  for (std::string *Path :
       {&CodeGen.CoverageCompilationDir, &CodeGen.CoverageDataFile,
        &CodeGen.CoverageNotesFile, &CodeGen.CudaGpuBinaryFileName,
        &CodeGen.DebugCompilationDir, &CodeGen.DwarfDebugFlags,
        &CodeGen.MainFileName, &CodeGen.ObjectFilenameForDebug,
        &CodeGen.OptRecordFile, &CodeGen.RecordCommandLine,
        &CodeGen.SplitDwarfFile, &CodeGen.SplitDwarfOutput,
        &CodeGen.StackUsageOutput})
    Path->clear();
  CodeGen.DebugPrefixMap.clear();
  CodeGen.CoveragePrefixMap.clear();
}

PreambleFinder::PreambleFinder(const CompilerInvocation &User)
    : User(User), Shared(User) {
  clearIrrelevantOptions(Shared);
  Shared.getLangOpts().PCHInstantiateTemplates = true;
  auto &Folders = Shared.getHeaderSearchOpts().UserEntries;
  auto IsUsers = [](const HeaderSearchOptions::Entry &Folder) {
    return Folder.Group == frontend::Quoted || Folder.Group == frontend::Angled;
  };
  erase_if(Folders, IsUsers);
  // Clang ignores -I for a folder that is a system one too.
  for (const auto &Folder : User.getHeaderSearchOpts().UserEntries)
    if (IsUsers(Folder) && none_of(Folders, [&](const auto &System) {
          return Folder.Group == frontend::Angled &&
                 sys::fs::equivalent(Folder.Path, System.Path);
        }))
      UserFolders.push_back(Folder.Path);
  // The forced include is looked for here first.
  if (sys::fs::exists(Shared.getPreprocessorOpts().Includes[0]))
    UserFolders.push_back(".");
}

static bool holds(StringRef Folder, StringRef Name) {
  return sys::fs::is_regular_file(Folder + "/" + Name);
}

bool PreambleFinder::isShadowed(StringRef Name) const {
  return any_of(UserFolders,
                [&](StringRef Folder) { return holds(Folder, Name); });
}

LeadingIncludes PreambleFinder::scan(StringRef Source, StringRef Folder) const {
  Lexer Raw(SourceLocation(), User.getLangOpts(), Source.begin(),
            Source.begin(), Source.end());
  auto Next = [&] {
    Token Tok;
    Raw.LexFromRawLexer(Tok);
    return Tok;
  };
  LeadingIncludes Includes;
  for (Token Tok = Next(); Tok.is(tok::hash);) {
    Tok = Next();
    if (Tok.isNot(tok::raw_identifier) || Tok.isAtStartOfLine() ||
        Tok.getRawIdentifier() != "include")
      break;
    StringRef Line = Source.drop_front(Raw.getCurrentBufferOffset())
                         .take_until([](char C) { return C == '\n'; })
                         .ltrim(" \t");
    bool IsQuoted = Line.starts_with('"');
    size_t Close = Line.find(IsQuoted ? '"' : '>', 1);
    if ((!IsQuoted && !Line.starts_with('<')) || Close == StringRef::npos)
      break;
    StringRef Name = Line.slice(1, Close);
    if ((IsQuoted && holds(Folder, Name)) || isShadowed(Name) ||
        none_of(Shared.getHeaderSearchOpts().UserEntries,
                [&](const auto &System) { return holds(System.Path, Name); }))
      break;
    Raw.seek(Name.end() + 1 - Source.begin(), /*IsAtStartOfLine=*/false);
    Tok = Next();
    if (!Tok.isAtStartOfLine())
      break;
    Includes.Text += ("\n#include <" + Name + ">").str();
    Includes.LineNumbers.push_back(
        std::count(Source.begin(), Name.begin(), '\n') + 1);
    Includes.EndOffset = Raw.getCurrentBufferOffset() - Tok.getLength();
  }
  return Includes;
}

std::string PreambleFinder::key(StringRef Includes) const {
  static const std::string Compiler =
      getClangFullVersion() +
      utostr(PrecompiledHeader::stampOf("/proc/self/exe"));
  BLAKE3 Hash;
  auto Add = [&](const Twine &Text) {
    SmallString<128> Storage;
    StringRef Flat = Text.toNullTerminatedStringRef(Storage);
    Hash.update(StringRef(Flat.data(), Flat.size() + 1));
  };
  Add(Compiler);
  Add(Includes);
  for (const Layer &L : Layers)
    Add(Twine(xxh3_64bits(L.AST)));
  Shared.generateCC1CommandLine(Add);
  // The precompiled header holds absolute paths.
  SmallString<128> WorkingFolder;
  if (any_of(Shared.getHeaderSearchOpts().UserEntries,
             [](const auto &Folder) {
               return sys::path::is_relative(Folder.Path);
             }) &&
      !sys::fs::current_path(WorkingFolder))
    Add(WorkingFolder);
  return toHex(Hash.final<16>(), /*LowerCase=*/true);
}

/// The result points into objects that are never freed.
PrecompiledHeader PreambleFinder::precompile(StringRef Includes) const {
  TimeTraceScope Trace("Precompile preamble");
  auto *CI = new CompilerInstance(std::make_shared<CompilerInvocation>(Shared));
  BuryPointer(CI);
  auto Recorder = makeIntrusiveRefCnt<ProbeRecorder>();
  Chain All = Layers;
  All.push_back({Includes.str()});
  CI->setVirtualFileSystem(withFilesOf(All, Recorder));
  continueFrom(Layers, CI->getPreprocessorOpts());
  FrontendOptions &Frontend = CI->getFrontendOpts();
  Frontend.Inputs = {{pathOfLayer(Layers.size(), ".cu"), Language::CUDA}};
  Frontend.OutputFile = pathOfLayer(Layers.size(), ".pch");
  // It only counts. Any message is left for the ordinary parse to give.
  CI->createDiagnostics(new DiagnosticConsumer);

  auto Owner = std::make_unique<PrecompileAction>();
  PrecompileAction &Action = *Owner;
  std::unique_ptr<FrontendAction> Wrapped = withDialect(std::move(Owner));
  bool Succeeded = CI->ExecuteAction(*Wrapped) &&
                   !CI->getDiagnosticClient().getNumWarnings();

  PrecompiledHeader Header;
  for (const auto &[Path, Stamp] : Recorder->Stamps)
    Header.Probes.push_back({Path, Stamp});
  append_range(Header.Lookups, Action.Seen.Lookups.keys());
  Header.Identifiers = Action.Identifiers;
  if (Succeeded && Action.Buffer->IsComplete && !Action.Seen.DependsOnOccasion)
    Header.AST = {Action.Buffer->Data.data(), Action.Buffer->Data.size()};
  BuryPointer(std::move(Wrapped));
  return Header;
}

/// Clang describes only those of a precompiled header's declarations that are
/// used. To be reproducible, such a build must not depend on the cache's state.
static bool describesDeclarations(const CompilerInvocation &Invocation) {
  return Invocation.getCodeGenOpts().hasReducedDebugInfo();
}

std::optional<PrecompiledHeader>
PreambleFinder::obtain(StringRef Includes) const {
  if (!Cache)
    return describesDeclarations(User) ? std::optional(precompile(Includes))
                                       : std::nullopt;
  std::string Key = key(Includes);
  std::optional<PrecompiledHeader> Header = Cache->load(Key);
  if (Header || (!Layers.empty() && !Cache->wasWantedBefore(Key)))
    return Header;
  return Cache->make(Key, [&] { return precompile(Includes); });
}

bool PreambleFinder::extend(StringRef Includes) {
  // Nearly all names that headers test are reserved ones, so starting with
  // those saves rounds.
  StringRef Met;
  auto SelectMacros = [&] {
    auto &Macros = Shared.getPreprocessorOpts().Macros;
    Macros.clear();
    for (const auto &Macro : User.getPreprocessorOpts().Macros) {
      StringRef Name = StringRef(Macro.first).take_until([](char C) {
        return C == '=' || C == '(' || C == ' ';
      });
      if (Name.starts_with('_') || Name.starts_with("CUDA_") ||
          Name == "NDEBUG" || Met.contains(("\n" + Name + "\n").str()))
        Relevant.insert(Name);
      if (Relevant.contains(Name))
        Macros.push_back(Macro);
    }
    return Relevant.size();
  };

  for (size_t Count = SelectMacros();;) {
    std::optional<PrecompiledHeader> Header = obtain(Includes);
    if (!Header ||
        any_of(Header->Lookups, [&](StringRef N) { return isShadowed(N); }))
      return false;
    Met = Header->Identifiers;
    if (size_t New = SelectMacros(); New != Count) {
      Count = New;
      continue;
    }
    if (Header->AST.empty())
      return false;
    Layers.push_back(
        {Includes.str(), Header->AST, Shared.getPreprocessorOpts().Macros});
    return true;
  }
}

/// Whether the options leave the reading of system headers as plain as the
/// checks above assume, and ask for no report of it.
static bool allowsPreamble(const CompilerInvocation &Invocation) {
  const PreprocessorOptions &Preprocessor = Invocation.getPreprocessorOpts();
  const FrontendOptions &Frontend = Invocation.getFrontendOpts();
  return !Preprocessor.Includes.empty() &&
         Preprocessor.Includes[0] == "cuda_runtime.h" &&
         Preprocessor.MacroIncludes.empty() &&
         Preprocessor.ImplicitPCHInclude.empty() &&
         Preprocessor.RemappedFiles.empty() && Frontend.Plugins.empty() &&
         Frontend.ModuleFiles.empty() && Frontend.ModuleMapFiles.empty() &&
         !Invocation.getHeaderSearchOpts().ImplicitModuleMaps &&
         Invocation.getFileSystemOpts().WorkingDir.empty() &&
         Invocation.getHeaderSearchOpts().VFSOverlayFiles.empty() &&
         !Invocation.getDependencyOutputOpts().ShowHeaderIncludes &&
         !is_contained(Invocation.getDiagnosticOpts().Warnings,
                       "system-headers");
}

namespace {

/// Starts the parse after the part of the source that is precompiled.
class SkipPreambleAction : public WrapperFrontendAction {
public:
  SkipPreambleAction(std::unique_ptr<FrontendAction> Action,
                     LeadingIncludes Includes)
      : WrapperFrontendAction(std::move(Action)),
        Includes(std::move(Includes)) {}

private:
  void ExecuteAction() override {
    CompilerInstance &CI = getCompilerInstance();
    CI.getPreprocessor().setSkipMainFilePreamble(Includes.EndOffset,
                                                 /*StartOfLine=*/true);

    // Diagnostics then say that the headers were included from the source.
    SourceManager &Sources = CI.getSourceManager();
    SourceLocation Start =
        Sources.getLocForStartOfFile(CI.getASTReader()
                                         ->getModuleManager()
                                         .getPrimaryModule()
                                         .OriginalSourceFileID);
    int File = Sources.getLineTableFilenameID(getCurrentFile());
    size_t Offset = 0;
    for (unsigned Line : Includes.LineNumbers) {
      Sources.AddLineNote(Start.getLocWithOffset(Offset), Line, File,
                          /*IsFileEntry=*/false, /*IsFileExit=*/false,
                          SrcMgr::C_User);
      Offset = Includes.Text.find('\n', Offset + 1);
    }
    WrapperFrontendAction::ExecuteAction();
  }

  LeadingIncludes Includes;
};

} // namespace

std::unique_ptr<FrontendAction>
heddle::withPrecompiledPreamble(std::unique_ptr<FrontendAction> Action,
                                CompilerInstance &CI) {
  TimeTraceScope Trace("Find preamble");
  if (!allowsPreamble(CI.getInvocation()))
    return Action;
  PreambleFinder Finder(CI.getInvocation());
  if (!Finder.extend(""))
    return Action;
  PreprocessorOptions &Preprocessor = CI.getPreprocessorOpts();

  LeadingIncludes Includes;
  const FrontendInputFile &Input = CI.getFrontendOpts().Inputs[0];
  if (Input.isFile() && sys::fs::is_regular_file(Input.getFile()) &&
      Preprocessor.Includes.size() == 1 &&
      !describesDeclarations(CI.getInvocation()))
    if (auto Source = MemoryBuffer::getFile(Input.getFile())) {
      StringRef Folder = sys::path::parent_path(Input.getFile());
      Includes =
          Finder.scan((*Source)->getBuffer(), Folder.empty() ? "." : Folder);
    }
  if (Includes.EndOffset && !Finder.extend(Includes.Text))
    Includes = LeadingIncludes();

  CI.setVirtualFileSystem(
      withFilesOf(Finder.Layers, CI.getVirtualFileSystemPtr()));
  continueFrom(Finder.Layers, Preprocessor);
  return std::make_unique<SkipPreambleAction>(std::move(Action),
                                              std::move(Includes));
}
