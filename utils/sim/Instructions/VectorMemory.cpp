//===- VectorMemory.cpp - Global, flat, scratch and buffer ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Instructions/Families.h"
#include "Instructions/Transfer.h"
#include "Machine/Stop.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace heddle;
using namespace heddle::sim;

namespace {
enum class Segment { Global, Flat, Scratch, Buffer };

class VectorMemoryAccess final : public Instruction {
public:
  VectorMemoryAccess(Syntax &S, Segment Space, Access Kind, DataFormat Format,
                     std::optional<Atomic> Update);
  void execute(Wave &W) const override;

private:
  class GlobalMemory;

  void locateGlobal(Wave &W, uint64_t Lanes, LaneBytes &Places) const;
  void locateFlat(Wave &W, uint64_t Lanes, LaneBytes &Places) const;
  void locateScratch(Wave &W, uint64_t Lanes, uint32_t Start,
                     LaneBytes &Places) const;
  void locateBuffer(Wave &W, uint64_t Lanes, LaneBytes &Places,
                    char *OutOfRange) const;
  void checkAtomic(const Wave &W, const Region &Memory) const;

  Segment Space;
  Access Kind;
  DataFormat Format;
  std::optional<Atomic> Update;
  bool SystemScope;
  Operand Result, Data, VectorAddress, ScalarAddress, Descriptor;
  int64_t Offset;
};

/// Checks an address only when it leaves the region of the one before.
class VectorMemoryAccess::GlobalMemory {
public:
  GlobalMemory(Wave &W, const VectorMemoryAccess &Op) : W(W), Op(Op) {}

  char *find(uint64_t Address) {
    if (Address - First >= NumStarts) [[unlikely]]
      enter(Address);
    return Bytes + (Address - First);
  }

private:
  [[gnu::always_inline]] void enter(uint64_t Address) {
    const Region &Found = W.regionFor(Address, Op.Format.Bytes, Op.Kind);
    if (Op.Update)
      Op.checkAtomic(W, Found);
    uint64_t Skipped = Op.Kind == Access::Write ? Found.ReadOnlyPrefix : 0;
    First = Found.Base + Skipped;
    Bytes = Found.Bytes + Skipped;
    NumStarts =
        std::max<int64_t>(Found.Size - Skipped - Op.Format.Bytes + 1, 0);
  }

  Wave &W;
  const VectorMemoryAccess &Op;
  uint64_t First = 0, NumStarts = 0;
  char *Bytes = nullptr;
};
} // namespace

VectorMemoryAccess::VectorMemoryAccess(Syntax &S, Segment Space, Access Kind,
                                       DataFormat Format,
                                       std::optional<Atomic> Update)
    : Space(Space), Kind(Kind), Format(Format), Update(Update) {
  if (Space == Segment::Buffer) {
    // One operand is both the data and the result.
    Data = S.vector();
    if (Kind == Access::Read ||
        (Update && (S.flag("glc") || S.flag("sc0") ||
                    S.modifier("th").value_or("").contains("RETURN"))))
      Result = Data;
    VectorAddress = S.source();
    S.flag("offen");
    Descriptor = S.scalarSource();
    ScalarAddress = S.scalarSource();
  } else {
    bool HasData = Kind == Access::Write, HasScalar = Space != Segment::Flat;
    if (S.operandsLeft() > 1u + HasData + HasScalar)
      Result = S.vector();
    VectorAddress = S.source();
    if (HasData)
      Data = S.vector();
    if (HasScalar)
      ScalarAddress = S.scalarSource();
  }
  if (Kind == Access::Read && Result.isOff())
    S.reject("loads into LDS are not simulated");
  Offset = S.number("offset");
  SystemScope = parseCachePolicy(S);
}

/// Follows "amdgpu.no.fine.grained.memory" in LLVM's AMDGPU guide, for a GPU on
/// PCIe.
void VectorMemoryAccess::checkAtomic(const Wave &W,
                                     const Region &Memory) const {
  if (!Memory.FineGrained || Update->CrossesPCIe)
    return;
  const Target &GPU = *W.Kernel->GPU;
  bool IsRemote = Memory.Owner != &GPU;
  if (GPU.hasFineGrainedAtomics() ? IsRemote && SystemScope
                                  : IsRemote || Update->IsFloat)
    W.fault(Twine("the GPU would drop this atomic, because the memory is "
                  "fine-grained") +
            (IsRemote ? " and across PCIe" : ""));
}

/// For kernels that set FLAT_SCRATCH themselves.
static void checkScratchBase(const Wave &W) {
  if (W.scalarPair(FlatScratch) != ScratchBase + ScratchWaveOffset)
    W.fault("FLAT_SCRATCH does not point to the wave's scratch");
}

void VectorMemoryAccess::locateGlobal(Wave &W, uint64_t Lanes,
                                      LaneBytes &Places) const {
  GlobalMemory Memory(W, *this);
  uint64_t Start = W.read(ScalarAddress) + Offset;
  std::array<uint64_t, 64> Addresses;
  W.visit(Lanes, VectorAddress.Reg,
          [&](size_t Lane, uint32_t Low) { Addresses[Lane] = Start + Low; });
  if (ScalarAddress.isOff())
    W.visit(Lanes, VectorAddress.Reg + 1,
            [&](size_t Lane, uint64_t High) { Addresses[Lane] += High << 32; });
  forLanes(Lanes,
           [&](unsigned Lane) { Places[Lane] = Memory.find(Addresses[Lane]); });
}

