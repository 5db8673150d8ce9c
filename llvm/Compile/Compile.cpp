//===- Compile.cpp - From raised IR to a fat binary's contents ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compile/Compile.h"
#include "API/Errors.h"
#include "Compile/Simplify.h"
#include "Debug/DebugImage.h"
#include "PTX/InlineAsm.h"
#include "Portable/Legalize.h"
#include "Portable/Operations.h"
#include "Portable/SPIRV.h"
#include "Support/Parallel.h"
#include "Support/SourceError.h"
#include "Target/Lower.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace heddle;

/// Checked here, where the kernels still know their lines.
static Error checkSharedMemory(const Module &M, const fatbin::Module &Contents,
                               ArrayRef<Arch> Archs) {
  // With no native image, it must at least fit the device that has the most.
  Arch Smallest = cantFail(Arch::parse("cpu"));
  for (const Arch &Target : Archs)
    if (Target.maxSharedBytes() < Smallest.maxSharedBytes())
      Smallest = Target;
  Error Errors = Error::success();
  for (const fatbin::Kernel &Kernel : Contents.Kernels)
    addError(Errors, Smallest.checkSharedMemory(*M.getFunction(Kernel.Name),
                                                Kernel.StaticSharedBytes));
  return Errors;
}

static unsigned neededOperationSet(const Module &M) {
  unsigned Version = 1;
  for (const Function &F : M)
    if (const Operation *Op = operationOf(F))
      Version = std::max(Version, Op->Version);
  return Version;
}

static Error addNativeImages(fatbin::Module &Contents, ArrayRef<Arch> Archs) {
  std::vector<fatbin::Image> &Images = Contents.Images;
  Images.resize(1 + Archs.size());
  return runInParallel(Archs.size(), [&](size_t I) {
    return api::toExpected(api::compileImage(Images[0].Bytes, Archs[I].name()))
        .moveInto(Images[1 + I]);
  });
}

/// Returns a function that gives a CodeGenError its place in the source of \p
/// M. The SPIR-V that it will come from has no lines.
static auto errorLocator(const Module &M) {
  StringMap<SourceError> Places;
  for (const Function &F : M)
    if (!F.isDeclaration())
      handleAllErrors(errorAt(F, ""), [&](const SourceError &Place) {
        Places.try_emplace(F.getName(), Place);
      });
  return
      [Places = std::move(Places)](std::unique_ptr<CodeGenError> E) -> Error {
        auto Found = Places.find(E->Function);
        if (Found == Places.end())
          return Error(std::move(E));
        const SourceError &Place = Found->second;
        return make_error<SourceError>(Place.File, Place.Line, Place.Column,
                                       E->Message);
      };
}

Expected<fatbin::Module> heddle::compileModule(Module &M,
                                               const CompileOptions &Options) {
  fatbin::Module Contents;
  Contents.Name = M.getSourceFileName();
  Contents.CudaArch = Options.CudaArch;
  ptx::setUpNamedBarriers(M);
  std::vector<Arch> Archs = Options.Archs;
  std::optional<DebugImage> Debug;
  if (Options.ForDebugger || Options.ChecksMemory) {
    erase_if(Archs, [](const Arch &A) { return A.family() == Arch::CPU; });
    simplifyProgram(M, /*OptLevel=*/0);
    Debug.emplace(M, Options.ChecksMemory);
  }
  simplifyProgram(M, Options.OptLevel);
  if (Error E = legalize(M, Options.OptLevel, Contents))
    return E;
  if (Error E = checkSharedMemory(M, Contents, Options.Archs))
    return E;

  auto Locate = errorLocator(M);
  fatbin::Image &Portable = Contents.Images.emplace_back();
  Portable.Version = neededOperationSet(M);
  if (Error E = writePortable(M, Options.LineInfo).moveInto(Portable.Bytes))
    return E;
  if (Error E = addNativeImages(Contents, Archs))
    return handleErrors(std::move(E), Locate);
  if (Error E = Debug ? Debug->addTo(Contents) : Error::success())
    return handleErrors(std::move(E), Locate);
  return Contents;
}
