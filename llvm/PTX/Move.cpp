//===- Move.cpp - Moves, special registers and address conversion ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ABI/Launch.h"
#include "PTX/Families.h"

using namespace llvm;
using namespace heddle;
using namespace heddle::ptx;

/// The start of the name of the operations behind %tid and its like.
static StringRef positionOperation(StringRef Register) {
  return StringSwitch<StringRef>(Register)
      .Case("%tid", "thread_id_")
      .Case("%ntid", "block_dim_")
      .Case("%ctaid", "block_id_")
      .Case("%nctaid", "grid_dim_")
      .Default("");
}

static Value *laneMask(Emitter &E, StringRef Relation) {
  IRBuilderBase &B = E.B;
  // Shifted to the lane, each constant is the mask or its complement.
  auto [Bits, Invert] = StringSwitch<std::pair<uint32_t, bool>>(Relation)
                            .Case("eq", {1, false})
                            .Case("ge", {~0u, false})
                            .Case("gt", {~1u, false})
                            .Case("lt", {~0u, true})
                            .Case("le", {~1u, true})
                            .Default({0, false});
  if (!Bits)
    return nullptr;
  Value *Mask = B.CreateShl(B.getInt32(Bits), E.call("lane_id"));
  return Invert ? B.CreateNot(Mask) : Mask;
}

static Value *specialRegister(Emitter &E, const Operand &Op) {
  IRBuilderBase &B = E.B;
  StringRef Name = Op.Name;
  if (StringRef Prefix = positionOperation(Name); !Prefix.empty()) {
    if (is_contained({"x", "y", "z"}, Op.Selector))
      return E.call(Prefix + Op.Selector);
    return Op.Selector == "w" ? B.getInt32(0) : nullptr;
  }
  if (!Op.Selector.empty())
    return nullptr;
  if (Name.consume_front("%lanemask_"))
    return laneMask(E, Name);
  if (Name == "%nwarpid")
    return B.getInt32(abi::MaxThreadsPerBlock / abi::WarpSize);

  StringRef Operation =
      StringSwitch<StringRef>(Name)
          .Case("%laneid", "lane_id")
          .Case("%warpid", "warp_id")
          .Case("%smid", "multiprocessor_id")
          .Case("%nsmid", "multiprocessor_count")
          .Case("%dynamic_smem_size", "dynamic_shared_size")
          .Cases({"%clock", "%clock_hi", "%clock64"}, "clock")
          .Cases({"%globaltimer", "%globaltimer_lo", "%globaltimer_hi"},
                 "timer")
          .Default("");
  if (Operation.empty())
    return nullptr;
  Value *V = E.call(Operation);
  if (Name == "%clock64" || Name == "%globaltimer")
    return V;
  return E.extract(V, B32, Name.ends_with("_hi"), B.getInt32Ty());
}

Value *ptx::readSpecialRegister(Emitter &E, const Operand &Op, DataType T) {
  if (Op.Kind != Operand::Symbol || Op.Value || E.findRegister(Op))
    return nullptr;
  Value *V = specialRegister(E, Op);
  if (!V)
    return nullptr;
  unsigned Width = V->getType()->getIntegerBitWidth();
  if (T.size() > Width)
    E.fail("needs " + Twine(T.size()) + " bits where '" + Op.Name + "' has " +
           Twine(Width));
  return E.B.CreateZExtOrTrunc(V, E.B.getIntNTy(T.size()));
}

static Value *readSource(Emitter &E, const Operand &Op, DataType T) {
  if (Value *Special = readSpecialRegister(E, Op, T))
    return Special;
  if (std::optional<Symbol> Variable = E.findSymbol(Op);
      Variable && Variable->Where != Space::Register)
    return E.addressValue(E.pointer(Op, Variable->Where), Variable->Where, T);
  return E.read(Op, T);
}

