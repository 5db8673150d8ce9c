//===- Integer.cpp - Integer arithmetic -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PTX/Families.h"

using namespace llvm;
using namespace heddle;
using namespace heddle::ptx;

static constexpr StringLiteral Integers = "u16 u32 u64 s16 s32 s64";
static constexpr StringLiteral Words = "u32 u64 s32 s64";

/// Adds with the carry flag as the instruction asks: in for addc, subc and
/// madc, and out with .cc.
///
/// After a subtraction the flag means "no borrow". The ISA describes it as the
/// borrow, which differs only where a chain mixes additions with subtractions;
/// there, this is what ptxas does.
static Value *addWithCarry(Emitter &E, Value *L, Value *R, bool Subtract) {
  IRBuilderBase &B = E.B;
  auto Step = [&](Value *X, Value *Y) {
    Value *Result = Subtract ? B.CreateSub(X, Y) : B.CreateAdd(X, Y);
    return std::pair(Result, Subtract ? B.CreateICmpULT(X, Y)
                                      : B.CreateICmpULT(Result, X));
  };
  auto Flip = [&](Value *Flag) { return Subtract ? B.CreateNot(Flag) : Flag; };

  auto [Result, Carry] = Step(L, R);
  if (E.opcode().ends_with("c")) {
    Value *In = Flip(B.CreateLoad(B.getInt1Ty(), E.Function.carryFlag()));
    auto [Total, Second] = Step(Result, B.CreateZExt(In, L->getType()));
    Result = Total;
    Carry = B.CreateOr(Carry, Second);
  }
  if (E.take("cc"))
    B.CreateStore(Flip(Carry), E.Function.carryFlag());
  return Result;
}

static bool usesCarry(Emitter &E) {
  return E.opcode().ends_with("c") || E.has("cc");
}

static Value *add(Emitter &E, Value *L, Value *R, bool MaySaturate,
                  bool Subtract = false) {
  if (usesCarry(E))
    return addWithCarry(E, L, R, Subtract);
  if (MaySaturate && E.take("sat"))
    return E.B.CreateBinaryIntrinsic(
        Subtract ? Intrinsic::ssub_sat : Intrinsic::sadd_sat, L, R);
  return Subtract ? E.B.CreateSub(L, R) : E.B.CreateAdd(L, R);
}

static void emitAdd(Emitter &E) {
  DataType T = E.expectType(usesCarry(E) ? Words : Integers);
  Value *L = E.read(1, T), *R = E.read(2, T);
  E.write(0, add(E, L, R, T == S32, E.opcode().starts_with("sub")));
}

/// The product of operands 1 and 2, of which the low \p Bits count: all of it,
/// or the register's worth at its top or bottom.
static Value *multiply(Emitter &E, DataType T, unsigned Bits, StringRef Part) {
  IRBuilderBase &B = E.B;
  Type *Result = E.typeOf(T);
  Type *Wide = Part == "lo" ? Result : B.getIntNTy(2 * T.Width);
  auto Factor = [&](unsigned Index) {
    // Shifts, since an integer of 24 bits would have to be widened again.
    Value *V = E.read(Index, T);
    if (unsigned Excess = T.Width - Bits) {
      V = B.CreateShl(V, Excess);
      V = T.isSigned() ? B.CreateAShr(V, Excess) : B.CreateLShr(V, Excess);
    }
    return B.CreateIntCast(V, Wide, T.isSigned());
  };
  Value *L = Factor(1), *Product = B.CreateMul(L, Factor(2));
  if (Part != "hi")
    return Product;
  return B.CreateTrunc(B.CreateLShr(Product, 2 * Bits - T.Width), Result);
}

