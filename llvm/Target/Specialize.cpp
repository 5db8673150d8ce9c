//===- Specialize.cpp - Library functions for constant operands -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Some operations hold code for every value of an operand: each shape of a
// matrix, each pattern of a shuffle. Inlined as they are, they make a kernel
// many times its size until late in the optimiser, parts of which take
// quadratic time. So each is first reduced, once for each set of constants.
//
//===----------------------------------------------------------------------===//

#include "Support/Functions.h"
#include "Support/Optimizer.h"
#include "Target/Lowering.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"
#include <map>

using namespace llvm;
using namespace heddle;

static bool expectsConstants(Instruction &I) {
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return Call->getIntrinsicID() == Intrinsic::is_constant;
  MDNode *Loop = I.getMetadata(LLVMContext::MD_loop);
  return Loop && GetUnrollMetadata(Loop, "llvm.loop.unroll.enable");
}

namespace {
class Specializer {
public:
  Specializer(TargetMachine &TM, FunctionSet General)
      : Passes(TM, Optimizer::CostsOnly), General(std::move(General)) {}

  void specializeCalls(Function &F) {
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallInst>(&I))
        if (General.contains(Call->getCalledFunction()))
          Call->setCalledFunction(versionFor(*Call));
  }

private:
  Function *versionFor(CallInst &Call) {
    Function *Callee = Call.getCalledFunction();
    // A target may look for these by name.
    bool InPlace = Callee->hasFnAttribute(Attribute::NoInline);
    SmallVector<Value *> Constants;
    if (!InPlace)
      for (Value *Operand : Call.args())
        Constants.push_back(dyn_cast<ConstantInt>(Operand));
    Function *&Version = Versions[{Callee, Constants}];
    if (Version)
      return Version;

    ValueToValueMapTy Map;
    Version = InPlace ? Callee : CloneFunction(Callee, Map);
    for (auto [Arg, Known] : zip(Version->args(), Constants))
      if (Known)
        Arg.replaceAllUsesWith(Known);
    Passes.run("sccp,simplifycfg,loop(loop-rotate,loop-unroll-full),sroa,"
               "early-cse,lower-constant-intrinsics,sccp,simplifycfg",
               *Version);
    specializeCalls(*Version);
    return Version;
  }

  Optimizer Passes;
  const FunctionSet General;
  std::map<std::pair<Function *, SmallVector<Value *>>, Function *> Versions;
};
} // namespace

void heddle::specializeLibrary(Module &M, TargetMachine &TM,
                               const StringSet<> &Program) {
  auto IsProgram = [&](Function *F) { return Program.contains(F->getName()); };
  FunctionSet General = functionsReaching(M, expectsConstants);
  auto Callers = to_vector(make_filter_range(General, IsProgram));
  General.remove_if(IsProgram);
  if (General.empty())
    return;
  Specializer S(TM, std::move(General));
  for (Function *F : Callers)
    S.specializeCalls(*F);
}