static void emitVectorMove(Emitter &E, DataType T, unsigned Count) {
  SmallVector<Operand, 4> Sources;
  if (positionOperation(E[1].Name).empty())
    Sources = E.elements(E[1], Count);
  else
    for (unsigned I : seq(Count))
      Sources.push_back({.Kind = Operand::Symbol,
                         .Name = E[1].Name,
                         .Selector = StringRef("xyzw").substr(I, 1)});
  SmallVector<Value *> Values;
  for (const Operand &Source : Sources)
    Values.push_back(readSource(E, Source, T));
  for (auto [Destination, V] : zip(E.elements(E[0], Count), Values))
    E.write(Destination, V);
}

/// The parts of a `{a, b}` that together fill a \p T, and their type.
static std::pair<SmallVector<Operand, 4>, DataType>
partsOf(Emitter &E, const Operand &Op, DataType T) {
  unsigned Count = Op.Elements.size();
  if ((Count != 2 && Count != 4) || T.Width < 8 * Count) {
    E.fail("cannot split its type into " + Twine(Count));
    Count = 1;
  }
  return {E.elements(Op, Count), {DataType::Bits, T.Width / Count}};
}

static void emitMove(Emitter &E) {
  IRBuilderBase &B = E.B;
  DataType T =
      E.expectType("b16 b32 b64 b128 u16 u32 u64 s16 s32 s64 f32 f64 pred");
  if (StringRef Vector = E.takeOneOf("v2 v4"); !Vector.empty())
    return emitVectorMove(E, T, Vector[1] - '0');

  auto IsSplit = [](const Operand &Op) {
    return Op.Kind == Operand::Vector && Op.Elements.size() != 1;
  };
  Type *Whole = B.getIntNTy(T.Width);
  if (IsSplit(E[0])) {
    Value *V = B.CreateBitCast(E.read(1, T), Whole);
    auto [Parts, PartType] = partsOf(E, E[0], T);
    for (auto [I, Part] : enumerate(Parts))
      E.write(Part, E.extract(V, PartType, I, E.typeOf(PartType)));
  } else if (IsSplit(E[1])) {
    Value *V = Constant::getNullValue(Whole);
    auto [Parts, PartType] = partsOf(E, E[1], T);
    for (auto [I, Part] : enumerate(Parts))
      V = B.CreateOr(B.CreateShl(B.CreateZExt(E.read(Part, PartType), Whole),
                                 I * PartType.Width),
                     V);
    E.write(0, V);
  } else {
    E.write(0, readSource(E, E[1], T));
  }
}

static Space expectSpace(Emitter &E) {
  Space Where = E.takeSpace("global shared local const param");
  if (Where == Space::Generic)
    E.fail("needs a state space");
  return Where;
}

static void emitConvertAddress(Emitter &E) {
  Space From = expectSpace(E), To = Space::Generic;
  if (E.take("to"))
    std::swap(From, To);
  DataType T = E.expectType("u64");
  E.write(0, E.addressValue(E.pointer(E[1], From), To, T));
}

/// Constants and parameters have no window of their own: they count as global,
/// or as local if they have been copied.
static void emitIsSpace(Emitter &E) {
  Space Where = expectSpace(E);
  Value *Pointer = E.pointer(E[1], Space::Generic);
  if (Where == Space::Shared || Where == Space::Local)
    return E.write(
        0, E.call(Where == Space::Shared ? "is_shared" : "is_local", Pointer));
  if (Where != Space::Global)
    return E.fail(
        "is not supported: this state space has no addresses of its own");
  Value *IsShared = E.call("is_shared", Pointer);
  E.write(0,
          E.B.CreateNot(E.B.CreateOr(IsShared, E.call("is_local", Pointer))));
}

Handler ptx::findMoveInstruction(StringRef Opcode) {
  return StringSwitch<Handler>(Opcode)
      .Case("mov", emitMove)
      .Case("cvta", emitConvertAddress)
      .Case("isspacep", emitIsSpace)
      .Default(nullptr);
}
