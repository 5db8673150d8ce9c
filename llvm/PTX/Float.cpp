//===- Float.cpp - Floating-point arithmetic ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PTX/Families.h"

using namespace llvm;
using namespace heddle;
using namespace heddle::ptx;

using Operands = ArrayRef<Value *>;

static constexpr StringLiteral Floats = "f32 f64 f16 f16x2 bf16 bf16x2";
static constexpr StringLiteral Roundings = "rn rz rm rp";

SmallVector<Value *, 2> ptx::unpack(Emitter &E, Value *V) {
  auto *Vector = dyn_cast<FixedVectorType>(V->getType());
  if (!Vector)
    return {V};
  SmallVector<Value *, 2> Elements;
  for (unsigned I : seq(Vector->getNumElements()))
    Elements.push_back(E.B.CreateExtractElement(V, I));
  return Elements;
}

Value *ptx::pack(Emitter &E, Operands Elements) {
  if (Elements.size() == 1)
    return Elements[0];
  Value *V = PoisonValue::get(
      FixedVectorType::get(Elements[0]->getType(), Elements.size()));
  for (auto [I, Element] : enumerate(Elements))
    V = E.B.CreateInsertElement(V, Element, I);
  return V;
}

static Constant *number(Value *Like, double Value) {
  return ConstantFP::get(Like->getType(), Value);
}

Value *ptx::flushSubnormal(Emitter &E, Value *V) {
  IRBuilderBase &B = E.B;
  Value *Zero = B.CreateCopySign(number(V, 0), V);
  return B.CreateSelect(B.createIsFPClass(V, fcSubnormal), Zero, V);
}

Value *ptx::saturateFloat(Emitter &E, Value *V) {
  return E.B.CreateMinimumNum(E.B.CreateMaximumNum(V, number(V, 0)),
                              number(V, 1));
}

Value *ptx::widenBFloat(Emitter &E, Value *Bits) {
  IRBuilderBase &B = E.B;
  return B.CreateBitCast(B.CreateShl(B.CreateZExt(Bits, B.getInt32Ty()), 16),
                         B.getFloatTy());
}

/// The bits of a float that a bfloat16 holds exactly.
static Value *bfloatBits(Emitter &E, Value *V) {
  return E.extract(E.B.CreateBitCast(V, E.B.getInt32Ty()), B16, 1,
                   E.B.getInt16Ty());
}

SmallVector<Value *, 2> ptx::readFloats(Emitter &E, const Operand &Op,
                                        DataType T, bool Flush) {
  SmallVector<Value *, 2> Elements =
      unpack(E, E.opcode() == "cvt" ? E.readLow(Op, T) : E.read(Op, T));
  for (Value *&V : Elements) {
    if (T.Kind == DataType::BFloat)
      V = widenBFloat(E, V);
    if (Flush)
      V = flushSubnormal(E, V);
  }
  return Elements;
}

ops::Rounding ptx::roundingOf(StringRef Modifier) {
  return StringSwitch<ops::Rounding>(Modifier)
      .StartsWith("rz", ops::TowardZero)
      .StartsWith("rp", ops::Upward)
      .StartsWith("rm", ops::Downward)
      .Default(ops::ToNearest);
}

static Value *callTyped(Emitter &E, const Twine &Name, Operands Args) {
  return callOperation(E.B, *findOperation(Name, Args[0]->getType()), Args);
}

Value *ptx::narrowFloat(Emitter &E, Value *V, DataType T, ops::Rounding Mode) {
  if (T.Kind == DataType::BFloat)
    return callTyped(E, "to_bf16", {V, E.B.getInt32(Mode)});
  return callTyped(E, "to_f" + Twine(T.Width), {V, E.B.getInt32(Mode)});
}

static bool takeFlush(Emitter &E, DataType T) {
  return T.Kind == DataType::Float && (T != F64 || E.opcode() == "rcp") &&
         E.take("ftz");
}

