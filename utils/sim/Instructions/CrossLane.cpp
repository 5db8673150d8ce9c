//===- CrossLane.cpp - Moves between lanes and registers ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Instructions/Families.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace heddle;
using namespace heddle::sim;

static InstructionPtr decodeReadLane(Syntax &S, bool First) {
  Operand To = S.scalarDestination(), From = S.vector();
  if (First)
    return makeInstruction([=](Wave &W) {
      W.write(To, W.lane(From.Reg, std::countr_zero(W.exec()) % 64));
    });
  return makeInstruction([=, Lane = S.scalarSource()](Wave &W) {
    W.write(To, W.lane(From.Reg, W.read(Lane) % W.size()));
  });
}

static InstructionPtr decodeWriteLane(Syntax &S) {
  Operand To = S.vector(), From = S.scalarSource(), Lane = S.scalarSource();
  return makeInstruction(
      [=](Wave &W) { W.lane(To.Reg, W.read(Lane) % W.size()) = W.read(From); });
}

/// Counts the bits of one half of a mask that stand for earlier lanes.
static InstructionPtr decodeMaskedCount(Syntax &S, unsigned Shift) {
  Operand To = S.vector(), Mask = S.source(), Addend = S.source();
  return makeInstruction([=](Wave &W) {
    forLanes(W.exec(), [&](unsigned Lane) {
      uint64_t Earlier = maskTrailingOnes<uint64_t>(Lane) >> Shift;
      W.lane(To.Reg, Lane) =
          std::popcount(W.read(Mask, Lane) & Earlier) + W.read(Addend, Lane);
    });
  });
}

/// Each lane picks one of its own row of 16, or of the neighbouring row.
static InstructionPtr decodePermuteRows(Syntax &S, unsigned RowFlip) {
  Operand To = S.vector(), From = S.vector(), Low = S.source();
  bool PerLane = S.Name.contains("_var_");
  Operand High = PerLane ? Operand() : S.scalarSource();
  unsigned Options = S.bits("op_sel");
  bool FetchInactive = Options & 1, ZeroIfInvalid = Options & 2;
  return makeInstruction([=](Wave &W) {
    uint64_t Exec = W.exec();
    uint32_t Values[64];
    forLanes(Exec, [&](unsigned Lane) {
      uint32_t Pick = PerLane ? W.read(Low, Lane)
                              : W.read(Lane & 8 ? High : Low) >> Lane % 8 * 4;
      unsigned Other = ((Lane & ~15) ^ RowFlip) | (Pick & 15);
      if (FetchInactive || (Exec >> Other & 1))
        Values[Lane] = W.lane(From.Reg, Other);
      else
        Values[Lane] = ZeroIfInvalid ? 0 : W.lane(To.Reg, Lane);
    });
    forLanes(Exec, [&](unsigned Lane) { W.lane(To.Reg, Lane) = Values[Lane]; });
  });
}

static InstructionPtr decodeSwapHalves(Syntax &S) {
  Operand To = S.vector(), From = S.vector();
  return makeInstruction([=](Wave &W) {
    if (W.size() == 64)
      W.gather(To.Reg, From.Reg, /*FetchInactive=*/true,
               [](unsigned Lane) { return Lane ^ 32; });
  });
}

static InstructionPtr decodeSwap(Syntax &S, unsigned Bytes) {
  Operand A = S.vector(), B = S.vector();
  return makeInstruction([=](Wave &W) {
    forLanes(W.exec(), [&](unsigned Lane) {
      auto Start = [&](const Operand &Op) {
        return reinterpret_cast<char *>(&W.lane(Op.Reg, Lane)) + 2 * Op.High;
      };
      std::swap_ranges(Start(A), Start(A) + Bytes, Start(B));
    });
  });
}

/// Moves to or from the register that is M0 places after the one named.
static InstructionPtr decodeRelativeMove(Syntax &S, StringRef Indexed) {
  bool IndexesSource = Indexed.contains('s'),
       IndexesResult = Indexed.contains('d');
  Operand To = S.vector(), From = S.source();
  return makeInstruction([=](Wave &W) {
    if (!W.exec())
      return;
    Operand Source = From;
    if (IndexesSource)
      Source.Reg = W.indexVGPR(From.Reg, W.S[M0]);
    unsigned Result = IndexesResult ? W.indexVGPR(To.Reg, W.S[M0]) : To.Reg;
    forLanes(W.exec(), [&](unsigned Lane) {
      W.lane(Result, Lane) = W.read(Source, Lane);
    });
  });
}

InstructionPtr sim::decodeCrossLane(Syntax &S) {
  StringRef Name = S.Name;
  if (Name == "v_readlane_b32" || Name == "v_readfirstlane_b32")
    return decodeReadLane(S, Name.contains("first"));
  if (Name == "v_writelane_b32")
    return decodeWriteLane(S);
  if (Name.starts_with("v_mbcnt_"))
    return decodeMaskedCount(S, Name.contains("_hi_") ? 32 : 0);
  if (Name.starts_with("v_permlane16_") || Name.starts_with("v_permlanex16_"))
    return decodePermuteRows(S, Name.contains('x') ? 16 : 0);
  if (Name == "v_permlane64_b32")
    return decodeSwapHalves(S);
  if (Name == "v_swap_b32" || Name == "v_swap_b16")
    return decodeSwap(S, Name == "v_swap_b32" ? 4 : 2);
  if (Name.consume_front("v_movrel") && Name.consume_back("_b32") &&
      !Name.contains('2'))
    return decodeRelativeMove(S, Name);
  return nullptr;
}
