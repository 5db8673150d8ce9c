//===- Wave.h - The state of a wavefront ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_UTILS_SIM_MACHINE_WAVE_H
#define HEDDLE_UTILS_SIM_MACHINE_WAVE_H

#include "Machine/Instruction.h"
#include "Machine/Memory.h"
#include "Machine/Operand.h"
#include "llvm/ADT/Twine.h"
#include <bit>
#include <cstring>
#include <set>

namespace heddle::sim {

/// A vector register's 32 lanes, or one half of its 64.
struct alignas(32) Row {
  uint32_t Lane[32];
};

/// Calls \p Body with each index of a Row, as host vector code if it can.
template <typename Callable>
[[gnu::always_inline]] inline void forRow(Callable Body) {
#pragma clang loop vectorize(assume_safety) interleave(disable)
  for (unsigned I = 0; I != 32; ++I) [[clang::always_inline]]
    Body(I);
}

/// Calls \p Body with the index of each set bit.
template <typename Callable>
[[gnu::always_inline]] inline void forLanes(uint64_t Mask, Callable Body) {
  for (; Mask; Mask &= Mask - 1)
    Body(unsigned(std::countr_zero(Mask)));
}

/// What the waves of one kernel launch have in common.
struct Launch {
  const Target *GPU;
  llvm::StringRef KernelName;
  unsigned WaveSize;
  unsigned VGPRs;
  unsigned AGPRs;
  uint32_t LDSBytes;
  uint32_t ScratchBytesPerLane;
  bool HasDynamicStack;
  RegionCache Regions;
  /// The code objects that the waves have run in.
  std::set<RegionRef> Images;
  std::array<uint64_t, NumInstructionClasses> Executed = {};
  uint64_t MultiplyAdds = 0;
  /// Set by whatever could let a spinning wave go on: a change to memory, a
  /// wave that ends, a look at the clock.
  bool Progressed = false;
  /// Set when a wave interrupts the host, having changed a signal.
  bool Interrupted = false;
};

struct Block {
  std::array<uint32_t, 3> Id;
  std::vector<char> LDS;
  unsigned LiveWaves = 0;
  unsigned WavesAtBarrier = 0;
  unsigned BarriersPassed = 0;

  /// Opens the barrier if no live wave has yet to reach it.
  void checkBarrier() {
    if (WavesAtBarrier && WavesAtBarrier >= LiveWaves) {
      WavesAtBarrier = 0;
      ++BarriersPassed;
    }
  }
};

/// Where a wave believes its scratch to be. Nothing is mapped there: scratch
/// instructions must come to this address, and then use the wave's own buffer.
inline constexpr uint64_t ScratchBase = uint64_t(0x5c) << 32;
inline constexpr uint32_t ScratchWaveOffset = 0x40000;

/// Fields of the MODE register.
enum ModeBits : uint32_t {
  FloatModeMask = 0xff,
  /// Round to nearest, and keep denormals.
  DefaultFloatMode = 0xf0,
  GPRIndexing = 1 << 27,
};

enum class Access : bool { Read, Write };

/// LLVM widens a load up to its alignment, so a read that starts in an
/// allocation may end past it, within the same 16 bytes.
inline constexpr unsigned WidenedLoadBytes = 16;

class Wave {
public:
  enum StateType : uint8_t { Running, Yielded, AtBarrier, Ended };

  /// Runs up to \p Budget instructions.
  void run(unsigned Budget);

  /// Says which wave this is and what it is executing.
  std::string describe() const;
  /// Stops the program, blaming the current instruction.
  [[noreturn]] void fault(const llvm::Twine &Reason) const;

  unsigned size() const { return Size; }

  uint64_t scalarPair(unsigned Reg) const {
    uint64_t Value;
    std::memcpy(&Value, &S[Reg], sizeof(Value));
    return Value;
  }
  /// Reads a scalar register, a pair of them or a constant.
  uint64_t read(const Operand &Op) const {
    if (Op.Kind != Operand::Scalar)
      return Op.Value;
    return Op.Count == 1 ? S[Op.Reg] : scalarPair(Op.Reg);
  }
  void write(const Operand &Op, uint64_t Value) {
    if (Op.Count == 1)
      S[Op.Reg] = Value;
    else
      std::memcpy(&S[Op.Reg], &Value, sizeof(Value));
  }

