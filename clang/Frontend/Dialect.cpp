//===- Dialect.cpp - Declarations as nvcc reads them ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Clang is unpatched, so this file finds the places where its parse can be
// joined. The rules themselves are in the files that it includes.
//
//===----------------------------------------------------------------------===//

#include "Frontend/Dialect.h"
#include "Frontend/DialectArrays.h"
#include "Frontend/DialectJumps.h"
#include "Frontend/DialectTokens.h"
#include "Frontend/ExecutionSpaces.h"
#include "Frontend/ForeignHeaders.h"
#include "Frontend/HostLibrary.h"
#include "Frontend/SharedVariables.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Sema/ParsedAttr.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaCUDA.h"

using namespace clang;
using namespace heddle;

static constexpr char HookName[] = "heddle_declaration_hook";

namespace {

class DialectConsumer : public SemaConsumer {
public:
  /// The one that serves this thread's parse.
  static inline thread_local DialectConsumer *Current = nullptr;

  /// Called when \p D has its attributes, and before Clang checks it.
  void handleNewDeclaration(Decl &D);

  TemplateSpaces Templates;

private:
  void InitializeSema(Sema &NewSema) override;
  bool shouldSkipFunctionBody(Decl *D) override;
  bool HandleTopLevelDecl(DeclGroupRef Group) override;
  void HandleInterestingDecl(DeclGroupRef) override {}
  void HandleInlineFunctionDefinition(FunctionDecl *F) override;
  void HandleCXXStaticMemberVarInstantiation(VarDecl *Var) override;
  void HandleTagDeclDefinition(TagDecl *Tag) override;

  Sema *S = nullptr;
  AttributeFactory Factory;
  ParsedAttributes Attributes{Factory};
  SharedVariables Shared;
  SmallVector<FunctionDecl *> PosingAsInline;
};

/// Sema consults this at the end of the source: before it instantiates
/// functions, and again before it issues the diagnostics that it has put off.
class EndOfParse : public ExternalSemaSource {
public:
  explicit EndOfParse(Sema &S) : S(S) {}

  void ReadPendingInstantiations(
      SmallVectorImpl<std::pair<ValueDecl *, SourceLocation>> &) override {
    if (S.getLangOpts().CUDAIsDevice)
      dropHostLibraryInstantiations(S);
  }

  void
  ReadDeclsToCheckForDeferredDiags(llvm::SmallSetVector<Decl *, 4> &) override {
    // Ends what InitializeSema() began.
    S.PragmaAttributeStack.erase(S.PragmaAttributeStack.begin());
    permitHostCalls(S);
  }

private:
  Sema &S;
};

/// Put on every function and variable, in the way of #pragma clang attribute.
struct HookAttribute : ParsedAttrInfo {
  HookAttribute() {
    static constexpr Spelling Names[] = {{ParsedAttr::AS_GNU, HookName}};
    Spellings = Names;
  }

  AttrHandling handleDeclAttribute(Sema &, Decl *D,
                                   const ParsedAttr &) const override {
    if (DialectConsumer::Current)
      DialectConsumer::Current->handleNewDeclaration(*D);
    return AttributeApplied;
  }
};

/// `__managed__`. Clang implements it, but takes its own spelling only in HIP.
struct ManagedAttribute : ParsedAttrInfo {
  ManagedAttribute() {
    static constexpr Spelling Names[] = {
        {ParsedAttr::AS_GNU, "heddle_managed"}};
    Spellings = Names;
  }

  AttrHandling handleDeclAttribute(Sema &S, Decl *D,
                                   const ParsedAttr &A) const override {
    auto *Var = dyn_cast<VarDecl>(D);
    if (!Var || Var->hasLocalStorage()) {
      S.Diag(A.getLoc(), diag::err_cuda_nonstatic_constdev);
      return AttributeNotApplied;
    }
    // The host pass must register it, even if only device code uses it.
    if (Var->isStaticLocal() &&
        S.CUDA().CurrentTarget() != CUDAFunctionTarget::Host) {
      S.Diag(A.getLoc(), S.Diags.getCustomDiagID(
                             DiagnosticsEngine::Error,
                             "a __managed__ variable in a device function is "
                             "not supported; move it to namespace scope"));
      return AttributeNotApplied;
    }
    if (!Var->hasExternalStorage())
      Var->addAttr(UsedAttr::CreateImplicit(S.Context, A.getRange()));
    Var->addAttr(HIPManagedAttr::CreateImplicit(S.Context, A.getRange()));
    if (!Var->hasAttr<CUDADeviceAttr>())
      Var->addAttr(CUDADeviceAttr::CreateImplicit(S.Context, A.getRange()));
    return AttributeApplied;
  }
};

class DialectAction : public WrapperFrontendAction {
public:
  using WrapperFrontendAction::WrapperFrontendAction;

private:
  bool PrepareToExecuteAction(CompilerInstance &CI) override {
    refuseForeignHeaders(CI);
    deferJumpErrors(CI.getDiagnostics());
    return WrapperFrontendAction::PrepareToExecuteAction(CI);
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef File) override {
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    auto Dialect = std::make_unique<DialectConsumer>();
    mendDialectTokens(CI.getPreprocessor(), Dialect->Templates);
    Consumers.push_back(std::move(Dialect));
    Consumers.push_back(WrapperFrontendAction::CreateASTConsumer(CI, File));
    if (!Consumers.back())
      return nullptr;
    // The consumer is then asked about each body as it begins.
    CI.getFrontendOpts().SkipFunctionBodies = true;
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }

