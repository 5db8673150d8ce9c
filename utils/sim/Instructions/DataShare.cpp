//===- DataShare.cpp - LDS, and the swizzles that use it ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Instructions/Families.h"
#include "Instructions/Transfer.h"

using namespace llvm;
using namespace heddle;
using namespace heddle::sim;

static void locate(Wave &W, const Operand &Address, uint32_t Offset,
                   unsigned Bytes, Access Kind, LaneBytes &Places) {
  char *Start = W.Group->LDS.data();
  uint32_t Highest = 0;
  W.visit(W.exec(), Address.Reg, [&](size_t Lane, uint32_t Base) {
    Places[Lane] = Start + (Base + Offset);
    Highest = std::max(Highest, Base + Offset);
  });
  // If this one is allowed, all are.
  if (W.exec())
    W.shared(Highest, Bytes, Kind);
}

/// \p Stride is zero for one address, else the unit of two offsets in elements.
static InstructionPtr decodeTransfer(Syntax &S, Access Kind, DataFormat Format,
                                     unsigned Stride) {
  unsigned Count = Stride ? 2 : 1, Registers[2];
  uint32_t Offsets[2];
  Operand Result = Kind == Access::Read ? S.vector() : Operand();
  Operand Address = S.vector();
  for (unsigned I = 0; I != Count; ++I) {
    Registers[I] = Kind == Access::Read ? Result.Reg + I * Format.Bytes / 4
                                        : S.vector().Reg;
    Offsets[I] =
        Stride ? S.number(I ? "offset1" : "offset0") * Stride * Format.Bytes
               : S.number("offset");
  }
  return makeInstruction([=](Wave &W) {
    // The first load may overwrite the address.
    LaneBytes Places[2];
    for (unsigned I = 0; I != Count; ++I)
      locate(W, Address, Offsets[I], Format.Bytes, Kind, Places[I]);
    for (unsigned I = 0; I != Count; ++I) {
      if (Kind == Access::Read)
        Format.load(W, W.exec(), Places[I], Registers[I]);
      else
        Format.store(W, W.exec(), Places[I], Registers[I]);
    }
  });
}

static InstructionPtr decodeAtomic(Syntax &S, StringRef Name) {
  auto [Action, Ty] = Name.rsplit('_');
  bool Returns = Action.consume_back("_rtn");
  // The older compare-and-swap takes the expected value first.
  bool Reversed = Action == "cmpst";
  if (Action.starts_with("cmpst"))
    Action = "cmpswap";
  else if (Action == "wrxchg" || Action == "storexchg")
    Action = "swap";
  std::optional<Atomic> Update = Atomic::parse((Action + "_" + Ty).str());
  if (!Update)
    return nullptr;

  Operand Result = Returns ? S.vector() : Operand();
  Operand Address = S.vector(), Data = S.vector();
  Operand Second = Update->HasSecond ? S.vector() : Data;
  if (Reversed)
    std::swap(Data, Second);
  return makeInstruction([=, Offset = S.number("offset")](Wave &W) {
    LaneBytes Places;
    locate(W, Address, Offset, Update->Bytes, Access::Write, Places);
    Update->apply(W, W.exec(), Places, Result, Data.Reg, Second.Reg);
  });
}

/// Adds or subtracts the number of enabled lanes, at the address in M0.
static InstructionPtr decodeCounter(Syntax &S, int Sign) {
  Operand Result = S.vector();
  return makeInstruction([=, Offset = S.number("offset")](Wave &W) {
    char *Place = W.shared((W.S[M0] & 0xffff) + Offset, 4, Access::Write);
    uint32_t Old;
    std::memcpy(&Old, Place, sizeof(Old));
    uint32_t New = Old + Sign * std::popcount(W.exec());
    std::memcpy(Place, &New, sizeof(New));
    forLanes(W.exec(), [&](unsigned Lane) { W.lane(Result.Reg, Lane) = Old; });
    W.Kernel->Progressed = true;
  });
}