  uint64_t mask(unsigned Reg) const {
    return Size == 32 ? S[Reg] : scalarPair(Reg);
  }
  uint64_t exec() const { return mask(EXEC); }

  uint32_t &lane(unsigned Reg, unsigned Lane) {
    return V[Lane / 32][Reg].Lane[Lane % 32];
  }
  uint64_t lanePair(unsigned Reg, unsigned Lane) {
    return lane(Reg, Lane) | uint64_t(lane(Reg + 1, Lane)) << 32;
  }
  /// Calls \p Body with each lane of \p Mask and that lane of the register. The
  /// calls must not depend on each other.
  template <typename Callable>
  [[gnu::always_inline]] void visit(uint64_t Mask, unsigned Reg,
                                    Callable Body) {
    for (unsigned First = 0; First != 64; First += 32) {
      uint32_t Enabled = Mask >> First, *Values = V[First / 32][Reg].Lane;
      auto Visit = [&](size_t I) { Body(First + I, Values[I]); };
      if (Enabled == ~0u)
        forRow(Visit);
      else
        forLanes(Enabled, Visit);
    }
  }
  /// Reads the first 32 bits of any operand, as \p Lane sees them.
  uint32_t read(const Operand &Op, unsigned Lane) {
    return Op.isVector() ? lane(Op.Reg, Lane) : read(Op);
  }
  /// Gives each enabled lane the value of the lane that \p Choose returns for
  /// it; that of a disabled lane is zero unless \p FetchInactive.
  template <typename Callable>
  void gather(unsigned To, unsigned From, bool FetchInactive, Callable Choose) {
    uint64_t Readable = FetchInactive ? UINT64_MAX : exec();
    uint32_t Values[64];
    forLanes(exec(), [&](unsigned Lane) {
      unsigned Other = Choose(Lane);
      Values[Lane] = Readable >> Other & 1 ? lane(From, Other) : 0;
    });
    forLanes(exec(), [&](unsigned Lane) { lane(To, Lane) = Values[Lane]; });
  }
  /// Returns the register \p Offset after \p Reg, if the kernel has it.
  unsigned indexVGPR(unsigned Reg, uint32_t Offset) const;

  // These find the bytes of an access, or stop if it is not allowed.
  const Region &regionFor(uint64_t Address, unsigned Bytes, Access Kind);
  char *global(uint64_t Address, unsigned Bytes, Access Kind) {
    const Region &Found = regionFor(Address, Bytes, Kind);
    return Found.Bytes + (Address - Found.Base);
  }
  char *shared(uint32_t Address, unsigned Bytes, Access Kind) {
    if (uint64_t(Address) + Bytes > Kernel->LDSBytes) [[unlikely]]
      return sharedAtEdge(Address, Bytes, Kind);
    return &Group->LDS[Address];
  }
  char *scratch(unsigned Lane, uint32_t Address, unsigned Bytes, Access Kind) {
    size_t PerLane = Kernel->ScratchBytesPerLane;
    if (uint64_t(Address) + Bytes > PerLane) [[unlikely]]
      scratchFault(Address, Bytes, Kind);
    return &Scratch[Lane * PerLane + Address];
  }

  uint64_t PC;
  /// The address of the instruction that is executing.
  uint64_t CurrentPC;
  uint32_t Mode;
  uint8_t Size;
  StateType State;
  /// The value of Block::BarriersPassed that ends the wave's wait.
  unsigned AwaitedBarrier;
  /// Whether the wave is between RDNA4's two halves of a barrier.
  bool HasSignaled;
  /// The position in the block.
  unsigned Index;
  Launch *Kernel;
  Block *Group;
  CodeObject *Code;
  /// Each lane's scratch in turn.
  std::unique_ptr<char[]> Scratch;
  size_t ScratchCapacity = 0;
  uint32_t S[NumScalarRegisters];
  Row V[2][NumVectorRegisters];

private:
  char *sharedAtEdge(uint32_t Address, unsigned Bytes, Access Kind);
  [[noreturn]] void scratchFault(uint32_t Address, unsigned Bytes,
                                 Access Kind) const;
};

} // namespace heddle::sim

#endif // HEDDLE_UTILS_SIM_MACHINE_WAVE_H