  void ExecuteAction() override {
    reviewJumps(getCompilerInstance(),
                [&] { WrapperFrontendAction::ExecuteAction(); });
  }
};

} // namespace

static ParsedAttrInfoRegistry::Add<HookAttribute> Hook(HookName, "");
static ParsedAttrInfoRegistry::Add<ManagedAttribute> Managed("heddle_managed",
                                                             "");

void DialectConsumer::InitializeSema(Sema &NewSema) {
  S = &NewSema;
  Current = this;
  IdentifierInfo *Name = S->PP.getIdentifierInfo(HookName);
  ParsedAttr *Attribute =
      Attributes.addNew(Name, SourceRange(), AttributeScopeInfo(), nullptr, 0,
                        ParsedAttr::Form::GNU());
  Attribute->setIsPragmaClangAttribute();
  S->ActOnPragmaAttributeEmptyPush({}, Name);
  S->PragmaAttributeStack.back().Entries.push_back(
      {{},
       Attribute,
       {attr::SubjectMatchRule_function,
        attr::SubjectMatchRule_variable_not_is_parameter},
       /*IsUsed=*/true});
  if (S->TUKind == TU_Complete)
    S->addExternalSource(llvm::makeIntrusiveRefCnt<EndOfParse>(*S));
}

void DialectConsumer::handleNewDeclaration(Decl &D) {
  if (auto *Var = dyn_cast<VarDecl>(&D)) {
    permitZeroedArray(S->PP, *Var);
    return Shared.disguise(*S, *Var);
  }
  auto *F = dyn_cast<FunctionDecl>(&D);
  if (!F)
    return;
  if (!S->SourceMgr.isInSystemHeader(F->getLocation())) {
    mergeExecutionSpaces(*S, *F);
    Templates.add(*F);
  } else {
    yieldToDeviceLibrary(*S, *F);
  }
}

bool DialectConsumer::shouldSkipFunctionBody(Decl *D) {
  auto *F = dyn_cast<FunctionDecl>(D);
  if (!F)
    return false;
  if (S->getLangOpts().CUDAIsDevice && isSelfContainedHostLibraryCode(*F))
    return true;
  restoreExecutionSpaces(*F);
  // Clang puts off errors about host calls only in a function that it might not
  // emit.
  if (S->getLangOpts().CUDAIsDevice && !F->isInlined() && !F->isTemplated() &&
      F->hasAttr<CUDAHostAttr>() && F->hasAttr<CUDADeviceAttr>()) {
    F->setImplicitlyInline(true);
    PosingAsInline.push_back(F);
  }
  return false;
}

bool DialectConsumer::HandleTopLevelDecl(DeclGroupRef Group) {
  while (!PosingAsInline.empty())
    PosingAsInline.pop_back_val()->setImplicitlyInline(false);
  for (Decl *D : Group)
    Shared.reveal(*S, *D);
  return true;
}

void DialectConsumer::HandleInlineFunctionDefinition(FunctionDecl *F) {
  Shared.reveal(*S, *F);
}

void DialectConsumer::HandleCXXStaticMemberVarInstantiation(VarDecl *Var) {
  Shared.reveal(*S, *Var);
}

void DialectConsumer::HandleTagDeclDefinition(TagDecl *Tag) {
  if (auto *Class = dyn_cast<CXXRecordDecl>(Tag))
    widenDefaultedMembers(*Class);
}

std::unique_ptr<FrontendAction>
heddle::withDialect(std::unique_ptr<FrontendAction> Action) {
  return std::make_unique<DialectAction>(std::move(Action));
}

std::string heddle::endOfPrecompiledSource() {
  return std::string("\n#pragma clang attribute ") + HookName + ".pop\n";
}