/// The lane that \p Lane reads, within its group of 32.
static unsigned swizzle(unsigned Lane, uint16_t Pattern) {
  unsigned Mask = Pattern & 31, Middle = Pattern >> 5 & 31;
  if (Pattern >= 0xe000) { // For FFTs.
    unsigned Reversed = __builtin_bitreverse32(Lane) >> 27;
    return Reversed >> std::popcount(Mask) | (Lane & Mask);
  }
  if (Pattern >= 0xc000) { // Rotation.
    unsigned Moved = Pattern & 0x400 ? Lane - Middle : Lane + Middle;
    return ((Lane & Mask) | (Moved & ~Mask)) & 31;
  }
  if (Pattern >= 0x8000) // Within each four lanes.
    return (Lane & ~3) | (Pattern >> Lane % 4 * 2 & 3);
  return ((Lane & Mask) | Middle) ^ (Pattern >> 10);
}

static InstructionPtr decodeSwizzle(Syntax &S) {
  Operand Result = S.vector(), Data = S.vector();
  S.modifier("offset");
  return makeInstruction([=, Pattern = S.immediate16()](Wave &W) {
    W.gather(Result.Reg, Data.Reg, /*FetchInactive=*/false, [&](unsigned Lane) {
      return (Lane & 32) | swizzle(Lane % 32, Pattern);
    });
  });
}

static InstructionPtr decodePermute(Syntax &S, bool Forward) {
  Operand Result = S.vector(), Address = S.vector(), Data = S.vector();
  // In wave64, RDNA2 and RDNA3 permute each half apart.
  Family Generation = S.GPU.Generation;
  unsigned Span = Generation == Family::RDNA2 || Generation == Family::RDNA3
                      ? 32
                      : S.WaveSize;
  auto Partner = [=, Offset = S.number("offset")](Wave &W, unsigned Lane) {
    return Lane / Span * Span + (W.lane(Address.Reg, Lane) + Offset) / 4 % Span;
  };
  if (!Forward)
    return makeInstruction(
        [=, FetchInactive = S.Name.contains("_fi_")](Wave &W) {
          W.gather(Result.Reg, Data.Reg, FetchInactive,
                   [&](unsigned Lane) { return Partner(W, Lane); });
        });
  return makeInstruction([=](Wave &W) {
    uint32_t Received[64] = {};
    forLanes(W.exec(), [&](unsigned Lane) {
      Received[Partner(W, Lane)] = W.lane(Data.Reg, Lane);
    });
    forLanes(W.exec(),
             [&](unsigned Lane) { W.lane(Result.Reg, Lane) = Received[Lane]; });
  });
}

InstructionPtr sim::decodeDataShare(Syntax &S) {
  StringRef Name = S.Name;
  if (!Name.consume_front("ds_"))
    return nullptr;
  if (Name == "swizzle_b32")
    return decodeSwizzle(S);
  if (Name == "permute_b32" || Name.starts_with("bpermute_"))
    return decodePermute(S, Name == "permute_b32");
  if (Name == "append" || Name == "consume")
    return decodeCounter(S, Name == "append" ? 1 : -1);

  StringRef Rest = Name;
  bool Loads = Rest.consume_front("read") || Rest.consume_front("load");
  if (Loads || Rest.consume_front("write") || Rest.consume_front("store")) {
    unsigned Stride = Rest.consume_front("2") || Rest.consume_front("_2addr");
    if (Rest.consume_front("st64") || Rest.consume_front("_stride64"))
      Stride = 64;
    if (Rest.consume_front("_"))
      if (std::optional<DataFormat> Format = DataFormat::parse(Rest))
        return decodeTransfer(S, Loads ? Access::Read : Access::Write, *Format,
                              Stride);
  }
  return decodeAtomic(S, Name);
}
