//===- Warp.cpp - Shuffles, votes, matches and reductions -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PTX/Families.h"

using namespace llvm;
using namespace heddle;
using namespace heddle::ptx;

/// The lanes that take part. Before sm_70 there was no operand for them.
static Value *readMembers(Emitter &E, unsigned Index) {
  return E.take("sync") ? E.read(Index, B32) : E.call("active_mask");
}

static void emitShuffle(Emitter &E) {
  IRBuilderBase &B = E.B;
  E.expectType("b32");
  StringRef Mode = E.expect("up down bfly idx");
  Value *Own = E.read(1, B32), *Distance = B.CreateAnd(E.read(2, B32), 31);
  Value *Control = E.read(3, B32), *Members = readMembers(E, 4);

  // The segment mask picks the bits that a lane shares with its source.
  Value *Lane = E.call("lane_id");
  Value *SegmentMask = B.CreateAnd(B.CreateLShr(Control, 8), 31);
  Value *WithinSegment = B.CreateXor(SegmentMask, 31);
  Value *Segment = B.CreateAnd(Lane, SegmentMask);
  Value *Bound = B.CreateOr(Segment, B.CreateAnd(Control, WithinSegment));
  Value *Source =
      Mode == "up"     ? B.CreateSub(Lane, Distance)
      : Mode == "down" ? B.CreateAdd(Lane, Distance)
      : Mode == "bfly"
          ? B.CreateXor(Lane, Distance)
          : B.CreateOr(Segment, B.CreateAnd(Distance, WithinSegment));
  Value *InRange = Mode == "up" ? B.CreateICmpSGE(Source, Bound)
                                : B.CreateICmpSLE(Source, Bound);

  // The operation that matches the mode tells a target the pattern of lanes.
  StringRef Suffix = StringSwitch<StringRef>(Mode)
                         .Case("up", "_up")
                         .Case("down", "_down")
                         .Case("bfly", "_xor")
                         .Default("");
  Value *Theirs =
      E.call("shuffle" + Suffix,
             {Members, Own, Mode == "idx" ? Source : Distance, B.getInt32(32)});
  auto [Destination, Flag] = E.pair(0);
  E.write(Destination, B.CreateSelect(InRange, Theirs, Own));
  E.write(Flag, InRange);
}

static void emitVote(Emitter &E) {
  StringRef Mode = E.expect("all any uni ballot");
  E.expectType(Mode == "ballot" ? "b32" : "pred");
  Value *Predicate = E.read(1, Pred), *Members = readMembers(E, 2);
  auto Vote = [&](const Twine &Name) {
    return E.call(Name, {Members, Predicate});
  };
  if (Mode != "uni")
    return E.write(0, Mode == "ballot" ? Vote(Mode) : Vote("vote_" + Mode));
  Value *All = Vote("vote_all");
  E.write(0, E.B.CreateICmpEQ(All, Vote("vote_any")));
}

static void emitMatch(Emitter &E) {
  StringRef Mode = E.expect("any all");
  E.expect("sync");
  DataType T = E.expectType("b32 b64");
  Value *V = E.read(1, T);
  Value *Lanes =
      E.call("match_" + Mode + "_i" + Twine(T.Width), {E.read(2, B32), V});
  if (Mode == "any")
    return E.write(0, Lanes);
  auto [Destination, Flag] = E.pair(0);
  E.write(Destination, Lanes);
  E.write(Flag, E.B.CreateIsNotNull(Lanes));
}

static void emitReduce(Emitter &E) {
  E.expect("sync");
  bool IsLogic = E.has("and or xor");
  StringRef Name = E.expect("add min max and or xor");
  DataType T = E.expectType(IsLogic ? "b32" : "u32 s32");
  StringRef Sign = IsLogic || Name == "add" ? "" : T.isSigned() ? "s" : "u";
  Value *V = E.read(1, T);
  E.write(0, E.call("reduce_" + Sign + Name, {E.read(2, B32), V}));
}

static void emitActiveMask(Emitter &E) {
  E.expectType("b32");
  E.write(0, E.call("active_mask"));
}

Handler ptx::findWarpInstruction(StringRef Opcode) {
  return StringSwitch<Handler>(Opcode)
      .Case("shfl", emitShuffle)
      .Case("vote", emitVote)
      .Case("match", emitMatch)
      .Case("redux", emitReduce)
      .Case("activemask", emitActiveMask)
      .Default(nullptr);
}