/// Writes \p Compute of each element of the \p Count source operands. A
/// bfloat16 result is rounded, unless \p IsExact says that it needs none.
static void emitElementwise(Emitter &E, DataType T, unsigned Count,
                            function_ref<Value *(Operands)> Compute,
                            bool IsExact = false) {
  bool Flush = takeFlush(E, T);
  SmallVector<SmallVector<Value *, 2>> Sources;
  for (unsigned I : seq(Count))
    Sources.push_back(readFloats(E, E[I + 1], T, Flush));
  SmallVector<Value *, 2> Results;
  for (unsigned Lane : seq(T.Lanes)) {
    SmallVector<Value *> Args;
    for (const auto &Source : Sources)
      Args.push_back(Source[Lane]);
    Value *V = Compute(Args);
    if (Flush)
      V = flushSubnormal(E, V);
    if (T.Kind == DataType::BFloat)
      V = IsExact ? bfloatBits(E, V) : narrowFloat(E, V, T, ops::ToNearest);
    Results.push_back(V);
  }
  E.write(0, pack(E, Results));
}

static bool takeSaturation(Emitter &E, DataType T) {
  return T.Kind == DataType::Float && T != F64 && E.take("sat");
}

static Value *callRounded(Emitter &E, StringRef Name, Operands Args,
                          StringRef Rounding) {
  SmallVector<Value *> All(Args);
  All.push_back(E.B.getInt32(roundingOf(Rounding)));
  return callTyped(E, Name + "_rounded", All);
}

/// add, sub and mul. Only without a rounding mode may they be fused.
static void emitArithmetic(Emitter &E) {
  DataType T = E.expectType(Floats);
  StringRef Rounding = E.takeOneOf(T.Width == 16 ? "rn" : Roundings.data());
  bool Saturate = takeSaturation(E, T), IsMul = E.opcode() == "mul";
  emitElementwise(E, T, 2, [&](Operands Args) {
    Value *L = Args[0],
          *R = E.opcode() == "sub" ? E.B.CreateFNeg(Args[1]) : Args[1];
    FastMathFlags Flags;
    Flags.setAllowContract(Rounding.empty());
    Value *V = !Rounding.empty() && T.Width > 16
                   ? callRounded(E, IsMul ? "mul" : "add", {L, R}, Rounding)
               : IsMul ? E.B.CreateFMulFMF(L, R, Flags)
                       : E.B.CreateFAddFMF(L, R, Flags);
    return Saturate ? saturateFloat(E, V) : V;
  });
}

static void emitFma(Emitter &E) {
  DataType T = E.expectType(Floats);
  StringRef Rounding = E.expect(T.Width == 16 ? "rn" : Roundings.data());
  bool Saturate = takeSaturation(E, T);
  bool Relu = T.Width == 16 && !Saturate && E.take("relu");
  auto Compute = [&](Operands Args) {
    Value *V;
    if (T.Kind == DataType::BFloat)
      V = widenBFloat(
          E, E.call("fma_bf16", {bfloatBits(E, Args[0]), bfloatBits(E, Args[1]),
                                 bfloatBits(E, Args[2])}));
    else if (Rounding == "rn")
      V = E.B.CreateFMA(Args[0], Args[1], Args[2]);
    else
      V = callRounded(E, "fma", Args, Rounding);
    if (Relu)
      V = E.B.CreateMaximum(V, number(V, 0));
    return Saturate ? saturateFloat(E, V) : V;
  };
  emitElementwise(E, T, 3, Compute, /*IsExact=*/true);
}

/// div, rcp and sqrt.
static void emitDivideOrRoot(Emitter &E) {
  DataType T = E.expectType("f32 f64");
  StringRef Opcode = E.opcode();
  StringRef Mode = E.expect(T == F64 && Opcode != "rcp" ? Roundings.data()
                            : Opcode == "div" ? "rn rz rm rp approx full"
                                              : "rn rz rm rp approx");
  // The approximations may take subnormal numbers for zero, so they stand in
  // only with .ftz.
  bool Approximate = Mode == "approx" && T == F32 && E.take("ftz");
  emitElementwise(E, T, Opcode == "div" ? 2 : 1, [&](Operands Args) -> Value * {
    if (Approximate)
      return callTyped(E, Opcode + "_approx", Args);
    bool IsNearest = roundingOf(Mode) == ops::ToNearest;
    if (Opcode == "sqrt")
      return IsNearest ? E.B.CreateUnaryIntrinsic(Intrinsic::sqrt, Args[0])
                       : callRounded(E, "sqrt", Args, Mode);
    Value *L = Opcode == "div" ? Args[0] : number(Args[0], 1), *R = Args.back();
    return IsNearest ? E.B.CreateFDiv(L, R)
                     : callRounded(E, "div", {L, R}, Mode);
  });
}

