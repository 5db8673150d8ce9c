//===- Operation.cpp - Applies modifiers and modes ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Instructions/Operation.h"
#include "Instructions/Numbers.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include <cfenv>

using namespace llvm;
using namespace heddle;
using namespace heddle::sim;

void Operation::finish() {
  for (Source &In : Sources)
    In.Modified = !In.Part.isWhole() || In.LowFromHigh || In.HighFromLow ||
                  In.HalfToSingle || In.Flush || In.ClearedBits ||
                  In.FlippedBits;
  Modified = Scale != 1 || Clamp || Flush || !Part.isWhole();
}

template <typename Callable> static void mapRow(Row &Values, Callable Map) {
  forRow([&](unsigned I) { Values.Lane[I] = Map(Values.Lane[I]); });
}

/// Replaces each float of type \p Ty in \p Rows.
template <typename Callable>
static void mapFloats(Row *Rows, Type Ty, Callable Map) {
  auto MapAll = [&]<typename T>(T) {
    forRow([&](unsigned I) {
      sim::detail::LaneStore<false>{Rows, nullptr, I}(
          T(Map(sim::detail::loadLane<T>(Rows, I))));
    });
  };
  if (Ty == Type::F16)
    MapAll(Half());
  else if (Ty == Type::F32)
    MapAll(float());
  else
    MapAll(double());
}

static void flushDenormals(Row *Rows, Type Ty) {
  mapFloats(Rows, Ty, [](auto X) { return flushDenormal(X); });
}

/// Extends the field's bits, which start at \p Shift, to 32.
static void extendField(Row &Values, const Field &Part, unsigned Shift) {
  unsigned Up = 32 - Part.Bits - Shift, Down = 32 - Part.Bits;
  if (Part.SignExtend)
    mapRow(Values, [=](uint32_t X) { return int32_t(X << Up) >> Down; });
  else
    mapRow(Values, [=](uint32_t X) { return X << Up >> Down; });
}

static void modifySource(const Source &In, Row *Rows) {
  if (!In.Part.isWhole())
    extendField(*Rows, In.Part, In.Part.Shift);
  if (In.LowFromHigh || In.HighFromLow)
    mapRow(*Rows, [&](uint32_t X) {
      return (In.LowFromHigh ? X >> 16 : X & 0xffff) |
             (In.HighFromLow ? X << 16 : X & 0xffff0000);
    });
  if (In.HalfToSingle)
    mapRow(*Rows, [](uint32_t X) { return toBits(float(fromBits<Half>(X))); });
  if (In.Flush)
    flushDenormals(Rows, In.Ty);
  if (uint32_t Keep = ~In.ClearedBits, Flip = In.FlippedBits; ~Keep | Flip)
    mapRow(Rows[is64Bit(In.Ty)], [=](uint32_t X) { return (X & Keep) ^ Flip; });
}

/// Returns the source's value in one half of the wave, in \p Buffer if no
/// register holds it as it is.
static const Row *fetch(const Wave &W, unsigned HalfIndex, const Source &In,
                        Row *Buffer) {
  if (In.Op.isVector()) {
    const Row *Rows = &W.V[HalfIndex][In.Op.Reg];
    if (!In.Modified)
      return Rows;
    Buffer[0] = Rows[0];
    if (is64Bit(In.Ty))
      Buffer[1] = Rows[1];
  } else if (uint64_t Value = W.read(In.Op); In.Ty == Type::Mask) {
    uint32_t Mask = Value >> 32 * HalfIndex;
    forRow([=](unsigned I) { Buffer->Lane[I] = Mask >> I & 1; });
  } else {
    std::fill_n(Buffer[0].Lane, 32, Value);
    if (is64Bit(In.Ty))
      std::fill_n(Buffer[1].Lane, 32, Value >> 32);
  }
  if (In.Modified)
    modifySource(In, Buffer);
  return Buffer;
}

static void compute(const Wave &W, unsigned HalfIndex, const Operation &Op,
                    uint32_t Exec, Row *Result, Row &Flags) {
  Row Buffers[MaxSources][2];
  const Row *Sources[MaxSources];
  for (unsigned I = 0; I != Op.NumSources; ++I)
    Sources[I] = fetch(W, HalfIndex, Op.Sources[I], Buffers[I]);
  Op.Run(Result, &Flags, Sources, Exec);
}

static void modifyResult(const Operation &Op, Row *Rows) {
  if (Op.Scale != 1)
    mapFloats(Rows, Op.ResultType, [&](auto X) { return X * Op.Scale; });
  if (Op.Clamp)
    mapFloats(Rows, Op.ResultType,
              []<typename T>(T X) { return X > 0 ? std::min(X, T(1)) : T(0); });
  if (Op.Flush)
    flushDenormals(Rows, Op.ResultType);
  if (!Op.Part.isWhole()) {
    extendField(*Rows, Op.Part, 0);
    mapRow(*Rows, [Shift = Op.Part.Shift](uint32_t X) { return X << Shift; });
  }
}

