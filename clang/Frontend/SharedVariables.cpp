//===- SharedVariables.cpp - __shared__ objects with constructors ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Frontend/SharedVariables.h"
#include "clang/AST/Attr.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaCUDA.h"

using namespace clang;
using namespace heddle;

/// Clang has no narrower way to put off its check of one variable.
static void allowDynamicInitializers(Sema &S, bool Allow) {
  const_cast<LangOptions &>(S.getLangOpts()).GPUAllowDeviceInit = Allow;
}

static bool mayHaveConstructor(Sema &S, const VarDecl &Var) {
  QualType Type = Var.getType();
  const CXXRecordDecl *Class =
      Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  // Asking instantiates a template that this declaration is the first to use.
  return Type->isDependentType() ||
         (Class && S.isCompleteType(Var.getLocation(), Type) &&
          !(Class->hasTrivialDefaultConstructor() &&
            Class->hasTrivialDestructor()));
}

void SharedVariables::disguise(Sema &S, VarDecl &Var) {
  if (!Var.hasAttr<CUDASharedAttr>() || !Var.isLocalVarDecl() ||
      Var.hasExternalStorage() || !mayHaveConstructor(S, Var))
    return;
  // This is simpler, but Clang allows it on no other object with a constructor.
  if (Var.getType()->isArrayType())
    return Var.addAttr(LoaderUninitializedAttr::CreateImplicit(S.Context));

  // A precompiled header could not keep the disguise of a template's variable.
  if (Var.isTemplated() && S.SourceMgr.isInSystemHeader(Var.getLocation()))
    return;
  Disguised.insert(Var.getLocation());
  allowDynamicInitializers(S, true);
  Var.dropAttr<CUDASharedAttr>();
  Var.addAttr(CUDADeviceAttr::Create(S.Context));
  Var.setStorageClass(SC_Static);
}

void SharedVariables::revealVariable(Sema &S, VarDecl &Var) {
  if (Disguised.contains(Var.getLocation())) {
    Var.dropAttr<CUDADeviceAttr>();
    if (!Var.hasAttr<CUDASharedAttr>())
      Var.addAttr(CUDASharedAttr::CreateImplicit(S.Context));
    Var.addAttr(NoDestroyAttr::CreateImplicit(S.Context));
    if (auto *Call = dyn_cast_or_null<CXXConstructExpr>(Var.getInit());
        Call && Call->getParenOrBraceRange().isInvalid())
      Var.setInit(nullptr);
  }

  // Repeats the checks that were off.
  allowDynamicInitializers(S, false);
  if (const auto *Constant = Var.getAttr<CUDAConstantAttr>();
      Constant && Constant->isImplicit()) {
    Var.dropAttr<CUDAConstantAttr>();
    S.CUDA().MaybeAddConstantAttr(&Var);
  }
  S.CUDA().checkAllowedInitializer(&Var);
  allowDynamicInitializers(S, true);
}

void SharedVariables::reveal(Sema &S, Decl &D) {
  if (Disguised.empty() || D.isTemplated())
    return;
  if (auto *Var = dyn_cast<VarDecl>(&D); Var && Var->hasGlobalStorage())
    revealVariable(S, *Var);
  else if (auto *Context = dyn_cast<DeclContext>(&D))
    for (Decl *Inner : Context->noload_decls())
      reveal(S, *Inner);
}
