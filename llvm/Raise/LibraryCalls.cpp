//===- LibraryCalls.cpp - Calls of the C and C++ libraries ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A device has no libraries to link, so what CUDA offers of them is provided by
// operations. Maths functions are found by their names in the operation table.
//
//===----------------------------------------------------------------------===//

#include "Portable/Operations.h"
#include "Portable/Unsupported.h"
#include "Raise/Steps.h"
#include "Support/Functions.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace heddle;

using Operands = ArrayRef<Value *>;
/// Emits what a call stands for, and returns its result if it has one.
using Expansion = std::function<Value *(IRBuilderBase &, Operands)>;

//===----------------------------------------------------------------------===//
// Maths
//===----------------------------------------------------------------------===//

/// Calls \p Op, as its intrinsic if it has one, so that LLVM can fold it.
static Value *callOrIntrinsic(IRBuilderBase &B, const Operation &Op,
                              Operands Args) {
  if (Op.Intrinsic == Intrinsic::not_intrinsic)
    return callOperation(B, Op, Args);
  return B.CreateIntrinsic(Op.GetType(B.getContext())->getReturnType(),
                           Op.Intrinsic, Args);
}

/// The results of a scalar operation: what it returns, then what it stores.
static SmallVector<Value *, 2> callScalarMath(IRBuilderBase &B, StringRef Name,
                                              ArrayRef<Type *> ResultTypes,
                                              Operands Args) {
  auto Widen = [&](Type *T) { return T->is16bitFPTy() ? B.getFloatTy() : T; };
  SmallVector<Value *> Passed;
  for (Value *Arg : Args)
    Passed.push_back(B.CreateFPExt(Arg, Widen(Arg->getType())));
  const Operation *Op = findOperation(Name, Passed[0]->getType());
  if (!Op) {
    markUnsupported(B, "'" + Name + "' is not supported for this type");
    return map_to_vector<2>(ResultTypes, [](Type *T) -> Value * {
      return Constant::getNullValue(T);
    });
  }

  bool Returns = !Op->GetType(B.getContext())->getReturnType()->isVoidTy();
  BasicBlock &Entry = B.GetInsertBlock()->getParent()->getEntryBlock();
  for (Type *T : ResultTypes.drop_front(Returns))
    Passed.push_back(new AllocaInst(Widen(T), 0, "", Entry.begin()));
  Value *Call = callOrIntrinsic(B, *Op, Passed);

  SmallVector<Value *, 2> Results;
  if (Returns)
    Results.push_back(Call);
  for (Value *Slot : drop_begin(Passed, Args.size()))
    Results.push_back(
        B.CreateLoad(cast<AllocaInst>(Slot)->getAllocatedType(), Slot));
  for (auto [Result, T] : zip(Results, ResultTypes))
    Result = B.CreateFPTrunc(Result, T);
  return Results;
}

Value *heddle::callMath(IRBuilderBase &B, StringRef Name, Type *ResultTy,
                        Operands Args) {
  ArrayRef<Type *> Types =
      ResultTy->isStructTy() ? ResultTy->subtypes() : ArrayRef(ResultTy);
  SmallVector<Value *, 2> Results;
  if (auto *Vector = dyn_cast<FixedVectorType>(Types[0])) {
    for (Type *T : Types)
      Results.push_back(PoisonValue::get(T));
    auto Scalars = map_to_vector(Types, std::mem_fn(&Type::getScalarType));
    for (unsigned I : seq(Vector->getNumElements())) {
      auto Elements = map_to_vector(
          Args, [&](Value *Arg) { return B.CreateExtractElement(Arg, I); });
      for (auto [Result, Element] :
           zip(Results, callScalarMath(B, Name, Scalars, Elements)))
        Result = B.CreateInsertElement(Result, Element, I);
    }
  } else {
    Results = callScalarMath(B, Name, Types, Args);
  }
  if (!ResultTy->isStructTy())
    return Results[0];
  Value *Structure = PoisonValue::get(ResultTy);
  for (auto [I, Result] : enumerate(Results))
    Structure = B.CreateInsertValue(Structure, Result, I);
  return Structure;
}

