//===- DebugInfo.cpp - What Clang omits from device debug information -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Frontend/DebugInfo.h"
#include "Frontend/DeviceCode.h"
#include "clang/AST/Attr.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"

using namespace clang;
using namespace llvm;

namespace {
class DynamicSharedDescriber final : public MultiplexConsumer {
public:
  using MultiplexConsumer::MultiplexConsumer;

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group)
      find(*D);
    return MultiplexConsumer::HandleTopLevelDecl(Group);
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    if (!Context.getDiagnostics().hasErrorOccurred())
      for (VarDecl *Var : Found)
        if (Var->isUsed())
          CompleteExternalDeclaration(Var);
    MultiplexConsumer::HandleTranslationUnit(Context);
  }

private:
  void find(Decl &D) {
    if (D.isTemplated())
      return;
    if (auto *Var = dyn_cast<VarDecl>(&D)) {
      if (Var->hasExternalStorage() && Var->hasAttr<CUDASharedAttr>())
        Found.insert(Var);
    } else if (auto *Context = dyn_cast<DeclContext>(&D)) {
      for (Decl *Inner : Context->noload_decls())
        find(*Inner);
    }
  }

  SetVector<VarDecl *> Found;
};
} // namespace

std::unique_ptr<ASTConsumer>
heddle::withDynamicSharedVariables(std::unique_ptr<ASTConsumer> Generator) {
  return std::make_unique<DynamicSharedDescriber>(std::move(Generator));
}

void heddle::describeManagedVariables(llvm::Module &M) {
  LLVMContext &Ctx = M.getContext();
  for (GlobalVariable &Initial : M.globals()) {
    auto *Attached = cast_or_null<DIGlobalVariableExpression>(
        Initial.getMetadata(LLVMContext::MD_dbg));
    if (!Attached || !isManagedValue(Initial))
      continue;
    if (auto *Pointer = M.getNamedGlobal(Initial.getName().rsplit('.').first))
      Pointer->addDebugInfo(DIGlobalVariableExpression::get(
          Ctx, Attached->getVariable(),
          DIExpression::get(Ctx, dwarf::DW_OP_deref)));
    Initial.eraseMetadata(LLVMContext::MD_dbg);
  }
}

void heddle::setCompilationFolder(llvm::Module &M, StringRef Folder) {
  constexpr unsigned FileOperand = 0;
  for (DICompileUnit *Unit : M.debug_compile_units())
    Unit->replaceOperandWith(
        FileOperand, DIFile::get(M.getContext(), Unit->getFilename(), Folder,
                                 Unit->getFile()->getChecksum()));
}