static void commit(Wave &W, unsigned HalfIndex, const Operation &Op,
                   uint32_t Exec, Row *Result) {
  if (Op.ResultType == Type::Mask)
    return;
  if (Op.Modified)
    modifyResult(Op, Result);
  uint32_t Written =
      Op.Preserve ? ~0u >> (32 - Op.Part.Bits) << Op.Part.Shift : ~0u;
  Row *Registers = &W.V[HalfIndex][Op.Destination.Reg];
  for (unsigned Word = 0; Word <= is64Bit(Op.ResultType); ++Word)
    forRow([=](unsigned I) {
      uint32_t Taken = -(Exec >> I & 1) & Written;
      uint32_t &Old = Registers[Word].Lane[I];
      Old = (Old & ~Taken) | (Result[Word].Lane[I] & Taken);
    });
}

static uint32_t packFlags(const Row &Flags) {
  uint32_t Mask = 0;
  forRow([&](unsigned I) { Mask |= (Flags.Lane[I] & 1) << I; });
  return Mask;
}

static void executeInDefaultMode(Wave &W, ArrayRef<Operation> Operations,
                                 uint64_t Exec) {
  const Operation &First = Operations.front();
  bool HasFlags = !First.FlagDestination.isOff();
  // The mask is written last, since the second half may read its registers.
  uint64_t Mask = 0;
  for (unsigned HalfIndex = 0; HalfIndex != 2; ++HalfIndex) {
    uint32_t Enabled = Exec >> 32 * HalfIndex;
    if (!Enabled)
      continue;
    Row Results[2][2], Flags;
    if (Enabled == ~0u && Operations.size() == 1 && !First.Modified) {
      compute(W, HalfIndex, First, Enabled,
              &W.V[HalfIndex][First.Destination.Reg], Flags);
    } else {
      for (auto [Op, Result] : zip_first(Operations, Results))
        compute(W, HalfIndex, Op, Enabled, Result, Flags);
      for (auto [Op, Result] : zip_first(Operations, Results))
        commit(W, HalfIndex, Op, Enabled, Result);
    }
    if (HasFlags)
      Mask |= uint64_t(packFlags(Flags) & Enabled) << 32 * HalfIndex;
  }
  if (HasFlags)
    W.write(First.FlagDestination, Mask);
  if (First.FlagsToExec)
    W.write(Operand::scalar(EXEC, W.size() / 32), Mask);
}

/// MODE has a two-bit field for f32 and another for f16 and f64.
static unsigned modeField(const Wave &W, unsigned FirstBit, Type Ty) {
  return W.Mode >> (FirstBit + (Ty == Type::F32 ? 0 : 2)) & 3;
}

/// Turns what MODE says about denormals and indexing into modifiers.
static void applyMode(const Wave &W, Operation &Op) {
  constexpr unsigned DenormalField = 4, KeepInputs = 1, KeepOutputs = 2;
  for (Source &In : Op.Sources)
    In.Flush = isFloat(In.Ty) && !Op.ReadsDenormals &&
               !(modeField(W, DenormalField, In.Ty) & KeepInputs);
  Op.Flush = isFloat(Op.ResultType) &&
             !(modeField(W, DenormalField, Op.ResultType) & KeepOutputs);
  Op.finish();

  if (!(W.Mode & GPRIndexing))
    return;
  // M0 holds the index, and from bit 12 which operands it applies to.
  Operand *Indexable[] = {&Op.Sources[0].Op, &Op.Sources[1].Op,
                          &Op.Sources[2].Op, &Op.Destination};
  for (auto [Position, Indexed] : enumerate(Indexable))
    if (Indexed->isVector() && (W.S[M0] >> (12 + Position) & 1))
      Indexed->Reg = W.indexVGPR(Indexed->Reg, W.S[M0] & 0xff);
}

/// Calls \p Execute with operations that need no look at MODE.
template <typename Callable>
static void underMode(Wave &W, ArrayRef<Operation> Operations,
                      Callable Execute) {
  if ((W.Mode & (FloatModeMask | GPRIndexing)) == DefaultFloatMode)
    return Execute(Operations);

  static constexpr int Directions[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD,
                                       FE_TOWARDZERO};
  int Direction = FE_TONEAREST;
  SmallVector<Operation, 2> Adjusted(Operations);
  for (Operation &Op : Adjusted) {
    applyMode(W, Op);
    if (isFloat(Op.ResultType))
      Direction = Directions[modeField(W, 0, Op.ResultType)];
  }
  if (Direction == FE_TONEAREST)
    return Execute(Adjusted);
  std::fesetround(Direction);
  Execute(Adjusted);
  std::fesetround(FE_TONEAREST);
}

void sim::executeVector(Wave &W, ArrayRef<Operation> Operations,
                        uint64_t Exec) {
  underMode(W, Operations, [&](ArrayRef<Operation> Adjusted) {
    executeInDefaultMode(W, Adjusted, Exec);
  });
}

void sim::executeScalar(Wave &W, const Operation &Op) {
  underMode(W, Op, [&](ArrayRef<Operation> Adjusted) {
    Row Result[2] = {}, Flags;
    compute(W, 0, Adjusted.front(), 1, Result, Flags);
    if (Op.ResultType == Type::Mask) {
      W.S[SCC] = Flags.Lane[0];
      return;
    }
    modifyResult(Adjusted.front(), Result);
    W.write(Op.Destination, Result->Lane[0]);
  });
}