/// The functions that are short compositions of LLVM's intrinsics.
static Expansion findComposedMath(StringRef Name, FunctionType *Ty) {
  Type *Result = Ty->getReturnType();
  if (Name == "powi" && Ty->getNumParams() == 2 &&
      Ty->getParamType(1)->isIntegerTy())
    return [=](IRBuilderBase &B, Operands Args) {
      Value *Exponent = B.CreateSIToFP(Args[1], Result->getScalarType());
      if (auto *Vector = dyn_cast<VectorType>(Result))
        Exponent = B.CreateVectorSplat(Vector->getElementCount(), Exponent);
      return callMath(B, "pow", Result, {Args[0], Exponent});
    };
  Intrinsic::ID Rounding = StringSwitch<Intrinsic::ID>(Name)
                               .Cases({"lround", "llround"}, Intrinsic::round)
                               .Cases({"lrint", "llrint"}, Intrinsic::roundeven)
                               .Default(Intrinsic::not_intrinsic);
  if (Rounding && Result->isIntOrIntVectorTy())
    return [=](IRBuilderBase &B, Operands Args) {
      return B.CreateFPToSI(B.CreateUnaryIntrinsic(Rounding, Args[0]), Result);
    };
  return nullptr;
}

static Expansion findMathIntrinsic(Function &F) {
  if (!F.getIntrinsicID() || F.arg_empty() ||
      !F.getArg(0)->getType()->isFPOrFPVectorTy())
    return nullptr;
  StringRef Name = Intrinsic::getBaseName(F.getIntrinsicID());
  Name.consume_front("llvm.");
  if (Expansion Composed = findComposedMath(Name, F.getFunctionType()))
    return Composed;
  const Operation *Op = findOperation(Name + "_f32");
  if (!Op || Op->Intrinsic != Intrinsic::not_intrinsic)
    return nullptr;
  return [Name, Result = F.getReturnType()](IRBuilderBase &B, Operands Args) {
    return callMath(B, Name, Result, Args);
  };
}

/// What Clang calls for the product and the quotient of complex numbers.
static Expansion findComplexArithmetic(StringRef Name, FunctionType *Ty) {
  Type *Result = Ty->getReturnType();
  if (!Result->isStructTy() || Ty->getNumParams() != 4)
    return nullptr;
  if (Name == "__divsc3" || Name == "__divdc3")
    return [=](IRBuilderBase &B, Operands Args) {
      return callMath(B, "complex_div", Result, Args);
    };
  if (Name != "__mulsc3" && Name != "__muldc3")
    return nullptr;
  // The call is for recovering infinities from a product that is NaN. Repeating
  // that product instead lets the optimiser drop the test.
  return [=](IRBuilderBase &B, Operands Args) {
    FastMathFlags Flags;
    Flags.setAllowContract();
    B.setFastMathFlags(Flags);
    auto Times = [&](int I, int J) { return B.CreateFMul(Args[I], Args[J]); };
    Value *Pair = B.CreateInsertValue(
        PoisonValue::get(Result), B.CreateFSub(Times(0, 2), Times(1, 3)), 0);
    return B.CreateInsertValue(Pair, B.CreateFAdd(Times(0, 3), Times(1, 2)), 1);
  };
}

