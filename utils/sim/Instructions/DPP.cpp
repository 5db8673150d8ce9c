//===- DPP.cpp - Data-parallel primitives ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Lanes form rows of 16, and each row has four banks of four lanes.
//
//===----------------------------------------------------------------------===//

#include "Instructions/DPP.h"

using namespace llvm;
using namespace heddle::sim;

static constexpr int NoLane = LaneRouting::NoLane;

static int inRow(int Lane, int Position) {
  return Position < 0 || Position > 15 ? NoLane : (Lane & ~15) + Position;
}

using Control = int (*)(int Lane, int N);
static constexpr std::pair<StringLiteral, Control> Controls[] = {
    {"row_shl", [](int L, int N) { return inRow(L, L % 16 + N); }},
    {"row_shr", [](int L, int N) { return inRow(L, L % 16 - N); }},
    {"row_ror", [](int L, int N) { return inRow(L, (L - N) & 15); }},
    {"row_share", inRow},
    {"row_newbcast", inRow},
    {"row_xmask", [](int L, int N) { return L ^ N; }},
    {"row_mirror", [](int L, int) { return L ^ 15; }},
    {"row_half_mirror", [](int L, int) { return L ^ 7; }},
    {"row_bcast", [](int L, int N) { return (L & ~N) - 1; }},
    {"wave_shl", [](int L, int) { return L == 63 ? NoLane : L + 1; }},
    {"wave_shr", [](int L, int) { return L - 1; }},
    {"wave_rol", [](int L, int) { return (L + 1) & 63; }},
    {"wave_ror", [](int L, int) { return (L - 1) & 63; }},
};

static bool parseSourceLanes(Syntax &S, std::array<int8_t, 64> &SourceLane) {
  for (StringRef Key : {"quad_perm", "dpp8"}) {
    SmallVector<unsigned> Picks = S.list(Key);
    if (Picks.empty())
      continue;
    for (unsigned Lane = 0; Lane != 64; ++Lane)
      SourceLane[Lane] =
          Lane - Lane % Picks.size() + Picks[Lane % Picks.size()];
    return true;
  }
  for (auto [Key, Route] : Controls) {
    std::optional<StringRef> Text = S.modifier(Key);
    if (!Text)
      continue;
    int Amount = 0;
    Text->getAsInteger(10, Amount);
    for (unsigned Lane = 0; Lane != 64; ++Lane)
      SourceLane[Lane] = Route(Lane, Amount);
    return true;
  }
  return false;
}

std::optional<LaneRouting> LaneRouting::parse(Syntax &S) {
  LaneRouting Routing;
  if (!parseSourceLanes(S, Routing.SourceLane))
    return std::nullopt;
  // DPP8 has no masks, and always reads zero.
  int64_t Rows = S.number("row_mask", -1), Banks = S.number("bank_mask", -1);
  Routing.ZeroIfInvalid = S.flag("bound_ctrl") || Rows == -1;
  Routing.FetchInactive = S.flag("fi");
  for (unsigned Lane = 0; Lane != 64; ++Lane)
    Routing.Writable |= uint64_t(Rows >> Lane / 16 & Banks >> Lane / 4 % 4 & 1)
                        << Lane;
  return Routing;
}

uint64_t LaneRouting::apply(Wave &W, const Operand &From) const {
  uint64_t Exec = W.exec(), Enabled = Exec & Writable;
  forLanes(Enabled, [&](unsigned Lane) {
    int Other = SourceLane[Lane];
    bool Valid = Other != NoLane && (FetchInactive || (Exec >> Other & 1));
    if (!Valid && !ZeroIfInvalid)
      Enabled &= ~(uint64_t(1) << Lane);
    for (unsigned Word = 0; Word != From.Count; ++Word)
      W.lane(Permuted + Word, Lane) =
          Valid ? W.lane(From.Reg + Word, Other) : 0;
  });
  return Enabled;
}
