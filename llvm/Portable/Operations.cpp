//===- Operations.cpp - The operation table, for LLVM IR ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Portable/Operations.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace heddle;

template <typename T> static Type *getType(LLVMContext &Ctx) {
  if constexpr (std::is_void_v<T>)
    return Type::getVoidTy(Ctx);
  else if constexpr (std::is_same_v<T, bool>)
    return Type::getInt1Ty(Ctx);
  else if constexpr (std::is_same_v<T, ops::f16>)
    return Type::getHalfTy(Ctx);
  else if constexpr (std::is_pointer_v<T>)
    return PointerType::getUnqual(Ctx);
  else
    return Type::getScalarTy<T>(Ctx);
}

namespace {
template <typename Signature> struct FunctionTypeOf;
template <typename Result, typename... Params>
struct FunctionTypeOf<Result(Params...)> {
  static FunctionType *get(LLVMContext &Ctx) {
    return FunctionType::get(getType<Result>(Ctx), {getType<Params>(Ctx)...},
                             /*isVarArg=*/false);
  }
};
} // namespace

ArrayRef<Operation> heddle::allOperations() {
  static const std::vector<Operation> Table = [] {
    using namespace ops;
    std::vector<Operation> Rows;
    unsigned Version = 0;
#define HEDDLE_OP_VERSION(number) Version = number;
#define HEDDLE_OP_INSTANCE(symbol, name, type, signature, effects, intrinsic)  \
  {                                                                            \
    using T [[maybe_unused]] = type;                                           \
    Rows.push_back({#symbol, #name, FunctionTypeOf<signature>::get,            \
                    Effects::effects, Intrinsic::intrinsic, Version});         \
  }
#include "ABI/Operations.def"
    return Rows;
  }();
  return Table;
}

const Operation *heddle::findOperation(const Twine &Name) {
  static const StringMap<const Operation *> ByName = [] {
    StringMap<const Operation *> Map;
    for (const Operation &Op : allOperations())
      Map[Op.Symbol.drop_front(OperationPrefix.size())] = &Op;
    return Map;
  }();
  SmallString<64> Storage;
  return ByName.lookup(Name.toStringRef(Storage));
}

const Operation *heddle::findOperation(const Twine &Name, Type *T) {
  if (T->isPointerTy())
    return findOperation(Name + "_ptr");
  if (!T->isIntegerTy() && !T->isHalfTy() && !T->isFloatTy() &&
      !T->isDoubleTy())
    return nullptr;
  return findOperation(Name + (T->isIntegerTy() ? "_i" : "_f") +
                       Twine(T->getScalarSizeInBits()));
}

const Operation *heddle::operationOf(const Function &F) {
  StringRef Name = F.getName();
  return Name.consume_front(OperationPrefix) ? findOperation(Name) : nullptr;
}

const Operation *heddle::calledOperation(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee ? operationOf(*Callee) : nullptr;
}

/// The values that a position operation can take, by CUDA's launch limits.
std::optional<ConstantRange> heddle::resultRange(StringRef Name) {
  using Bounds = std::pair<uint32_t, uint32_t>;
  auto [Min, Max] = StringSwitch<Bounds>(Name)
                        .Cases({"thread_id_x", "thread_id_y"}, {0, 1023})
                        .Case("thread_id_z", {0, 63})
                        .Cases({"block_dim_x", "block_dim_y"}, {1, 1024})
                        .Case("block_dim_z", {1, 64})
                        .Case("block_id_x", {0, INT32_MAX - 1})
                        .Cases({"block_id_y", "block_id_z"}, {0, 65534})
                        .Case("grid_dim_x", {1, INT32_MAX})
                        .Cases({"grid_dim_y", "grid_dim_z"}, {1, 65535})
                        .Cases({"lane_id", "warp_id"}, {0, 31})
                        .Default({0, 0});
  if (!Max)
    return std::nullopt;
  return ConstantRange(APInt(32, Min), APInt(32, Max + 1));
}

Function *heddle::declareOperation(Module &M, const Operation &Op) {
  LLVMContext &Ctx = M.getContext();
  FunctionType *Ty = Op.GetType(Ctx);
  auto *F = cast<Function>(M.getOrInsertFunction(Op.Symbol, Ty).getCallee());
  AttrBuilder Attrs(Ctx);
  Attrs.addAttribute(Attribute::NoUnwind).addAttribute(Attribute::NoCallback);
  switch (Op.Effect) {
  case Effects::Pure:
    Attrs.addMemoryAttr(MemoryEffects::none())
        .addAttribute(Attribute::Speculatable)
        .addAttribute(Attribute::NoSync)
        .addAttribute(Attribute::WillReturn);
    break;
  case Effects::Arguments:
    // Convergent, since matrix operations take their fragments by address.
    Attrs.addMemoryAttr(MemoryEffects::inaccessibleOrArgMemOnly())
        .addAttribute(Attribute::Convergent)
        .addAttribute(Attribute::WillReturn);
    break;
  case Effects::Collective:
    Attrs.addMemoryAttr(MemoryEffects::inaccessibleMemOnly())
        .addAttribute(Attribute::Convergent)
        .addAttribute(Attribute::WillReturn);
    break;
  case Effects::Any:
    Attrs.addAttribute(Attribute::Convergent);
    break;
  case Effects::NoReturn:
    Attrs.addAttribute(Attribute::NoReturn);
    break;
  }
  F->setAttributes(AttributeList().addFnAttributes(Ctx, Attrs));
  for (Argument &Arg : F->args()) {
    Type *ArgTy = Arg.getType();
    if (ArgTy->isPointerTy() && Op.Effect == Effects::Arguments)
      Arg.addAttr(Attribute::getWithCaptureInfo(Ctx, CaptureInfo::none()));
    // The library defines operations in C, where small integers are extended.
    if (ArgTy->isIntegerTy() && ArgTy->getIntegerBitWidth() < 32)
      Arg.addAttr(Attribute::ZExt);
  }
  if (std::optional<ConstantRange> Range = resultRange(Op.Name))
    F->addRangeRetAttr(*Range);
  return F;
}

CallInst *heddle::callOperation(IRBuilderBase &B, const Operation &Op,
                                ArrayRef<Value *> Args) {
  Module &M = *B.GetInsertBlock()->getModule();
  Function *F = M.getFunction(Op.Symbol);
  return B.CreateCall(F ? F : declareOperation(M, Op), Args);
}

CallInst *heddle::callOperation(IRBuilderBase &B, const Twine &Name,
                                ArrayRef<Value *> Args) {
  const Operation *Op = findOperation(Name);
  if (!Op)
    reportFatalInternalError("no operation is named " + Name);
  return callOperation(B, *Op, Args);
}

SmallVector<CallInst *> heddle::operationCalls(Module &M, const Twine &Name) {
  SmallVector<CallInst *> Calls;
  if (Function *F = M.getFunction((OperationPrefix + Name).str()))
    for (User *U : F->users())
      if (auto *Call = dyn_cast<CallInst>(U))
        Calls.push_back(Call);
  return Calls;
}

SyncScope::ID heddle::syncScopeOf(LLVMContext &Ctx, ops::Scope S) {
  switch (S) {
  case ops::ThreadScope:
    return SyncScope::SingleThread;
  case ops::BlockScope:
    return Ctx.getOrInsertSyncScopeID("block");
  case ops::DeviceScope:
    return Ctx.getOrInsertSyncScopeID("device");
  case ops::SystemScope:
    return SyncScope::System;
  }
  llvm_unreachable("unknown scope");
}
