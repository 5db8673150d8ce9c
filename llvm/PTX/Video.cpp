//===- Video.cpp - The video instructions ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// These work on words, halves or bytes, in integers that are wide enough never
// to overflow. The optimiser narrows them again.
//
//===----------------------------------------------------------------------===//

#include "PTX/Families.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace heddle;
using namespace heddle::ptx;

namespace {
/// An opcode without its v and its number of lanes, and the types that follow.
struct Signature {
  explicit Signature(Emitter &E) : Name(E.opcode().drop_front().rtrim("24")) {
    if (Name == "set")
      Comparison = E.expect("eq ne lt le gt ge");
    else
      Result = E.expectType("u32 s32");
    Left = E.expectType("u32 s32");
    Right = E.expectType(Name.starts_with("sh") ? "u32" : "u32 s32");
    Saturate = Name != "set" && E.take("sat");
  }

  StringRef Name, Comparison;
  DataType Result{DataType::Unsigned, 32}, Left, Right;
  bool Saturate;
};

/// The byte, half or whole word that a scalar instruction's operand selects.
struct Part {
  unsigned Width = 32, Index = 0;
};
} // namespace

/// The operand without the sign and selector that these instructions add.
static Operand plain(Operand Op) {
  Op.Selector = {};
  Op.Negated = false;
  return Op;
}

static Value *combine(Emitter &E, const Signature &S, StringRef Name, Value *L,
                      Value *R) {
  IRBuilderBase &B = E.B;
  if (Name == "add")
    return B.CreateAdd(L, R);
  if (Name == "sub")
    return B.CreateSub(L, R);
  if (Name == "absdiff")
    return B.CreateBinaryIntrinsic(Intrinsic::abs, B.CreateSub(L, R),
                                   B.getFalse());
  if (Name == "min" || Name == "max")
    return Name == "min" ? E.min(L, R, true) : E.max(L, R, true);
  if (Name == "set")
    return B.CreateZExt(
        B.CreateICmp(integerComparison(S.Comparison, true), L, R),
        L->getType());
  if (Name == "avrg") {
    // Halves round away from zero.
    Value *Sum = B.CreateAdd(L, R);
    return B.CreateAShr(
        B.CreateAdd(Sum, B.CreateZExt(B.CreateIsNotNeg(Sum), L->getType())), 1);
  }
  R = E.expect("clamp wrap") == "clamp" ? E.min(R, E.constant(R, 32), false)
                                        : B.CreateAnd(R, 31);
  if (Name == "shr")
    return B.CreateAShr(L, R);
  // Only here can a result reach the sign bit.
  Value *Shifted = B.CreateShl(L, R);
  return S.Saturate && !S.Left.isSigned()
             ? E.min(Shifted, E.constant(L, INT64_MAX), false)
             : Shifted;
}

/// Replaces one part of \p Word with the low bits of \p V.
static Value *merge(Emitter &E, Value *Word, Part P, Value *V) {
  IRBuilderBase &B = E.B;
  unsigned Start = P.Index * P.Width;
  uint32_t Mask = maxUIntN(P.Width) << Start;
  Value *Field =
      B.CreateAnd(B.CreateShl(B.CreateTrunc(V, B.getInt32Ty()), Start), Mask);
  return B.CreateOr(Field, B.CreateAnd(Word, ~Mask));
}

static Part partOf(Emitter &E, const Operand &Op) {
  StringRef Selector = Op.Selector;
  if (is_contained({"b0", "b1", "b2", "b3", "h0", "h1"}, Selector))
    return {Selector[0] == 'b' ? 8u : 16u, unsigned(Selector[1] - '0')};
  if (!Selector.empty())
    E.fail("cannot select '." + Selector + "'");
  return {};
}

static Value *readPart(Emitter &E, unsigned Index, DataType T, Type *To) {
  if (E[Index].Negated && E.opcode() != "vmad")
    E.fail("cannot negate '" + E[Index].Name + "'");
  Part P = partOf(E, E[Index]);
  return E.extract(E.read(plain(E[Index]), B32), {T.Kind, P.Width}, P.Index,
                   To);
}

static void emitScalar(Emitter &E) {
  IRBuilderBase &B = E.B;
  Signature S(E);
  Type *Wide = B.getInt64Ty();
  Value *L = readPart(E, 1, S.Left, Wide), *R = readPart(E, 2, S.Right, Wide);
  Value *V = combine(E, S, S.Name, L, R);
  Part Destination = partOf(E, E[0]);
  if (S.Saturate)
    V = E.clamp(V, {S.Result.Kind, Destination.Width});
  if (Destination.Width < 32)
    V = merge(E, E.read(3, B32), Destination, V);
  else if (StringRef Second = E.takeOneOf("add min max"); !Second.empty())
    V = combine(E, S, Second, V,
                B.CreateIntCast(E.read(3, B32), Wide, S.Result.isSigned()));
  else if (E.numOperands() > 3)
    E.read(3, B32);
  E.write(plain(E[0]), B.CreateTrunc(V, B.getInt32Ty()));
}

