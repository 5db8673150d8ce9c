//===- Convert.cpp - Conversions ------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PTX/Families.h"

using namespace llvm;
using namespace heddle;
using namespace heddle::ptx;

static constexpr StringLiteral Roundings = "rn rz rm rp";
static constexpr StringLiteral IntegralRoundings = "rni rzi rmi rpi";

static Value *readInteger(Emitter &E, DataType T) {
  if (Value *Special = readSpecialRegister(E, E[1], T))
    return Special;
  return E.readLow(E[1], T);
}

static Value *integerToInteger(Emitter &E, DataType To, DataType From) {
  Value *V = readInteger(E, From);
  if (E.take("sat")) {
    if (From.isSigned() && (!To.isSigned() || To.Width < From.Width))
      V = E.max(V, E.constant(V, To.isSigned() ? minIntN(To.Width) : 0), true);
    if (unsigned Bits = To.Width - To.isSigned();
        Bits < From.Width - From.isSigned())
      V = E.min(V, E.constant(V, maxUIntN(Bits)), From.isSigned());
  }
  return E.B.CreateIntCast(V, E.typeOf(To), From.isSigned());
}

/// Applies .sat, which only floats have.
static Value *finishFloat(Emitter &E, Value *V) {
  return V->getType()->isFloatingPointTy() && E.take("sat")
             ? saturateFloat(E, V)
             : V;
}

static Value *integerToFloat(Emitter &E, DataType To, DataType From) {
  IRBuilderBase &B = E.B;
  Value *V =
      B.CreateIntCast(readInteger(E, From), B.getInt64Ty(), From.isSigned());
  if (To == F32)
    E.take("ftz");
  return finishFloat(E,
                     E.call(Twine(From.isSigned() ? "from_s64_" : "from_u64_") +
                                (To.Kind == DataType::BFloat ? "bf" : "f") +
                                Twine(To.Width),
                            {V, B.getInt32(roundingOf(E.expect(Roundings)))}));
}

static Value *roundToIntegral(Emitter &E, Value *V, StringRef Rounding) {
  return E.B.CreateUnaryIntrinsic(StringSwitch<Intrinsic::ID>(Rounding)
                                      .Case("rni", Intrinsic::roundeven)
                                      .Case("rzi", Intrinsic::trunc)
                                      .Case("rmi", Intrinsic::floor)
                                      .Default(Intrinsic::ceil),
                                  V);
}

static Value *floatToInteger(Emitter &E, DataType To, DataType From) {
  IRBuilderBase &B = E.B;
  Value *Source = readFloats(E, E[1], From, From == F32 && E.take("ftz"))[0];
  StringRef Rounding = E.expect(IntegralRoundings);
  E.take("sat");
  Value *V = Rounding == "rzi" ? Source : roundToIntegral(E, Source, Rounding);
  bool IsNarrow = To.Width < 32;
  V = B.CreateIntrinsic(B.getIntNTy(std::max(To.Width, 32u)),
                        To.isSigned() || IsNarrow ? Intrinsic::fptosi_sat
                                                  : Intrinsic::fptoui_sat,
                        {V});
  if (IsNarrow)
    V = B.CreateTrunc(E.clamp(V, To), E.typeOf(To));
  if (From == F64 || To.Width == 64)
    V = B.CreateSelect(B.CreateFCmpUNO(Source, Source),
                       E.constant(V, minIntN(To.Width)), V);
  return V;
}

static Value *floatToFloat(Emitter &E, DataType To, DataType From) {
  bool Flush = (To == F32 || From == F32) && E.take("ftz");
  Value *V = readFloats(E, E[1], From, Flush && From == F32)[0];
  if (StringRef Rounding = To == From ? E.takeOneOf(IntegralRoundings) : "";
      !Rounding.empty())
    V = roundToIntegral(E, V, Rounding);

  if (To.Width > From.Width || (To == From && To.Kind == DataType::Float)) {
    if (From.Kind == DataType::BFloat)
      E.take(Roundings);
    V = E.B.CreateFPExt(V, E.typeOf(To));
  } else {
    StringRef Rounding =
        To.Width == From.Width ? E.takeOneOf(Roundings) : E.expect(Roundings);
    V = narrowFloat(E, From == F16 ? E.B.CreateFPExt(V, E.B.getFloatTy()) : V,
                    To, roundingOf(Rounding));
  }
  return finishFloat(E, Flush && To == F32 ? flushSubnormal(E, V) : V);
}

/// The largest finite value of a 16-bit type or of tf32.
static double largestOf(DataType T) {
  return T.Kind == DataType::Float    ? 0x1.ffcp15
         : T.Kind == DataType::BFloat ? 0x1.fep127
                                      : 0x1.ffcp127;
}

