//===- DialectJumps.cpp - Jumps past an initialisation --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Clang reports a bad jump, then gives a note for each obstacle, and leaves the
// tree as it is. Its code generator copes with the harmless ones, which C has.
//
//===----------------------------------------------------------------------===//

#include "Frontend/DialectJumps.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/Sema.h"

using namespace clang;

static constexpr unsigned JumpError = diag::err_switch_into_protected_scope;

void heddle::deferJumpErrors(DiagnosticsEngine &Diags) {
  // This makes the mapping, but would not lower it. No option hides a remark.
  Diags.setSeverity(JumpError, diag::Severity::Error, {});
  for (const auto &[ID, Mapping] : Diags.getDiagnosticMappings())
    if (ID == JumpError)
      const_cast<DiagnosticMapping &>(Mapping).setSeverity(
          diag::Severity::Remark);
}

static bool keepsTemporaryAlive(const Stmt *S) {
  if (const auto *Temporary = dyn_cast_or_null<MaterializeTemporaryExpr>(S);
      Temporary && Temporary->getExtendingDecl())
    return true;
  return S && llvm::any_of(S->children(), keepsTemporaryAlive);
}

namespace {

class JumpReviewer : public DiagnosticConsumer {
public:
  explicit JumpReviewer(CompilerInstance &CI)
      : CI(CI), Next(CI.getDiagnosticClient()) {}

  /// Each harmless jump, with the first variable that it skips.
  llvm::MapVector<SourceLocation, const VarDecl *> Harmless;

private:
  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override;
  const VarDecl *harmlessVariable(const Diagnostic &Note) const;

  CompilerInstance &CI;
  DiagnosticConsumer &Next;
  /// The jump that the coming notes are about, and Clang's words for it.
  std::optional<SourceLocation> Jump;
  SmallString<64> Message;
};

} // namespace

const VarDecl *JumpReviewer::harmlessVariable(const Diagnostic &Note) const {
  if (Note.getID() != diag::note_protected_by_variable_init &&
      Note.getID() != diag::note_protected_by_variable_non_pod)
    return nullptr;
  const VarDecl *Found = nullptr;
  for (const Decl *D : CI.getSema().CurContext->decls()) {
    const auto *Var = dyn_cast<VarDecl>(D);
    if (!Var || Var->getLocation() != Note.getLocation())
      continue;
    if (Var->needsDestruction(CI.getASTContext()) ||
        Var->hasAttr<CleanupAttr>() ||
        Var->getType()->isVariablyModifiedType() ||
        keepsTemporaryAlive(Var->getInit()))
      return nullptr;
    Found = Var;
  }
  return Found;
}

void JumpReviewer::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                    const Diagnostic &Info) {
  if (Info.getID() == JumpError && Level == DiagnosticsEngine::Remark) {
    Jump = Info.getLocation();
    Message.clear();
    return Info.FormatDiagnostic(Message);
  }
  if (Level != DiagnosticsEngine::Note)
    Jump.reset();
  if (Jump) {
    DiagnosticsEngine &Diags = CI.getDiagnostics();
    // The other notes tell of template instantiations.
    if (!Diags.getDiagnosticIDs()
             ->getDescription(Info.getID())
             .starts_with("jump "))
      return;
    if (const VarDecl *Var = harmlessVariable(Info)) {
      Harmless.try_emplace(*Jump, Var);
      return;
    }
    Harmless.erase(*Jump);
    Diags.Report(*Jump, Diags.getCustomDiagID(DiagnosticsEngine::Error, "%0"))
        << Message;
  }
  Next.HandleDiagnostic(Level, Info);
}

void heddle::reviewJumps(CompilerInstance &CI,
                         llvm::function_ref<void()> Parse) {
  DiagnosticsEngine &Diags = CI.getDiagnostics();
  JumpReviewer Reviewer(CI);
  DiagnosticConsumer *Client = Diags.getClient();
  bool IsOwned = Diags.takeClient().release();
  Diags.setClient(&Reviewer, /*ShouldOwnClient=*/false);
  Parse();
  Diags.setClient(Client, IsOwned);

  // Only now, since Clang drops the notes that follow an ignored warning.
  unsigned ID = Diags.getDiagnosticIDs()->getCustomDiagID(
      {Diags.getIgnoreAllWarnings() ? diag::Severity::Ignored
                                    : diag::Severity::Warning,
       "jump bypasses the initialization of %0", DiagnosticIDs::CLASS_WARNING});
  for (auto [Jump, Var] : Reviewer.Harmless)
    Diags.Report(Jump, ID) << Var;
}
