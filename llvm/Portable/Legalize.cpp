//===- Legalize.cpp - Reduces a module to the portable subset -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Portable/Legalize.h"
#include "ABI/Launch.h"
#include "Portable/Kernels.h"
#include "Portable/Passes.h"
#include "Portable/Subset.h"
#include "Support/Functions.h"
#include "Support/SourceError.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace heddle;

/// Reads the attributes that Clang gives a kernel for NVPTX.
static KernelProperties propertiesOf(const Function &Kernel,
                                     unsigned OptLevel) {
  KernelProperties Properties;
  Properties.OptLevel = OptLevel;
  Properties.MaxThreads =
      std::min<uint64_t>(Kernel.getFnAttributeAsParsedInteger("nvvm.maxntid"),
                         abi::MaxThreadsPerBlock);
  Properties.MinBlocks = Kernel.getFnAttributeAsParsedInteger("nvvm.minctasm");
  Properties.FlushDenormals = Kernel.getDenormalMode(APFloat::IEEEsingle()) ==
                              DenormalMode::getPreserveSign();
  return Properties;
}

static Error removeUnlinkables(Module &M) {
  for (GlobalAlias &Alias : make_early_inc_range(M.aliases())) {
    Alias.replaceAllUsesWith(Alias.getAliasee());
    Alias.eraseFromParent();
  }
  for (GlobalVariable &V : make_early_inc_range(M.globals())) {
    if (V.getName() == "llvm.global_ctors" &&
        !V.getInitializer()->isNullValue())
      return make_error<SourceError>(
          M.getSourceFileName(), 0, 0,
          "dynamic initialization of device variables is not supported");
    if (V.getName().starts_with("llvm."))
      V.eraseFromParent();
  }
  return Error::success();
}

static Error describeKernels(Module &M, unsigned OptLevel,
                             fatbin::Module &Contents) {
  Error Errors = Error::success();
  for (Function *Kernel : kernels(M)) {
    KernelProperties Properties = propertiesOf(*Kernel, OptLevel);
    writeProperties(*Kernel, Properties);
    fatbin::Kernel &Entry =
        Contents.Kernels.emplace_back(describeKernel(*Kernel));
    Entry.MaxThreads = Properties.MaxThreads;
    if (Entry.ParameterBytes > abi::MaxParameterBytes)
      addError(Errors, errorAt(*Kernel, "the kernel's parameters take " +
                                            Twine(Entry.ParameterBytes) +
                                            " bytes; the limit is " +
                                            Twine(abi::MaxParameterBytes)));
  }
  return Errors;
}

void heddle::reduceToScalars(Module &M) {
  atomicsToOperations(M);
  // Flattening needs scalar addresses, and may extend indices of odd widths.
  for (Function &F : M)
    expandComputations(F);
  flattenMemoryTypes(M);
  for (Function &F : M)
    expandComputations(F);
  splitValues(M);
}

Error heddle::legalize(Module &M, unsigned OptLevel, fatbin::Module &Contents) {
  if (Error E = removeUnlinkables(M))
    return E;
  for (Function &F : M)
    if (!F.isDeclaration())
      removeUnreachableBlocks(F);

  simplifyParameters(M);
  dispatchIndirectCalls(M);
  if (Error E = buildDataSegment(M, Contents))
    return E;
  reduceToScalars(M);
  intrinsicsToOperations(M);

  for (Function &F : make_early_inc_range(M))
    if (!F.isDeclaration())
      normalizeControlFlow(F);
    else if (F.use_empty())
      F.eraseFromParent();
  if (Error E = verifySubset(M))
    return E;
  return describeKernels(M, OptLevel, Contents);
}