static Value *applyRelu(Emitter &E, Value *V) {
  return E.B.CreateMaximum(V, ConstantFP::getZero(V->getType()));
}

/// The conversions for machine learning: from one or two floats, or from a pair
/// of halves, with .relu and .satfinite.
static Value *toCompactFloat(Emitter &E, DataType To, DataType From) {
  IRBuilderBase &B = E.B;
  bool IsByte = To.Width == 8, IsTensor = To.Kind == DataType::TensorFloat;
  SmallVector<Value *, 2> Elements;
  if (From == F32) {
    // The first operand goes to the upper half.
    for (unsigned I = To.Lanes; I; --I)
      Elements.push_back(E.read(I, F32));
  } else if (IsByte && From.Lanes == 2 && From.Width == 16) {
    Elements = readFloats(E, E[1], From, /*Flush=*/false);
  } else {
    E.fail("is not supported between these types");
    return Constant::getNullValue(E.typeOf(To));
  }

  ops::Rounding Mode = roundingOf(E.expect(IsByte     ? "rn"
                                           : IsTensor ? "rna"
                                                      : "rn rz"));
  bool Relu = !IsTensor && E.take("relu");
  bool Finite = IsByte ? !E.expect("satfinite").empty() : E.take("satfinite");
  for (Value *&V : Elements) {
    V = B.CreateFPExt(V, B.getFloatTy());
    if (Relu)
      V = applyRelu(E, V);
    if (IsByte) {
      V = E.call(To.Kind == DataType::E4M3 ? "to_e4m3_f32" : "to_e5m2_f32",
                 {V, B.getTrue()});
      continue;
    }
    if (Finite) {
      V = B.CreateMaximum(V, ConstantFP::get(V->getType(), -largestOf(To)));
      V = B.CreateMinimum(V, ConstantFP::get(V->getType(), largestOf(To)));
    }
    V = IsTensor ? E.call("to_tf32_f32", V) : narrowFloat(E, V, To, Mode);
  }
  return pack(E, Elements);
}

static Value *fromByteFloats(Emitter &E, DataType To, DataType From) {
  if (To.element() != F16 || To.Lanes != 2)
    E.fail("is not supported between these types");
  E.expect("rn");
  bool Relu = E.take("relu");
  SmallVector<Value *, 2> Elements = unpack(E, E.readLow(E[1], From));
  for (Value *&V : Elements) {
    V = E.call(From.Kind == DataType::E4M3 ? "from_e4m3" : "from_e5m2", V);
    if (Relu)
      V = applyRelu(E, V);
  }
  return pack(E, Elements);
}

static void emitPack(Emitter &E) {
  IRBuilderBase &B = E.B;
  E.expect("sat");
  DataType To = E.expectType("u16 s16 u8 s8 u4 s4 u2 s2");
  E.expectType("s32");
  Value *Result = B.getInt32(0);
  if (To.Width < 16)
    Result = E.read(3, E.expectType("b32"));
  for (unsigned I : {1, 2}) {
    Value *Field = B.CreateAnd(E.clamp(E.read(I, S32), To), maxUIntN(To.Width));
    Result = B.CreateOr(Field, B.CreateShl(Result, To.Width));
  }
  E.write(0, Result);
}

static void emitConvert(Emitter &E) {
  if (E.take("pack"))
    return emitPack(E);
  static constexpr StringLiteral Types =
      "u8 u16 u32 u64 s8 s16 s32 s64 f16 f32 f64 bf16 f16x2 bf16x2 e4m3x2 "
      "e5m2x2 tf32";
  DataType To = E.expectType(Types);
  DataType From = E.expectType(Types.rsplit(' ').first);
  Value *V;
  if (From.isFloat() && From.Width == 8)
    V = fromByteFloats(E, To, From);
  else if (To.Lanes == 2 || To.Kind == DataType::TensorFloat ||
           (To.isFloat() && To.Width == 16 && E.has("relu satfinite")))
    V = toCompactFloat(E, To, From);
  else if (From.Lanes == 2)
    return E.fail("is not supported between these types");
  else if (From.isInteger())
    V = To.isInteger() ? integerToInteger(E, To, From)
                       : integerToFloat(E, To, From);
  else
    V = To.isInteger() ? floatToInteger(E, To, From)
                       : floatToFloat(E, To, From);
  if (V->getType()->getPrimitiveSizeInBits() == To.size())
    E.writeExtended(E[0], V, To);
}

Handler ptx::findConvertInstruction(StringRef Opcode) {
  return Opcode == "cvt" ? emitConvert : nullptr;
}