void VectorMemoryAccess::locateFlat(Wave &W, uint64_t Lanes,
                                    LaneBytes &Places) const {
  GlobalMemory Memory(W, *this);
  forLanes(Lanes, [&](unsigned Lane) {
    // The offset plays no part in the choice of aperture.
    uint64_t Base = W.lanePair(VectorAddress.Reg, Lane),
             Address = Base + Offset;
    if (Base >> 32 == SharedAperture >> 32) {
      Places[Lane] = W.shared(Address, Format.Bytes, Kind);
    } else if (Base >> 32 == PrivateAperture >> 32) {
      checkScratchBase(W);
      if (Update && Update->Bytes == 8)
        W.fault("the GPU would drop this 64-bit atomic on scratch");
      Places[Lane] = W.scratch(Lane, Address, Format.Bytes, Kind);
    } else {
      Places[Lane] = Memory.find(Address);
    }
  });
}

void VectorMemoryAccess::locateScratch(Wave &W, uint64_t Lanes, uint32_t Start,
                                       LaneBytes &Places) const {
  forLanes(Lanes, [&](unsigned Lane) {
    Places[Lane] = W.scratch(Lane, Start + Offset + W.read(VectorAddress, Lane),
                             Format.Bytes, Kind);
  });
}

void VectorMemoryAccess::locateBuffer(Wave &W, uint64_t Lanes,
                                      LaneBytes &Places,
                                      char *OutOfRange) const {
  uint64_t Head = W.scalarPair(Descriptor.Reg);
  uint64_t Start = (Head << 16 >> 16) + uint32_t(W.read(ScalarAddress));
  bool Swizzled = Head >> 63;
  if (Swizzled) {
    // The lanes' words are interleaved, so a lane's byte is a wave's worth.
    uint64_t Distance = Start - (ScratchBase + ScratchWaveOffset);
    if (Distance > UINT32_MAX || Distance % (4 * W.size()))
      W.fault("a swizzled buffer at " + hex(Start) +
              " is not the wave's scratch");
    return locateScratch(W, Lanes, Distance / W.size(), Places);
  }
  if (Head >> 48)
    W.fault("buffers with a stride are not simulated");

  GlobalMemory Memory(W, *this);
  uint32_t Size = W.S[Descriptor.Reg + 2];
  forLanes(Lanes, [&](unsigned Lane) {
    uint64_t Position = uint32_t(W.read(VectorAddress, Lane) + Offset);
    if (Position < Size && Position + Format.Bytes > Size)
      W.fault("accesses that straddle a buffer's end are not simulated");
    Places[Lane] = Position < Size ? Memory.find(Start + Position) : OutOfRange;
  });
}

void VectorMemoryAccess::execute(Wave &W) const {
  uint64_t Lanes = W.exec();
  if (!Lanes)
    return;
  LaneBytes Places;
  // Past a buffer's end, loads give zero and stores are lost.
  alignas(8) char OutOfRange[16] = {};
  switch (Space) {
  case Segment::Global:
    locateGlobal(W, Lanes, Places);
    break;
  case Segment::Flat:
    locateFlat(W, Lanes, Places);
    break;
  case Segment::Scratch:
    checkScratchBase(W);
    locateScratch(W, Lanes, W.read(ScalarAddress), Places);
    break;
  case Segment::Buffer:
    locateBuffer(W, Lanes, Places, OutOfRange);
    break;
  }

  if (Update)
    Update->apply(W, Lanes, Places, Result, Data.Reg,
                  Data.Reg + Update->HasSecond * Update->Bytes / 4);
  else if (Kind == Access::Read)
    Format.load(W, Lanes, Places, Result.Reg);
  else
    Format.store(W, Lanes, Places, Data.Reg);
}

InstructionPtr sim::decodeVectorMemory(Syntax &S) {
  auto [SpaceName, Rest] = S.Name.split('_');
  auto [Action, What] = Rest.split('_');
  auto Space = StringSwitch<std::optional<Segment>>(SpaceName)
                   .Case("global", Segment::Global)
                   .Case("flat", Segment::Flat)
                   .Case("scratch", Segment::Scratch)
                   .Case("buffer", Segment::Buffer)
                   .Default(std::nullopt);

  std::optional<DataFormat> Format;
  std::optional<Atomic> Update;
  if (What == "add_f32" && S.GPU.Generation == Family::CDNA2)
    What = "add_f32.flushing";
  if (Action == "load" || Action == "store")
    Format = DataFormat::parse(What);
  else if (Action == "atomic" && (Update = Atomic::parse(What)))
    Format = DataFormat{Update->Bytes};
  if (!Space || !Format)
    return nullptr;
  return std::make_unique<VectorMemoryAccess>(
      S, *Space, Action == "load" ? Access::Read : Access::Write, *Format,
      Update);
}