static Expansion findMathFunction(StringRef Name, FunctionType *Ty) {
  if (Expansion Complex = findComplexArithmetic(Name, Ty))
    return Complex;
  const auto *Float = find_if(
      Ty->params(), [](Type *T) { return T->isFloatTy() || T->isDoubleTy(); });
  Type *T = Float == Ty->param_end() ? Ty->getReturnType() : *Float;
  if (!T->isDoubleTy() && !(T->isFloatTy() && Name.consume_back("f")))
    return nullptr;
  // These operations are no library's, so another file may define the name.
  if (is_contained({"minimum", "maximum", "freeze", "fmuladd"}, Name) ||
      (Name.contains('_') && !Name.starts_with("cyl_bessel")))
    return nullptr;
  Name = StringSwitch<StringRef>(Name)
             .Cases({"nearbyint", "roundeven"}, "rint")
             .Case("scalbn", "ldexp")
             .Default(Name);
  const Operation *Op = findOperation(Name, T);
  if (Op && Op->GetType(Ty->getContext()) == Ty)
    return [Op](IRBuilderBase &B, Operands Args) {
      return callOrIntrinsic(B, *Op, Args);
    };
  return Float == Ty->param_begin() && Ty->getNumParams()
             ? findComposedMath(Name, Ty)
             : nullptr;
}

//===----------------------------------------------------------------------===//
// The rest of the libraries
//===----------------------------------------------------------------------===//

/// Calls \p Name with as many of the leading operands as it takes.
static Expansion forwardTo(StringRef Name) {
  return [Op = findOperation(Name)](IRBuilderBase &B, Operands Args) {
    unsigned Count = Op->GetType(B.getContext())->getNumParams();
    return callOperation(B, *Op, Args.take_front(Count));
  };
}

/// Over-allocates, and keeps the heap's own pointer just below the result.
static Value *alignedNew(IRBuilderBase &B, Operands Args) {
  Value *Alignment =
      B.CreateBinaryIntrinsic(Intrinsic::umax, Args[1], B.getInt64(16));
  Value *Block = callOperation(
      B, "malloc",
      B.CreateBinaryIntrinsic(Intrinsic::uadd_sat, Args[0], Alignment));
  Value *Excess = B.CreateAnd(B.CreatePtrToInt(Block, B.getInt64Ty()),
                              B.CreateSub(Alignment, B.getInt64(1)));
  Value *Object = B.CreatePtrAdd(Block, B.CreateSub(Alignment, Excess));
  Value *Failed = B.CreateIsNull(Block);
  BasicBlock &Entry = B.GetInsertBlock()->getParent()->getEntryBlock();
  Value *Nowhere = new AllocaInst(B.getPtrTy(), 0, "", Entry.begin());
  B.CreateStore(Block, B.CreateSelect(Failed, Nowhere,
                                      B.CreatePtrAdd(Object, B.getInt64(-8))));
  return B.CreateSelect(Failed, Block, Object);
}

static Value *alignedDelete(IRBuilderBase &B, Operands Args) {
  BasicBlock &Entry = B.GetInsertBlock()->getParent()->getEntryBlock();
  Value *Null = new AllocaInst(B.getPtrTy(), 0, "", Entry.begin());
  B.CreateStore(Constant::getNullValue(B.getPtrTy()), Null);
  Value *Slot = B.CreateSelect(B.CreateIsNull(Args[0]), Null,
                               B.CreatePtrAdd(Args[0], B.getInt64(-8)));
  return callOperation(B, "free", B.CreateLoad(B.getPtrTy(), Slot));
}

static Value *absolute(IRBuilderBase &B, Operands Args) {
  return B.CreateBinaryIntrinsic(Intrinsic::abs, Args[0], B.getFalse());
}

static Value *copyMemory(IRBuilderBase &B, Operands Args) {
  B.CreateMemCpy(Args[0], Align(1), Args[1], Align(1), Args[2]);
  return Args[0];
}

static Value *moveMemory(IRBuilderBase &B, Operands Args) {
  B.CreateMemMove(Args[0], Align(1), Args[1], Align(1), Args[2]);
  return Args[0];
}

static Value *setMemory(IRBuilderBase &B, Operands Args) {
  B.CreateMemSet(Args[0], B.CreateTrunc(Args[1], B.getInt8Ty()), Args[2],
                 Align(1));
  return Args[0];
}

