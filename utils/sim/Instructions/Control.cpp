//===- Control.cpp - Barriers, modes, messages and hints ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Instructions/Families.h"
#include "Machine/Clock.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace heddle;
using namespace heddle::sim;

/// Whether the instruction is only about timing or caches. Every access is
/// complete, and seen by all, before the next instruction begins.
static bool isHint(StringRef Name) {
  static constexpr StringLiteral Prefixes[] = {"s_nop",
                                               "v_nop",
                                               "ds_nop",
                                               "s_wait",
                                               "s_clause",
                                               "s_delay_alu",
                                               "s_setprio",
                                               "s_wakeup",
                                               "s_version",
                                               "s_prefetch_",
                                               "s_inst_prefetch",
                                               "s_set_inst_prefetch",
                                               "s_buffer_prefetch",
                                               "s_dcache_",
                                               "s_icache_inv",
                                               "s_gl1_inv",
                                               "s_incperflevel",
                                               "s_decperflevel",
                                               "s_ttracedata",
                                               "v_pipeflush",
                                               "buffer_wb",
                                               "buffer_inv",
                                               "buffer_gl",
                                               "global_wb",
                                               "global_inv"};
  return any_of(Prefixes,
                [&](StringRef Prefix) { return Name.starts_with(Prefix); });
}

static void endWave(Wave &W) {
  W.State = Wave::Ended;
  --W.Group->LiveWaves;
  W.Group->checkBarrier();
  W.Kernel->Progressed = true;
}

static void signalBarrier(Wave &W) {
  W.AwaitedBarrier = W.Group->BarriersPassed + 1;
  ++W.Group->WavesAtBarrier;
  W.Group->checkBarrier();
}

static void waitAtBarrier(Wave &W) {
  // Even the last wave to arrive yields, so that another may go on first.
  W.State = Wave::AtBarrier;
}

static InstructionPtr decodeBarrier(Syntax &S) {
  if (S.Name == "s_barrier")
    return makeInstruction([](Wave &W) {
      signalBarrier(W);
      waitAtBarrier(W);
    });
  if (S.Name != "s_barrier_signal" && S.Name != "s_barrier_wait" &&
      S.Name != "s_barrier_signal_isfirst")
    return nullptr;
  if (int16_t(S.scalarSource().Value) != -1)
    S.reject("only the block's own barrier, -1, exists");
  if (S.Name == "s_barrier_wait")
    return makeInstruction([](Wave &W) {
      if (!std::exchange(W.HasSignaled, false))
        W.fault("deadlock: the wave waits at a barrier that it has not "
                "signalled");
      waitAtBarrier(W);
    });
  return makeInstruction([TellsFirst = S.Name.ends_with("isfirst")](Wave &W) {
    if (std::exchange(W.HasSignaled, true))
      W.fault("the wave signals the barrier twice without waiting");
    if (TellsFirst)
      W.S[SCC] = W.Group->WavesAtBarrier == 0;
    signalBarrier(W);
  });
}

/// Reading a clock counts as progress, since a loop may be waiting on it.
static uint64_t readClock(Wave &W, uint64_t Hertz) {
  W.Kernel->Progressed = true;
  return nanoseconds() / (NanosecondsPerSecond / Hertz);
}

namespace {
enum class HardwareRegister {
  Unknown,
  Mode,
  ScratchLow,
  ScratchHigh,
  /// Which compute unit the wave is on, and the like.
  Placement,
  Cycles20,
  CyclesLow,
  CyclesHigh,
};

/// The operand of s_getreg and s_setreg.
struct RegisterField {
  explicit RegisterField(Syntax &S)
      : Shift(S.immediate16() >> 6 & 31),
        Mask(maskTrailingOnes<uint32_t>((S.immediate16() >> 11) + 1) << Shift) {
    using enum HardwareRegister;
    StringRef Name = S.text().split("HW_REG_").second;
    Name.consume_front("WAVE_");
    Register = StringSwitch<HardwareRegister>(
                   Name.take_until([](char C) { return C == ',' || C == ')'; }))
                   .Case("MODE", Mode)
                   .Case("FLAT_SCR_LO", ScratchLow)
                   .Case("FLAT_SCR_HI", ScratchHigh)
                   .Cases({"HW_ID", "HW_ID1", "XCC_ID"}, Placement)
                   .Case("SHADER_CYCLES", Cycles20)
                   .Case("SHADER_CYCLES_LO", CyclesLow)
                   .Case("SHADER_CYCLES_HI", CyclesHigh)
                   .Default(Unknown);
    if (Register == Unknown)
      S.reject("unknown hardware register");
    // The ordinary place of the compute unit's, or processor's, number.
    PlacementShift = Name.starts_with("HW_ID1")  ? 10
                     : Name.starts_with("HW_ID") ? 8
                                                 : 32;
  }

