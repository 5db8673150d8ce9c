//===- Builtins.cpp - Names SPIR-V's own instructions ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM's back end selects an instruction for a call of `__spirv_` and its name.
// Left to itself, it drops the order of atomic loads and the reach of fences.
//
//===----------------------------------------------------------------------===//

#include "ABI/Operations.h"
#include "Portable/Operations.h"
#include "Support/Functions.h"
#include "Target/SPIRV/SPIRV.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace heddle;
using namespace heddle::spirv;

static std::string mangle(Type *T) {
  if (T->isFloatingPointTy())
    return T->isHalfTy() ? "Dh" : T->isFloatTy() ? "f" : "d";
  unsigned Bits = T->getIntegerBitWidth();
  return Bits == 1    ? "b"
         : Bits == 8  ? "c"
         : Bits == 16 ? "s"
         : Bits == 32 ? "i"
                      : "l";
}

CallInst *spirv::callBuiltin(IRBuilderBase &B, const Twine &Name, Type *Result,
                             ArrayRef<Value *> Args, Type *Pointee) {
  std::string Symbol = ("__spirv_" + Name).str();
  Symbol = "_Z" + utostr(Symbol.size()) + Symbol + (Args.empty() ? "v" : "");
  SmallVector<Type *> Params;
  for (Value *Arg : Args) {
    Type *T = Params.emplace_back(Arg->getType());
    Symbol += T->isPointerTy() ? "PU3AS4" + mangle(Pointee) : mangle(T);
  }
  return B.CreateCall(B.GetInsertBlock()->getModule()->getOrInsertFunction(
                          Symbol, FunctionType::get(Result, Params, false)),
                      Args);
}

/// The name in OpenCL's extended instruction set; empty if there is none.
static StringRef extendedInstruction(Intrinsic::ID ID) {
  static constexpr std::pair<Intrinsic::ID, StringLiteral> Names[] = {
      {Intrinsic::smin, "s_min"},         {Intrinsic::smax, "s_max"},
      {Intrinsic::umin, "u_min"},         {Intrinsic::umax, "u_max"},
      {Intrinsic::sadd_sat, "s_add_sat"}, {Intrinsic::uadd_sat, "u_add_sat"},
      {Intrinsic::ssub_sat, "s_sub_sat"}, {Intrinsic::usub_sat, "u_sub_sat"},
      {Intrinsic::ctpop, "popcount"},     {Intrinsic::fmuladd, "fma"},
      {Intrinsic::roundeven, "rint"},     {Intrinsic::ldexp, "ldexp"}};
  const auto *Row = find_if(Names, [&](auto &R) { return R.first == ID; });
  return Row == std::end(Names) ? "" : Row->second;
}

// SPIR-V's numbers.
constexpr unsigned SharedAndGlobalMemory = 0x300;
/// Indexed by ops::Order.
constexpr unsigned Orders[] = {0, 0x2, 0x4, 0x8, 0x10};

void spirv::synchronizeSubgroup(IRBuilderBase &B) {
  callBuiltin(
      B, "ControlBarrier", B.getVoidTy(),
      {B.getInt32(Subgroup), B.getInt32(Subgroup),
       B.getInt32(Orders[ops::AcquireRelease] | SharedAndGlobalMemory)});
}

Value *spirv::specializationConstant(IRBuilderBase &B,
                                     abi::opencl::Specialization Id) {
  return callBuiltin(B, "SpecConstant", B.getInt32Ty(),
                     {B.getInt32(Id), B.getInt32(0)});
}

static void selectAtomic(CallInst &Call, StringRef Name) {
  IRBuilder<> B(&Call);
  SmallVector<Value *> Args(Call.args());
  auto Pop = [&] {
    return cast<ConstantInt>(Args.pop_back_val())->getZExtValue();
  };
  uint64_t Reach = Pop(), Order = Pop();
  Value *Scope = B.getInt32(Reach == ops::SystemScope   ? CrossDevice
                            : Reach == ops::DeviceScope ? Device
                                                        : Workgroup);
  auto Semantics = [&](uint64_t Order) {
    return B.getInt32(
        Order == ops::Relaxed ? 0 : Orders[Order] | SharedAndGlobalMemory);
  };
  if (Name == "fence") {
    // One for the thread alone was there to restrain the optimiser.
    if (Reach != ops::ThreadScope)
      callBuiltin(B, "MemoryBarrier", B.getVoidTy(), {Scope, Semantics(Order)});
    Call.eraseFromParent();
    return;
  }

  SmallVector<Value *> Operands{Args[0], Scope, Semantics(Order)};
  if (Name == "atomic_compare_exchange")
    Operands.push_back(Semantics(Order == ops::Release ? ops::Relaxed
                                 : Order == ops::AcquireRelease
                                     ? ops::Acquire
                                     : ops::Order(Order)));
  append_range(Operands, reverse(drop_begin(Args)));
  StringRef Instruction = StringSwitch<StringRef>(Name.split('_').second)
                              .Case("load", "Load")
                              .Case("store", "Store")
                              .Case("exchange", "Exchange")
                              .Case("compare_exchange", "CompareExchange")
                              .Case("add", "IAdd")
                              .Case("sub", "ISub")
                              .Case("and", "And")
                              .Case("or", "Or")
                              .Case("xor", "Xor")
                              .Case("smin", "SMin")
                              .Case("smax", "SMax")
                              .Case("umin", "UMin")
                              .Case("umax", "UMax")
                              .Case("fadd", "FAddEXT");
  Type *T = Args.size() > 1 ? Args[1]->getType() : Call.getType();
  replaceInstruction(Call, callBuiltin(B, "Atomic" + Instruction,
                                       Call.getType(), Operands, T));
}

