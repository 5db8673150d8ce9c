//===- Bits.cpp - Logic, shifts and bit fields ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PTX/Families.h"

using namespace llvm;
using namespace heddle;
using namespace heddle::ptx;

static void emitLogic(Emitter &E) {
  DataType T = E.expectType("b16 b32 b64 pred");
  Value *L = E.read(1, T);
  if (E.opcode() == "not")
    return E.write(0, E.B.CreateNot(L));
  E.write(0, combineBits(E, E.opcode(), L, E.read(2, T)));
}

Value *ptx::combineBits(Emitter &E, StringRef Name, Value *L, Value *R) {
  return Name == "and"  ? E.B.CreateAnd(L, R)
         : Name == "or" ? E.B.CreateOr(L, R)
                        : E.B.CreateXor(L, R);
}

static void emitCnot(Emitter &E) {
  Value *V = E.read(1, E.expectType("b16 b32 b64"));
  E.write(0, E.B.CreateZExt(E.B.CreateIsNull(V), V->getType()));
}

/// The function of \p Inputs whose truth table is \p Table, where the first
/// input picks the table's upper half. It is `Low ^ (Input & (Low ^ High))`,
/// which has no more operations than the usual uses of lop3 need.
static Value *applyTable(Emitter &E, unsigned Table, ArrayRef<Value *> Inputs) {
  unsigned Rows = 1 << Inputs.size(), All = (1 << Rows) - 1;
  if (Table == 0 || Table == All)
    return E.B.getInt32(Table ? ~0u : 0);
  unsigned Low = Table & (All >> Rows / 2), High = Table >> Rows / 2;
  auto Rest = [&](unsigned Half) {
    return applyTable(E, Half, Inputs.drop_front());
  };
  Value *IfClear = Rest(Low);
  if (Low == High)
    return IfClear;
  if ((Low & High) == Low)
    return E.B.CreateOr(E.B.CreateAnd(Inputs[0], Rest(High)), IfClear);
  return E.B.CreateXor(E.B.CreateAnd(Inputs[0], Rest(Low ^ High)), IfClear);
}

static void emitLop3(Emitter &E) {
  E.expectType("b32");
  Value *Inputs[] = {E.read(1, B32), E.read(2, B32), E.read(3, B32)};
  Value *Result = applyTable(E, E.immediate(4) & 0xff, Inputs);
  StringRef Combination = E.takeOneOf("and or");
  if (Combination.empty())
    return E.write(0, Result);
  auto [Destination, Flag] = E.pair(0);
  E.write(Flag, combineBits(E, Combination, E.B.CreateIsNotNull(Result),
                            E.read(5, Pred)));
  E.write(Destination, Result);
}

/// Shifts by the 32-bit \p Count, which may be larger than the width.
static Value *shift(Emitter &E, Instruction::BinaryOps Op, Value *V,
                    Value *Count) {
  IRBuilderBase &B = E.B;
  Value *Limit = B.getInt32(V->getType()->getIntegerBitWidth() - 1);
  if (Op == Instruction::AShr)
    return B.CreateAShr(
        V, B.CreateZExtOrTrunc(E.min(Count, Limit, false), V->getType()));
  Value *Result = B.CreateBinOp(
      Op, V, B.CreateZExtOrTrunc(B.CreateAnd(Count, Limit), V->getType()));
  return B.CreateSelect(B.CreateICmpULE(Count, Limit), Result,
                        E.constant(V, 0));
}

static Value *shiftLeft(Emitter &E, Value *V, Value *Count) {
  return shift(E, Instruction::Shl, V, Count);
}

static Value *shiftRight(Emitter &E, Value *V, Value *Count, bool IsSigned) {
  return shift(E, IsSigned ? Instruction::AShr : Instruction::LShr, V, Count);
}

static void emitShift(Emitter &E) {
  bool IsLeft = E.opcode() == "shl";
  DataType T = E.expectType(IsLeft ? "b16 b32 b64"
                                   : "b16 b32 b64 u16 u32 u64 s16 s32 s64");
  Value *V = E.read(1, T), *Count = E.read(2, B32);
  E.write(0, IsLeft ? shiftLeft(E, V, Count)
                    : shiftRight(E, V, Count, T.isSigned()));
}

static void emitFunnelShift(Emitter &E) {
  IRBuilderBase &B = E.B;
  E.expectType("b32");
  bool IsLeft = E.expect("l r") == "l";
  Value *Low = E.read(1, B32), *High = E.read(2, B32), *Count = E.read(3, B32);
  Value *Result = B.CreateIntrinsic(B.getInt32Ty(),
                                    IsLeft ? Intrinsic::fshl : Intrinsic::fshr,
                                    {High, Low, Count});
  if (E.expect("clamp wrap") == "clamp")
    Result = B.CreateSelect(B.CreateICmpULT(Count, B.getInt32(32)), Result,
                            IsLeft ? Low : High);
  E.write(0, Result);
}

static Value *leadingZeros(Emitter &E, Value *V) {
  return E.B.CreateTrunc(
      E.B.CreateBinaryIntrinsic(Intrinsic::ctlz, V, E.B.getFalse()),
      E.B.getInt32Ty());
}

static void emitCount(Emitter &E) {
  Value *V = E.read(1, E.expectType("b32 b64"));
  E.write(0,
          E.opcode() == "clz"
              ? leadingZeros(E, V)
              : E.B.CreateTrunc(E.B.CreateUnaryIntrinsic(Intrinsic::ctpop, V),
                                E.B.getInt32Ty()));
}

