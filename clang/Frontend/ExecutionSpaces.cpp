//===- ExecutionSpaces.cpp - __host__ and __device__ as nvcc reads them ---===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Frontend/ExecutionSpaces.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaCUDA.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace clang;
using Space = CUDAFunctionTarget;

template <typename AttrT> static void ensure(Decl &D) {
  if (!D.hasAttr<AttrT>())
    D.addAttr(AttrT::Create(D.getASTContext(), D.getLocation()));
}

static void makeHostDevice(FunctionDecl &F) {
  ensure<CUDAHostAttr>(F);
  ensure<CUDADeviceAttr>(F);
}

static Space writtenSpace(Sema &S, const FunctionDecl &F) {
  return S.CUDA().IdentifyTarget(&F, /*IgnoreImplicitHDAttr=*/true);
}

void heddle::TemplateSpaces::add(const FunctionDecl &F) {
  if (!F.getDescribedFunctionTemplate() || !F.getIdentifier())
    return;
  Attributes Spaces;
  if (F.hasAttr<CUDAGlobalAttr>())
    Spaces = {"global"};
  else if (F.hasAttr<CUDADeviceAttr>())
    Spaces = F.hasAttr<CUDAHostAttr>() ? Attributes{"host", "device"}
                                       : Attributes{"device"};
  Attributes &Known =
      ByName.try_emplace(F.getIdentifier(), Spaces).first->second;
  if (Known != Spaces)
    Known.clear();
}

/// The user's earlier functions with the name of \p New.
static SmallVector<FunctionDecl *> namesakes(Sema &S, FunctionDecl &New) {
  SmallVector<FunctionDecl *> Found;
  for (NamedDecl *D :
       New.getDeclContext()->getRedeclContext()->lookup(New.getDeclName()))
    if (FunctionDecl *Old = D->getAsFunction();
        Old && !S.SourceMgr.isInSystemHeader(Old->getLocation()))
      Found.push_back(Old);
  return Found;
}

static bool isExplicitSpecialization(const FunctionDecl &F) {
  unsigned Lists = F.getNumTemplateParameterLists();
  return Lists && F.getTemplateParameterList(Lists - 1)->empty() &&
         !F.getDescribedFunctionTemplate();
}

/// The attributes that this adds have no location, which marks them.
static void matchTemplate(Sema &S, FunctionDecl &New,
                          ArrayRef<FunctionDecl *> Namesakes) {
  Space Own = writtenSpace(S, New);
  std::optional<Space> Wanted;
  for (FunctionDecl *Old : Namesakes) {
    if (!Old->getDescribedFunctionTemplate())
      continue;
    Wanted = writtenSpace(S, *Old);
    if (Wanted == Own)
      return;
  }
  if (Wanted == Space::HostDevice && Own == Space::Device)
    New.addAttr(CUDAHostAttr::Create(S.Context));
  else if (Wanted == Space::HostDevice && Own == Space::Host)
    makeHostDevice(New);
  else if (Wanted == Space::Device && Own == Space::Host)
    ensure<CUDADeviceAttr>(New);
}

void heddle::restoreExecutionSpaces(FunctionDecl &F) {
  if (!F.isFunctionTemplateSpecialization() || !F.hasAttr<CUDADeviceAttr>())
    return;
  if (any_of(F.specific_attrs<CUDAHostAttr>(), [](const Attr *Host) {
        return !Host->isImplicit() && Host->getLocation().isInvalid();
      }))
    F.dropAttr<CUDAHostAttr>();
}

/// Whether Clang can keep the two as overloads, one for each side. Code that is
/// written for Clang relies on that, and it does no harm to a prototype that
/// merely lacks the __device__ of its definition.
static bool canOverload(Sema &S, const FunctionDecl &Old,
                        const FunctionDecl &New) {
  Space OldSpace = writtenSpace(S, Old), NewSpace = writtenSpace(S, New);
  if (OldSpace == Space::HostDevice || NewSpace == Space::HostDevice ||
      New.getQualifier())
    return false;
  return NewSpace == Space::Device || New.hasAttr<CUDAHostAttr>() ||
         Old.isDefined();
}

