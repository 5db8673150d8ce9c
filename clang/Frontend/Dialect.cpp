//===- Dialect.cpp - Declarations as nvcc reads them ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Frontend/Dialect.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Sema/ParsedAttr.h"
#include "clang/Sema/Sema.h"

using namespace clang;
using namespace heddle;

namespace {

/// `__managed__`. Clang implements it, but accepts its own spelling only in
/// HIP.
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
    Var->addAttr(HIPManagedAttr::CreateImplicit(S.Context, A.getRange()));
    if (!Var->hasAttr<CUDADeviceAttr>())
      Var->addAttr(CUDADeviceAttr::CreateImplicit(S.Context, A.getRange()));
    return AttributeApplied;
  }
};

} // namespace

static ParsedAttrInfoRegistry::Add<ManagedAttribute> Managed("heddle_managed",
                                                             "");

std::unique_ptr<FrontendAction>
heddle::withDialect(std::unique_ptr<FrontendAction> Action) {
  return Action;
}