static void emitReverse(Emitter &E) {
  Value *V = E.read(1, E.expectType("b32 b64"));
  E.write(0, E.B.CreateUnaryIntrinsic(Intrinsic::bitreverse, V));
}

static void emitFind(Emitter &E) {
  IRBuilderBase &B = E.B;
  DataType T = E.expectType("u32 u64 s32 s64");
  Value *V = E.read(1, T);
  if (T.isSigned())
    V = B.CreateXor(V, B.CreateAShr(V, T.Width - 1));
  Value *Zeros = leadingZeros(E, V);
  E.write(0, E.take("shiftamt")
                 ? B.CreateSelect(B.CreateIsNull(V), B.getInt32(~0u), Zeros)
                 : B.CreateSub(B.getInt32(T.Width - 1), Zeros));
}

static void emitFindNth(Emitter &E) {
  E.expectType("b32");
  E.write(0, E.call("find_nth_bit",
                    {E.read(1, B32), E.read(2, B32), E.read(3, B32)}));
}

/// \p Count ones, in the type of \p Like.
static Value *lowOnes(Emitter &E, Value *Like, Value *Count) {
  return E.B.CreateNot(shiftLeft(E, E.constant(Like, -1), Count));
}

/// Keeps the low \p Length bits of \p V, and fills the rest with zeros or with
/// the highest bit that is kept.
static Value *extendField(Emitter &E, Value *V, Value *Length, bool IsSigned) {
  IRBuilderBase &B = E.B;
  if (!IsSigned)
    return B.CreateAnd(V, lowOnes(E, V, Length));
  Value *Width = B.getInt32(V->getType()->getIntegerBitWidth());
  Value *Excess = B.CreateSub(Width, E.min(Length, Width, false));
  return shiftRight(E, shiftLeft(E, V, Excess), Excess, true);
}

static Value *readFieldBound(Emitter &E, unsigned Index) {
  return E.B.CreateAnd(E.read(Index, B32), 0xff);
}

static void emitExtract(Emitter &E) {
  DataType T = E.expectType("u32 u64 s32 s64");
  Value *V = E.read(1, T);
  V = shiftRight(E, V, readFieldBound(E, 2), T.isSigned());
  E.write(0, extendField(E, V, readFieldBound(E, 3), T.isSigned()));
}

static void emitInsert(Emitter &E) {
  IRBuilderBase &B = E.B;
  DataType T = E.expectType("b32 b64");
  Value *Field = E.read(1, T), *Base = E.read(2, T),
        *Start = readFieldBound(E, 3);
  Value *Mask = shiftLeft(E, lowOnes(E, Base, readFieldBound(E, 4)), Start);
  Value *Changes = B.CreateXor(Base, shiftLeft(E, Field, Start));
  E.write(0, B.CreateXor(Base, B.CreateAnd(Changes, Mask)));
}

static Value *readCount(Emitter &E, unsigned Index, StringRef Mode) {
  Value *Count = E.read(Index, B32);
  return Mode == "wrap" ? E.B.CreateAnd(Count, 31) : Count;
}

static void emitExtend(Emitter &E) {
  DataType T = E.expectType("u32 s32");
  Value *V = E.read(1, T);
  E.write(0, extendField(E, V, readCount(E, 2, E.expect("clamp wrap")),
                         T.isSigned()));
}

static void emitMask(Emitter &E) {
  E.expectType("b32");
  StringRef Mode = E.expect("clamp wrap");
  Value *Start = readCount(E, 1, Mode);
  E.write(0, shiftLeft(E, lowOnes(E, Start, readCount(E, 2, Mode)), Start));
}

static void emitPermute(Emitter &E) {
  IRBuilderBase &B = E.B;
  E.expectType("b32");
  Value *Low = E.read(1, B32), *High = E.read(2, B32),
        *Selector = E.read(3, B32);
  // A mode is four selectors, of which the operand picks one.
  if (uint64_t Selectors =
          StringSwitch<uint64_t>(E.takeOneOf("f4e b4e rc8 ecl ecr rc16"))
              .Case("f4e", 0x6543'5432'4321'3210)
              .Case("b4e", 0x0123'7012'6701'5670)
              .Case("rc8", 0x3333'2222'1111'0000)
              .Case("ecl", 0x3333'3222'3211'3210)
              .Case("ecr", 0x3210'2210'1110'0000)
              .Case("rc16", 0x3232'1010'3232'1010)
              .Default(0)) {
    Value *Offset = B.CreateShl(B.CreateAnd(Selector, 3), 4);
    Selector = B.CreateTrunc(
        shiftRight(E, B.getInt64(Selectors), Offset, false), B.getInt32Ty());
  }
  E.write(0, E.call("permute_bytes", {Low, High, Selector}));
}

Handler ptx::findBitInstruction(StringRef Opcode) {
  return StringSwitch<Handler>(Opcode)
      .Cases({"and", "or", "xor", "not"}, emitLogic)
      .Case("cnot", emitCnot)
      .Case("lop3", emitLop3)
      .Cases({"shl", "shr"}, emitShift)
      .Case("shf", emitFunnelShift)
      .Cases({"popc", "clz"}, emitCount)
      .Case("brev", emitReverse)
      .Case("bfind", emitFind)
      .Case("fns", emitFindNth)
      .Case("bfe", emitExtract)
      .Case("bfi", emitInsert)
      .Case("szext", emitExtend)
      .Case("bmsk", emitMask)
      .Case("prmt", emitPermute)
      .Default(nullptr);
}
