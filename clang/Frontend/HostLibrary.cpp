//===- HostLibrary.cpp - Work that the device pass can leave out ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Frontend/HostLibrary.h"
#include "clang/AST/Attr.h"
#include "clang/Sema/Sema.h"

using namespace clang;

static bool isSelfContained(const Decl &D);

static bool isSelfContained(QualType Type) {
  const clang::Type *Core = Type.getNonReferenceType().getTypePtr();
  while (Core->isPointerType() || Core->isArrayType())
    Core = Core->getPointeeOrArrayElementType();
  const TagDecl *Tag = Core->getAsTagDecl();
  return Tag ? isSelfContained(*Tag) : Core->isBuiltinType();
}

static bool isSelfContained(ArrayRef<TemplateArgument> Arguments) {
  return llvm::all_of(Arguments, [](const TemplateArgument &Argument) {
    switch (Argument.getKind()) {
    case TemplateArgument::Type:
      return isSelfContained(Argument.getAsType());
    case TemplateArgument::Integral:
      return isSelfContained(Argument.getIntegralType());
    case TemplateArgument::Pack:
      return isSelfContained(Argument.pack_elements());
    default:
      return false;
    }
  });
}

/// Whether \p D is the library's, as are all the template arguments around it.
static bool isSelfContained(const Decl &D) {
  if (!D.getASTContext().getSourceManager().isInSystemHeader(D.getLocation()))
    return false;
  if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(&D);
      Class && !isSelfContained(Class->getTemplateArgs().asArray()))
    return false;
  if (const auto *F = dyn_cast<FunctionDecl>(&D))
    if (const auto *Arguments = F->getTemplateSpecializationArgs();
        Arguments && !isSelfContained(Arguments->asArray()))
      return false;
  // A friend belongs to the class in which it is written.
  const DeclContext *Parent = D.getLexicalDeclContext()->isRecord()
                                  ? D.getLexicalDeclContext()
                                  : D.getDeclContext()->getRedeclContext();
  if (!Parent->isTranslationUnit())
    return isSelfContained(*cast<Decl>(Parent));
  const auto *Namespace = dyn_cast<NamespaceDecl>(&D);
  return Namespace &&
         llvm::is_contained({"std", "__gnu_cxx"}, Namespace->getName());
}

bool heddle::isSelfContainedHostLibraryCode(const FunctionDecl &F) {
  return !F.hasAttr<CUDADeviceAttr>() && !F.hasAttr<CUDAGlobalAttr>() &&
         !F.isConstexpr() && !F.isTemplated() && isSelfContained(F);
}

void heddle::dropHostLibraryInstantiations(Sema &S) {
  std::erase_if(S.PendingInstantiations, [](const auto &Pending) {
    const auto *F = dyn_cast<FunctionDecl>(Pending.first);
    return F && isSelfContainedHostLibraryCode(*F);
  });
}