static void emitMultiplyAdd(Emitter &E) {
  IRBuilderBase &B = E.B;
  Signature S(E);
  Type *Wide = B.getInt128Ty();
  bool NegateProduct = E[1].Negated != E[2].Negated,
       NegateAddend = E[3].Negated;
  DataType Result =
      S.Left.isSigned() || S.Right.isSigned() || NegateProduct || NegateAddend
          ? S32
          : DataType{DataType::Unsigned, 32};
  Value *L = readPart(E, 1, S.Left, Wide),
        *V = B.CreateMul(L, readPart(E, 2, S.Right, Wide));
  Value *Addend = readPart(E, 3, Result, Wide);
  if (NegateProduct)
    V = B.CreateNeg(V);
  V = NegateAddend ? B.CreateSub(V, Addend) : B.CreateAdd(V, Addend);
  if (E.take("po"))
    V = B.CreateAdd(V, E.constant(V, 1));
  if (StringRef Scale = E.takeOneOf("shr7 shr15"); !Scale.empty())
    V = B.CreateAShr(V, Scale == "shr7" ? 7 : 15);
  E.write(0,
          B.CreateTrunc(S.Saturate ? E.clamp(V, Result) : V, B.getInt32Ty()));
}

/// The digits of a selector such as .b3210, last first, each below \p Limit.
/// Lane I takes \p First + I if there is no selector.
static SmallVector<unsigned, 4> laneDigits(Emitter &E, const Operand &Op,
                                           unsigned Lanes, unsigned Limit,
                                           unsigned First) {
  StringRef Digits = Op.Selector;
  SmallVector<unsigned, 4> List;
  if (Digits.consume_front(Lanes == 2 ? "h" : "b"))
    for (char Digit : reverse(Digits))
      List.push_back(hexDigitValue(Digit));
  bool IsMask = Limit == Lanes;
  if (!List.empty() && *max_element(List) < Limit &&
      (IsMask ? is_sorted(List, std::less_equal()) : List.size() == Lanes))
    return List;
  if (!Op.Selector.empty())
    E.fail("cannot select '." + Op.Selector + "'");
  return to_vector<4>(seq(First, First + Lanes));
}

static void emitPacked(Emitter &E) {
  IRBuilderBase &B = E.B;
  Signature S(E);
  unsigned Lanes = E.opcode().back() - '0', Width = 32 / Lanes;
  Value *Words[] = {E.read(plain(E[1]), B32), E.read(plain(E[2]), B32)};
  auto Element = [&](unsigned Index, DataType T) {
    return E.extract(Words[Index / Lanes], {T.Kind, Width}, Index % Lanes,
                     B.getInt32Ty());
  };
  auto Left = laneDigits(E, E[1], Lanes, 2 * Lanes, 0);
  auto Right = laneDigits(E, E[2], Lanes, 2 * Lanes, Lanes);
  bool Accumulate = !S.Saturate && E.take("add");
  Value *Result = E.read(3, B32);
  for (unsigned Lane : laneDigits(E, E[0], Lanes, Lanes, 0)) {
    Value *L = Element(Left[Lane], S.Left), *R = Element(Right[Lane], S.Right);
    Value *V = combine(E, S, S.Name, L, R);
    if (S.Saturate)
      V = E.clamp(V, {S.Result.Kind, Width});
    Result = Accumulate ? B.CreateAdd(Result, V)
                        : merge(E, Result, {Width, Lane}, V);
  }
  E.write(plain(E[0]), Result);
}

Handler ptx::findVideoInstruction(StringRef Opcode) {
  bool IsPacked = Opcode.consume_back("2") || Opcode.consume_back("4");
  return StringSwitch<Handler>(Opcode)
      .Cases({"vadd", "vsub", "vabsdiff", "vmin", "vmax", "vset"},
             IsPacked ? emitPacked : emitScalar)
      .Case("vavrg", IsPacked ? emitPacked : nullptr)
      .Cases({"vshl", "vshr"}, IsPacked ? nullptr : emitScalar)
      .Case("vmad", IsPacked ? nullptr : emitMultiplyAdd)
      .Default(nullptr);
}