void heddle::mergeExecutionSpaces(Sema &S, FunctionDecl &New) {
  Space Own = writtenSpace(S, New);
  if (Own == Space::Global || New.isInvalidDecl() || !New.getDeclName())
    return;
  SmallVector<FunctionDecl *> Namesakes = namesakes(S, New);
  if (isExplicitSpecialization(New))
    return matchTemplate(S, New, Namesakes);

  // Comparing signatures costs time, and is rarely needed.
  if (all_of(Namesakes, [&](auto *F) { return writtenSpace(S, *F) == Own; }))
    return;
  FunctionDecl *Match = nullptr;
  for (FunctionDecl *Old : Namesakes) {
    if (S.IsOverload(&New, Old, /*UseMemberUsingDeclRules=*/false,
                     /*ConsiderCudaAttrs=*/false))
      continue;
    if (llvm::is_contained({Own, Space::Global}, writtenSpace(S, *Old)))
      return;
    Match = Old;
  }
  if (!Match || canOverload(S, *Match, New))
    return;
  // A definition that repeats none of its declaration's spaces has just those.
  if (writtenSpace(S, *Match) == Space::Device && Own == Space::Host &&
      !New.hasAttr<CUDAHostAttr>())
    return ensure<CUDADeviceAttr>(New);
  makeHostDevice(New);
  for (FunctionDecl *Old : Match->redecls())
    makeHostDevice(*Old);
}

void heddle::yieldToDeviceLibrary(Sema &S, FunctionDecl &New) {
  if (!New.isInExternCContext() || New.isInlineSpecified() ||
      writtenSpace(S, New) != Space::HostDevice)
    return;
  for (NamedDecl *D :
       New.getDeclContext()->getRedeclContext()->lookup(New.getDeclName()))
    if (auto *Old = dyn_cast<FunctionDecl>(D);
        Old && Old->isExternC() && writtenSpace(S, *Old) == Space::Device)
      return New.dropAttr<CUDADeviceAttr>();
}

void heddle::widenDefaultedMembers(CXXRecordDecl &Class) {
  for (CXXMethodDecl *Method : Class.methods())
    if (Method->isExplicitlyDefaulted() && !Method->isVirtual() &&
        any_of(Method->attrs(), [](const Attr *A) {
          return isa<CUDAHostAttr, CUDADeviceAttr>(A) && !A->isImplicit();
        }))
      makeHostDevice(*Method);
}

/// Whether this is "reference to __host__ function in __host__ __device__...".
static bool isAboutHostCall(const PartialDiagnostic &Message) {
  if (Message.getDiagID() != diag::err_ref_bad_target)
    return false;
  const uint64_t *Arguments = Message.getStorage()->DiagArgumentsVal;
  return Space(Arguments[0]) == Space::Host && Arguments[1] == 0 &&
         Space(Arguments[3]) == Space::HostDevice;
}

void heddle::permitHostCalls(Sema &S) {
  unsigned ID = S.Diags.getDiagnosticIDs()->getCustomDiagID(
      {S.Diags.getIgnoreAllWarnings() ? diag::Severity::Ignored
                                      : diag::Severity::Warning,
       "call to __host__ function %0 in __host__ __device__ function will trap "
       "if it is reached on the device",
       DiagnosticIDs::CLASS_WARNING, /*ShowInSystemHeader=*/true});
  for (auto &[Function, Messages] : S.DeviceDeferredDiags) {
    for (auto &[Location, Message] : Messages) {
      if (!isAboutHostCall(Message))
        continue;
      auto *Callee = reinterpret_cast<const NamedDecl *>(
          Message.getStorage()->DiagArgumentsVal[2]);
      Message.Reset(ID);
      Message << Callee;
    }
  }
}

void heddle::trapHostCalls(CodeGenerator &Generator) {
  llvm::Module &M = *Generator.GetModule();
  for (llvm::Function &F : M) {
    const auto *D = dyn_cast_or_null<FunctionDecl>(
        F.isDeclaration() ? Generator.GetDeclForMangledName(F.getName())
                          : nullptr);
    // Raising knows what to do with the C library's functions.
    if (!D || D->getMostRecentDecl()->hasAttr<CUDADeviceAttr>() ||
        D->hasAttr<CUDAGlobalAttr>() || D->getBuiltinID())
      continue;
    F.setLinkage(llvm::GlobalValue::InternalLinkage);
    F.setAttributes({});
    llvm::IRBuilder<> B(llvm::BasicBlock::Create(M.getContext(), "", &F));
    B.CreateIntrinsic(llvm::Intrinsic::trap, {});
    B.CreateUnreachable();
  }
}