/// A letter for the result and each parameter: void, pointer, int or long.
static std::string signatureOf(FunctionType *Ty) {
  std::string Letters;
  for (Type *T : Ty->subtypes())
    Letters += T->isVoidTy()        ? 'v'
               : T->isPointerTy()   ? 'p'
               : T->isIntegerTy(32) ? 'i'
               : T->isIntegerTy(64) ? 'l'
                                    : '?';
  return Letters;
}

static Expansion findSupportFunction(StringRef Name, FunctionType *Ty) {
  static const struct {
    StringRef Names, Signature;
    Expansion Expand;
  } Table[] = {
      {"abs", "ii", absolute},
      {"labs llabs", "ll", absolute},
      {"memcpy", "pppl", copyMemory},
      {"memmove", "pppl", moveMemory},
      {"memset", "ppil", setMemory},
      {"vprintf", "ipp", forwardTo("printf")},
      {"__assert_fail", "vppip", forwardTo("assert_fail")},
      {"__assertfail", "vppipl", forwardTo("assert_fail")},
      {"abort __cxa_pure_virtual __cxa_deleted_virtual _ZSt9terminatev "
       "llvm.trap llvm.debugtrap",
       "v", forwardTo("trap")},
      {"llvm.ubsantrap", "v?", forwardTo("trap")},
      {"llvm.readcyclecounter", "l", forwardTo("clock")},
      {"llvm.readsteadycounter", "l", forwardTo("timer")},
      // The operators new and delete, in all their forms.
      {"malloc _Znwm _Znam", "pl", forwardTo("malloc")},
      {"_ZnwmRKSt9nothrow_t _ZnamRKSt9nothrow_t", "plp", forwardTo("malloc")},
      {"free _ZdlPv _ZdaPv", "vp", forwardTo("free")},
      {"_ZdlPvm _ZdaPvm", "vpl", forwardTo("free")},
      {"_ZdlPvRKSt9nothrow_t _ZdaPvRKSt9nothrow_t", "vpp", forwardTo("free")},
      {"_ZnwmSt11align_val_t _ZnamSt11align_val_t", "pll", alignedNew},
      {"_ZnwmSt11align_val_tRKSt9nothrow_t _ZnamSt11align_val_tRKSt9nothrow_t",
       "pllp", alignedNew},
      {"_ZdlPvSt11align_val_t _ZdaPvSt11align_val_t", "vpl", alignedDelete},
      {"_ZdlPvmSt11align_val_t _ZdaPvmSt11align_val_t", "vpll", alignedDelete},
  };
  std::string Signature = signatureOf(Ty);
  for (const auto &Row : Table)
    if (Row.Signature == Signature && is_contained(split(Row.Names, ' '), Name))
      return Row.Expand;
  return nullptr;
}

static Expansion findExpansion(Function &F) {
  StringRef Name = F.getName();
  Name.consume_front("__nv_");
  if (Expansion Expand = findSupportFunction(Name, F.getFunctionType()))
    return Expand;
  return F.isIntrinsic() ? findMathIntrinsic(F)
                         : findMathFunction(Name, F.getFunctionType());
}

/// Gives \p F, whose address is taken, a body.
static void define(Function &F, const Expansion &Expand) {
  F.setLinkage(GlobalValue::InternalLinkage);
  F.setName(F.getName() + ".raised");
  IRBuilder<> B(BasicBlock::Create(F.getContext(), "", &F));
  SmallVector<Value *> Args(make_pointer_range(F.args()));
  Value *Result = Expand(B, Args);
  if (F.getReturnType()->isVoidTy())
    B.CreateRetVoid();
  else
    B.CreateRet(Result);
}

void heddle::raiseLibraryCalls(Module &M) {
  for (Function &F : make_early_inc_range(M)) {
    Expansion Expand = F.isDeclaration() ? findExpansion(F) : nullptr;
    if (!Expand)
      continue;
    for (CallInst *Call : directCalls(F))
      replaceWith(*Call, [&](IRBuilderBase &B) {
        return Expand(B, SmallVector<Value *>(Call->args()));
      });
    if (F.use_empty())
      F.eraseFromParent();
    else
      define(F, Expand);
  }
}