static constexpr StringLiteral LoadPair = "volatile_load_128",
                               StorePair = "volatile_store_128";

void spirv::protectWideAccesses(Module &M) {
  for (Instruction *I : collect<Instruction>(M)) {
    IRBuilder<> B(I);
    Value *Address = getLoadStorePointerOperand(I);
    if (!Address || !I->isVolatile() ||
        getLoadStoreType(I) != FixedVectorType::get(B.getInt64Ty(), 2))
      continue;
    if (isa<StoreInst>(I)) {
      Value *Low = B.CreateExtractElement(I->getOperand(0), B.getInt32(0));
      callOperation(
          B, StorePair,
          {Address, Low, B.CreateExtractElement(I->getOperand(0), 1)});
      I->eraseFromParent();
      continue;
    }
    Value *High = allocateBytes(*I->getFunction(), 8, Align(8));
    Value *Both = B.CreateInsertElement(
        I->getType(), callOperation(B, LoadPair, {Address, High}),
        B.getInt32(0));
    replaceInstruction(
        *I, B.CreateInsertElement(Both, B.CreateLoad(B.getInt64Ty(), High), 1));
  }
}

/// The instructions that work on vectors, which legalisation would split.
static void selectVector(CallInst &Call, StringRef Name) {
  IRBuilder<> B(&Call);
  Value *First = Call.getArgOperand(0), *Result = nullptr;
  auto *Pair = FixedVectorType::get(B.getInt64Ty(), 2);
  if (Name == names::Ballot) {
    Result = callBuiltin(B, "GroupNonUniformBallot",
                         FixedVectorType::get(B.getInt32Ty(), 4),
                         {B.getInt32(Subgroup), First});
    Result = B.CreateExtractElement(Result, B.getInt32(0));
  } else if (Name == LoadPair) {
    Value *Both =
        B.CreateAlignedLoad(Pair, First, Align(16), /*isVolatile=*/true);
    B.CreateStore(B.CreateExtractElement(Both, B.getInt32(1)),
                  Call.getArgOperand(1));
    Result = B.CreateExtractElement(Both, B.getInt32(0));
  } else {
    Value *Both = PoisonValue::get(Pair);
    for (unsigned Index : {0, 1})
      Both = B.CreateInsertElement(Both, Call.getArgOperand(Index + 1),
                                   B.getInt32(Index));
    B.CreateAlignedStore(Both, First, Align(16), /*isVolatile=*/true);
  }
  replaceInstruction(Call, Result);
}

/// The intrinsic's name must have the pointers' new address spaces.
static void redeclareCopy(CallInst &Call) {
  IRBuilder<>(&Call).CreateMemCpy(Call.getArgOperand(0), Call.getParamAlign(0),
                                  Call.getArgOperand(1), Call.getParamAlign(1),
                                  Call.getArgOperand(2));
  Call.eraseFromParent();
}

void spirv::selectBuiltins(Module &M) {
  for (CallInst *Call : collect<CallInst>(M)) {
    Function &Callee = *Call->getCalledFunction();
    IRBuilder<> B(Call);
    const Operation *Op =
        Callee.isDeclaration() ? operationOf(Callee) : nullptr;
    StringRef Name = Op ? Op->Name : Callee.getName();
    StringRef Extended = Op && Name == "umulhi_i64"
                             ? "u_mul_hi"
                             : extendedInstruction(Callee.getIntrinsicID());
    if (!Extended.empty())
      replaceInstruction(*Call,
                         callBuiltin(B, "ocl_" + Extended, Call->getType(),
                                     to_vector_of<Value *>(Call->args())));
    else if (is_contained({names::Ballot, LoadPair, StorePair}, Name))
      selectVector(*Call, Name);
    else if (Op)
      selectAtomic(*Call, Name);
    else if (Name.starts_with("llvm.memcpy"))
      redeclareCopy(*Call);
    else if (Name == names::IsFlat || Name == names::TickLength)
      replaceInstruction(
          *Call, specializationConstant(B, Name == names::IsFlat
                                               ? abi::opencl::IsFlatBlock
                                               : abi::opencl::TickLength));
  }
}
