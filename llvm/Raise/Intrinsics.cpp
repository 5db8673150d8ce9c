//===- Intrinsics.cpp - NVVM's intrinsics ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Portable/Operations.h"
#include "Portable/Unsupported.h"
#include "Raise/Steps.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace heddle;

static Value *raiseIntrinsic(IRBuilderBase &B, StringRef Name) {
  if (Name == "barrier.cta.sync.aligned.all")
    return callOperation(B, "barrier");
  if (Name == "read.ptx.sreg.laneid")
    return callOperation(B, "lane_id");
  auto [Register, Axis] = Name.rsplit('.');
  StringRef Position = StringSwitch<StringRef>(Register)
                           .Case("read.ptx.sreg.tid", "thread_id_")
                           .Case("read.ptx.sreg.ctaid", "block_id_")
                           .Case("read.ptx.sreg.ntid", "block_dim_")
                           .Case("read.ptx.sreg.nctaid", "grid_dim_")
                           .Default("");
  if (const Operation *Op = findOperation(Position + Axis);
      Op && !Position.empty())
    return callOperation(B, *Op);
  markUnsupported(B, "the intrinsic 'llvm.nvvm." + Name + "' is not supported");
  return nullptr;
}

void heddle::raiseIntrinsics(Module &M) {
  for (Function &F : make_early_inc_range(M)) {
    StringRef Name = F.getName();
    if (!Name.consume_front("llvm.nvvm."))
      continue;
    for (User *U : make_early_inc_range(F.users()))
      replaceWith(*cast<CallInst>(U),
                  [&](IRBuilderBase &B) { return raiseIntrinsic(B, Name); });
    F.eraseFromParent();
  }
}