/// mul, mad and madc, and mul24 and mad24.
static void emitMultiply(Emitter &E) {
  bool Is24 = E.opcode().ends_with("24");
  bool Adds = E.opcode().starts_with("mad");
  bool Carries = Adds && !Is24 && usesCarry(E);
  DataType T = E.expectType(Is24      ? "u32 s32"
                            : Carries ? Words.data()
                                      : Integers.data());
  StringRef Part =
      E.expect(Is24 || Carries || T.Width == 64 ? "lo hi" : "lo hi wide");
  Value *Result = multiply(E, T, Is24 ? 24 : T.Width, Part);
  if (Adds) {
    Value *Addend =
        E.read(3, {T.Kind, Result->getType()->getIntegerBitWidth()});
    if (Is24 && E.has("cc"))
      E.fail("cannot set the carry flag");
    Result = add(E, Result, Addend, T == S32 && Part == "hi");
  }
  E.write(0, Result);
}

/// Division by zero gives some value in PTX, and overflow wraps around.
static void emitDivide(Emitter &E) {
  IRBuilderBase &B = E.B;
  DataType T = E.expectType(Integers);
  Value *L = E.read(1, T), *R = E.read(2, T);
  Value *ByZero = B.CreateIsNull(R), *Undefined = ByZero;
  if (T.isSigned())
    Undefined = B.CreateOr(
        ByZero,
        B.CreateAnd(B.CreateICmpEQ(R, E.constant(R, -1)),
                    B.CreateICmpEQ(L, E.constant(L, minIntN(T.Width)))));
  R = B.CreateSelect(Undefined, E.constant(R, 1), R);
  Value *Result =
      E.opcode() == "div"
          ? (T.isSigned() ? B.CreateSDiv(L, R) : B.CreateUDiv(L, R))
          : (T.isSigned() ? B.CreateSRem(L, R) : B.CreateURem(L, R));
  E.write(0, B.CreateSelect(ByZero, E.constant(L, -1), Result));
}

static void emitSign(Emitter &E) {
  Value *V = E.read(1, E.expectType("s16 s32 s64"));
  E.write(0, E.opcode() == "neg" ? E.B.CreateNeg(V)
                                 : E.B.CreateBinaryIntrinsic(Intrinsic::abs, V,
                                                             E.B.getFalse()));
}

static void emitMinMax(Emitter &E) {
  DataType T = E.expectType(Integers);
  Value *L = E.read(1, T), *R = E.read(2, T);
  E.write(0, E.opcode() == "min" ? E.min(L, R, T.isSigned())
                                 : E.max(L, R, T.isSigned()));
}

static void emitSad(Emitter &E) {
  DataType T = E.expectType(Integers);
  Value *L = E.read(1, T), *R = E.read(2, T);
  Value *Larger = E.max(L, R, T.isSigned());
  Value *Distance = E.B.CreateSub(Larger, E.min(L, R, T.isSigned()));
  E.write(0, E.B.CreateAdd(Distance, E.read(3, T)));
}

static void emitDot(Emitter &E) {
  IRBuilderBase &B = E.B;
  DataType LeftType = E.expectType("u32 s32"),
           RightType = E.expectType("u32 s32");
  Value *L = E.read(1, B32), *R = E.read(2, B32), *Sum = E.read(3, B32);
  if (E.opcode() == "dp4a")
    return E.write(0, E.call("dot4", {L, R, Sum, B.getInt1(LeftType.isSigned()),
                                      B.getInt1(RightType.isSigned())}));
  unsigned FirstByte = E.expect("lo hi") == "hi" ? 2 : 0;
  for (unsigned I : {0, 1}) {
    Value *Half = E.extract(L, {LeftType.Kind, 16}, I, B.getInt32Ty());
    Value *Byte =
        E.extract(R, {RightType.Kind, 8}, FirstByte + I, B.getInt32Ty());
    Sum = B.CreateAdd(Sum, B.CreateMul(Half, Byte));
  }
  E.write(0, Sum);
}

Handler ptx::findIntegerInstruction(StringRef Opcode) {
  return StringSwitch<Handler>(Opcode)
      .Cases({"add", "addc", "sub", "subc"}, emitAdd)
      .Cases({"mul", "mad", "madc", "mul24", "mad24"}, emitMultiply)
      .Cases({"div", "rem"}, emitDivide)
      .Cases({"abs", "neg"}, emitSign)
      .Cases({"min", "max"}, emitMinMax)
      .Case("sad", emitSad)
      .Cases({"dp4a", "dp2a"}, emitDot)
      .Default(nullptr);
}