/// The instructions that exist only with .approx.
static void emitFunction(Emitter &E) {
  StringRef Opcode = E.opcode();
  DataType T = E.expectType(Opcode == "rsqrt" ? "f32 f64"
                            : Opcode == "ex2" || Opcode == "tanh"
                                ? "f32 f16 f16x2 bf16 bf16x2"
                                : "f32");
  E.expect("approx");
  StringRef Name = StringSwitch<StringRef>(Opcode)
                       .Case("ex2", "exp2")
                       .Case("lg2", "log2")
                       .Default(Opcode);
  bool Flush = Opcode != "tanh" && T.element() != F16 && E.take("ftz");
  // Subnormal floats matter to neither halves nor, much, to sine and cosine.
  bool Approximate = T != F64 && (Flush || T.element() == F16 ||
                                  is_contained({"sin", "cos", "tanh"}, Opcode));
  emitElementwise(E, T, 1, [&](Operands Args) {
    Type *Ty = Args[0]->getType();
    Value *V =
        Ty->isHalfTy() ? E.B.CreateFPExt(Args[0], E.B.getFloatTy()) : Args[0];
    return E.B.CreateFPTrunc(
        callTyped(E, Name + (Approximate ? "_approx" : ""), V), Ty);
  });
}

static void emitSign(Emitter &E) {
  auto Compute = [&](Operands Args) {
    return E.opcode() == "neg"
               ? E.B.CreateFNeg(Args[0])
               : E.B.CreateUnaryIntrinsic(Intrinsic::fabs, Args[0]);
  };
  emitElementwise(E, E.expectType(Floats), 1, Compute, /*IsExact=*/true);
}

static void emitCopySign(Emitter &E) {
  DataType T = E.expectType("f32 f64");
  Value *Sign = E.read(1, T);
  E.write(0, E.B.CreateCopySign(E.read(2, T), Sign));
}

static void emitMinMax(Emitter &E) {
  IRBuilderBase &B = E.B;
  DataType T = E.expectType(Floats);
  bool IsMin = E.opcode() == "min", KeepsNaN = T != F64 && E.take("NaN");
  Intrinsic::ID ID =
      KeepsNaN ? (IsMin ? Intrinsic::minimum : Intrinsic::maximum)
               : (IsMin ? Intrinsic::minimumnum : Intrinsic::maximumnum);
  bool XorSign = T != F64 && E.take("xorsign");
  if (XorSign)
    E.expect("abs");
  auto Compute = [&](Operands Args) -> Value * {
    if (!XorSign)
      return B.CreateBinaryIntrinsic(ID, Args[0], Args[1]);
    Type *Ty = Args[0]->getType(),
         *Bits = B.getIntNTy(Ty->getScalarSizeInBits());
    Value *L = B.CreateUnaryIntrinsic(Intrinsic::fabs, Args[0]),
          *R = B.CreateUnaryIntrinsic(Intrinsic::fabs, Args[1]);
    Value *Magnitude = B.CreateBinaryIntrinsic(ID, L, R);
    Value *First = B.CreateBitCast(Args[0], Bits);
    return B.CreateCopySign(
        Magnitude, B.CreateBitCast(
                       B.CreateXor(First, B.CreateBitCast(Args[1], Bits)), Ty));
  };
  emitElementwise(E, T, 2, Compute, /*IsExact=*/true);
}

static void emitTest(Emitter &E) {
  Value *V = E.read(1, E.expectType("f32 f64"));
  FPClassTest Classes =
      StringSwitch<FPClassTest>(
          E.expect("finite infinite number notanumber normal subnormal"))
          .Case("finite", fcFinite)
          .Case("infinite", fcInf)
          .Case("number", ~fcNan)
          .Case("notanumber", fcNan)
          // PTX counts the zeros as normal.
          .Case("normal", fcNormal | fcZero)
          .Default(fcSubnormal);
  E.write(0, E.B.createIsFPClass(V, Classes));
}

Handler ptx::findFloatInstruction(StringRef Opcode) {
  return StringSwitch<Handler>(Opcode)
      .Cases({"add", "sub", "mul"}, emitArithmetic)
      .Cases({"fma", "mad"}, emitFma)
      .Cases({"div", "rcp", "sqrt"}, emitDivideOrRoot)
      .Cases({"rsqrt", "sin", "cos", "lg2", "ex2", "tanh"}, emitFunction)
      .Cases({"abs", "neg"}, emitSign)
      .Case("copysign", emitCopySign)
      .Cases({"min", "max"}, emitMinMax)
      .Case("testp", emitTest)
      .Default(nullptr);
}
