//===- Compare.cpp - Comparison and selection -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PTX/Families.h"

using namespace llvm;
using namespace heddle;
using namespace heddle::ptx;

static constexpr StringLiteral Selectable =
    "b16 b32 b64 u16 u32 u64 s16 s32 s64 f32 f64";
static constexpr StringLiteral Comparable =
    "b16 b32 b64 u16 u32 u64 s16 s32 s64 f32 f64 f16 f16x2 bf16 bf16x2";

CmpInst::Predicate ptx::integerComparison(StringRef Name, bool IsSigned) {
  CmpInst::Predicate P = StringSwitch<CmpInst::Predicate>(Name)
                             .Case("eq", CmpInst::ICMP_EQ)
                             .Case("ne", CmpInst::ICMP_NE)
                             .Cases({"lt", "lo"}, CmpInst::ICMP_ULT)
                             .Cases({"le", "ls"}, CmpInst::ICMP_ULE)
                             .Cases({"gt", "hi"}, CmpInst::ICMP_UGT)
                             .Default(CmpInst::ICMP_UGE);
  return IsSigned ? ICmpInst::getSignedPredicate(P) : P;
}

static CmpInst::Predicate floatComparison(StringRef Name) {
  bool Unordered = Name.consume_back("u");
  CmpInst::Predicate P = StringSwitch<CmpInst::Predicate>(Name)
                             .Case("eq", CmpInst::FCMP_OEQ)
                             .Case("ne", CmpInst::FCMP_ONE)
                             .Case("lt", CmpInst::FCMP_OLT)
                             .Case("le", CmpInst::FCMP_OLE)
                             .Case("gt", CmpInst::FCMP_OGT)
                             .Case("ge", CmpInst::FCMP_OGE)
                             .Case("num", CmpInst::FCMP_ORD)
                             .Default(CmpInst::FCMP_UNO);
  return Unordered ? CmpInst::getUnorderedPredicate(P) : P;
}

/// Compares each element of operands 1 and 2.
static SmallVector<Value *, 2> compare(Emitter &E, DataType T) {
  if (T.isInteger()) {
    StringRef Name = E.expect(T.Kind == DataType::Bits ? "eq ne"
                              : T.isSigned() ? "eq ne lt le gt ge"
                                             : "eq ne lt le gt ge lo ls hi hs");
    Value *L = E.read(1, T);
    return {
        E.B.CreateICmp(integerComparison(Name, T.isSigned()), L, E.read(2, T))};
  }
  CmpInst::Predicate P = floatComparison(
      E.expect("eq ne lt le gt ge equ neu ltu leu gtu geu num nan"));
  bool Flush = T != F64 && E.take("ftz");
  SmallVector<Value *, 2> Results = readFloats(E, E[1], T, Flush);
  for (auto [L, R] : zip(Results, readFloats(E, E[2], T, Flush)))
    L = E.B.CreateFCmp(P, L, R);
  return Results;
}

static void combineWithPredicate(Emitter &E, MutableArrayRef<Value *> Results) {
  StringRef Combination = E.takeOneOf("and or xor");
  if (Combination.empty())
    return;
  Value *Other = E.read(3, Pred);
  for (Value *&Result : Results)
    Result = combineBits(E, Combination, Result, Other);
}

static void emitSetp(Emitter &E) {
  SmallVector<Value *, 2> Results = compare(E, E.expectType(Comparable));
  if (Results.size() == 1)
    Results.push_back(E.B.CreateNot(Results[0]));
  combineWithPredicate(E, Results);
  auto [First, Second] = E.pair(0);
  E.write(First, Results[0]);
  E.write(Second, Results[1]);
}

static void emitSet(Emitter &E) {
  DataType To = E.expectType("u32 s32 f32 u16 s16 f16 f16x2 bf16 bf16x2");
  DataType From = E.expectType(Comparable);
  SmallVector<Value *, 2> Results = compare(E, From);
  combineWithPredicate(E, Results);
  if (To.isInteger() ? To.Width < From.size() && From.Lanes == 2
                     : To.Lanes != From.Lanes)
    return E.fail("needs as many results as there are elements");
  unsigned Width = To.size() / From.Lanes;
  uint64_t True = To.isInteger()                ? maxUIntN(Width)
                  : To == F32                   ? 0x3f800000
                  : To.Kind == DataType::BFloat ? 0x3f80
                                                : 0x3c00;
  for (Value *&Result : Results)
    Result = E.B.CreateSelect(Result, E.B.getIntN(Width, True),
                              E.B.getIntN(Width, 0));
  E.write(0, pack(E, Results));
}

static void emitSelect(Emitter &E) {
  DataType T = E.expectType(Selectable);
  Value *IfTrue = E.read(1, T), *IfFalse = E.read(2, T), *Condition;
  if (E.opcode() == "selp")
    Condition = E.read(3, Pred);
  else if (E.expectType("s32 f32") == S32)
    Condition = E.B.CreateIsNotNeg(E.read(3, S32));
  else
    Condition = E.B.CreateFCmpOGE(readFloats(E, E[3], F32, E.take("ftz"))[0],
                                  ConstantFP::getZero(E.B.getFloatTy()));
  E.write(0, E.B.CreateSelect(Condition, IfTrue, IfFalse));
}

Handler ptx::findCompareInstruction(StringRef Opcode) {
  return StringSwitch<Handler>(Opcode)
      .Case("setp", emitSetp)
      .Case("set", emitSet)
      .Cases({"selp", "slct"}, emitSelect)
      .Default(nullptr);
}
