//===- Transfer.cpp - Loads and stores ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Instructions/Transfer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace heddle;
using namespace heddle::sim;

std::optional<DataFormat> DataFormat::parse(StringRef Text) {
  DataFormat Format;
  for (StringRef Word : split(Text, '_')) {
    if (Word == "d16" || Word == "hi") {
      (Word == "hi" ? Format.High : Format.Half) = true;
      continue;
    }
    Format.Signed = is_contained({"sbyte", "sshort", "i8", "i16"}, Word);
    Format.Bytes = StringSwitch<unsigned>(Word)
                       .EndsWith("byte", 1)
                       .EndsWith("short", 2)
                       .Case("dword", 4)
                       .Default(0);
    unsigned Count;
    if (Word.consume_front("dwordx") && to_integer(Word, Count))
      Format.Bytes = 4 * Count;
    else if (to_integer(Word.substr(1), Count))
      Format.Bytes = Count / 8;
    if (!Format.Bytes)
      return std::nullopt;
  }
  return Format;
}

uint32_t DataFormat::loadNarrow(const char *From) const {
  if (Bytes == 1)
    return Signed ? int8_t(*From) : uint8_t(*From);
  uint16_t Value;
  std::memcpy(&Value, From, sizeof(Value));
  return Signed ? int16_t(Value) : Value;
}

void DataFormat::load(Wave &W, uint64_t Lanes, const LaneBytes &From,
                      unsigned Reg) const {
  for (unsigned Word = 0, Words = Bytes / 4; Word != Words; ++Word)
    W.visit(Lanes, Reg + Word, [&](size_t Lane, uint32_t &Value) {
      uint32_t Loaded;
      std::memcpy(&Loaded, From[Lane] + 4 * size_t(Word), sizeof(Loaded));
      Value = Loaded;
    });
  if (Bytes >= 4)
    return;

  unsigned Shift = High ? 16 : 0;
  uint32_t Loaded = Half ? 0xffff << Shift : ~0u;
  // With ECC, registers are written whole.
  uint32_t Kept = W.Kernel->GPU->SramEcc ? 0 : ~Loaded;
  forLanes(Lanes, [&](unsigned Lane) {
    uint32_t &Value = W.lane(Reg, Lane);
    Value = (Value & Kept) | (loadNarrow(From[Lane]) << Shift & Loaded);
  });
}

template <unsigned Bytes>
static void storePart(Wave &W, uint64_t Lanes, const LaneBytes &To,
                      unsigned Offset, unsigned Reg, unsigned Shift) {
  bool Changed = false;
  forLanes(Lanes, [&](unsigned Lane) {
    uint32_t Value = W.lane(Reg, Lane) >> Shift;
    Changed |= std::memcmp(To[Lane] + Offset, &Value, Bytes) != 0;
    std::memcpy(To[Lane] + Offset, &Value, Bytes);
  });
  W.Kernel->Progressed |= Changed;
}

void DataFormat::store(Wave &W, uint64_t Lanes, const LaneBytes &To,
                       unsigned Reg) const {
  unsigned Shift = High ? 16 : 0;
  if (Bytes == 1)
    return storePart<1>(W, Lanes, To, 0, Reg, Shift);
  if (Bytes == 2)
    return storePart<2>(W, Lanes, To, 0, Reg, Shift);
  for (unsigned Word = 0; Word != Bytes / 4; ++Word)
    storePart<4>(W, Lanes, To, 4 * Word, Reg + Word, 0);
}

bool sim::parseCachePolicy(Syntax &S) {
  for (StringRef Key : {"glc", "slc", "dlc", "scc", "sc0", "nt", "nv", "th"})
    S.modifier(Key);
  return S.flag("sc1") || S.modifier("scope") == "SCOPE_SYS";
}