  uint32_t *storage(Wave &W) const {
    switch (Register) {
    case HardwareRegister::Mode:
      return &W.Mode;
    case HardwareRegister::ScratchLow:
      return &W.S[FlatScratch];
    case HardwareRegister::ScratchHigh:
      return &W.S[FlatScratch + 1];
    default:
      return nullptr;
    }
  }

  uint32_t readWhole(Wave &W) const {
    if (uint32_t *Word = storage(W))
      return *Word;
    if (Register == HardwareRegister::Placement) {
      unsigned Units = Target::ComputeUnits / (W.Kernel->GPU->isRDNA() ? 2 : 1);
      return uint64_t(W.Group->Id[0] % Units) << PlacementShift;
    }
    uint64_t Cycles = readClock(W, ShaderClockHertz);
    if (Register == HardwareRegister::Cycles20)
      return Cycles & 0xfffff;
    return Register == HardwareRegister::CyclesLow ? Cycles : Cycles >> 32;
  }

  HardwareRegister Register;
  unsigned Shift;
  uint32_t Mask;
  unsigned PlacementShift;
};
} // namespace

static void setField(uint32_t &Word, uint32_t Mask, uint32_t Value) {
  Word = (Word & ~Mask) | (Value << std::countr_zero(Mask) & Mask);
}

static InstructionPtr decodeRegisterAccess(Syntax &S) {
  if (S.Name == "s_getreg_b32") {
    Operand To = S.scalarDestination();
    return makeInstruction([To, Field = RegisterField(S)](Wave &W) {
      W.write(To, (Field.readWhole(W) & Field.Mask) >> Field.Shift);
    });
  }
  if (S.Name.starts_with("s_setreg_")) {
    RegisterField Field(S);
    return makeInstruction([Field, From = S.scalarSource()](Wave &W) {
      uint32_t *Word = Field.storage(W);
      if (!Word)
        W.fault("the hardware register is read-only");
      setField(*Word, Field.Mask, W.read(From));
    });
  }
  if (S.Name == "s_round_mode" || S.Name == "s_denorm_mode") {
    uint32_t Mask = S.Name == "s_round_mode" ? 0x0f : 0xf0;
    return makeInstruction([Mask, From = S.scalarSource()](Wave &W) {
      setField(W.Mode, Mask, From.Value);
    });
  }
  return nullptr;
}

/// GFX9's way to index VGPRs: a mode that offsets the chosen operands.
static InstructionPtr decodeIndexing(Syntax &S, StringRef Action) {
  if (Action == "off")
    return makeInstruction([](Wave &W) { W.Mode &= ~GPRIndexing; });
  if (Action != "on")
    return nullptr;
  Operand Index = S.scalarSource();
  S.text();
  return makeInstruction([Index, Chosen = S.immediate16() >> 8](Wave &W) {
    setField(W.S[M0], 0xff, W.read(Index));
    setField(W.S[M0], 0xf000, Chosen);
    W.Mode |= GPRIndexing;
  });
}

static InstructionPtr makeClockRead(Operand To, uint64_t Hertz) {
  return makeInstruction([=](Wave &W) { W.write(To, readClock(W, Hertz)); });
}

static InstructionPtr decodeMessage(Syntax &S) {
  if (S.Name == "s_sendmsg") {
    StringRef Message = S.text();
    if (Message == "sendmsg(MSG_INTERRUPT)")
      return makeInstruction([](Wave &W) { W.Kernel->Interrupted = true; });
    if (Message != "sendmsg(MSG_DEALLOC_VGPRS)")
      S.reject("unknown message");
    return makeInstruction([](Wave &) {});
  }
  Operand To = S.scalarDestination();
  StringRef Message = S.text();
  if (Message != "sendmsg(MSG_RTN_GET_REALTIME)")
    S.reject("unknown message");
  return makeClockRead(To, WallClockHertz);
}

InstructionPtr sim::decodeControl(Syntax &S) {
  StringRef Name = S.Name;
  if (isHint(Name)) {
    S.ignoreRest();
    return makeInstruction([](Wave &) {});
  }
  if (Name == "s_endpgm")
    return makeInstruction(endWave);
  if (Name == "s_sleep" || Name == "s_sleep_var") {
    S.ignoreRest();
    return makeInstruction([](Wave &W) { W.State = Wave::Yielded; });
  }
  if (Name == "s_trap" || Name == "s_sethalt") {
    S.ignoreRest();
    return makeInstruction([](Wave &W) {
      W.fault("the kernel trapped, which makes HIP abort the process");
    });
  }
  if (Name == "s_memtime" || Name == "s_memrealtime")
    return makeClockRead(S.scalarDestination(), Name == "s_memtime"
                                                    ? ShaderClockHertz
                                                    : WallClockHertz);
  if (Name == "s_sendmsg" || Name.starts_with("s_sendmsg_rtn"))
    return decodeMessage(S);
  if (Name.starts_with("s_barrier"))
    return decodeBarrier(S);
  if (Name.consume_front("s_set_gpr_idx_"))
    return decodeIndexing(S, Name);
  return decodeRegisterAccess(S);
}
