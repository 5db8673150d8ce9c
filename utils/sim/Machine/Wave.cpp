//===- Wave.cpp - The interpreter's loop ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Machine/Wave.h"
#include "Instructions/Decode.h"
#include "Machine/CodeObject.h"
#include "Machine/Stop.h"

using namespace llvm;
using namespace heddle::sim;

/// Follows a jump out of the wave's code object.
static void enterCodeAtPC(Wave &W) {
  RegionRef Found = findRegion(W.PC);
  CodeObject *Code = Found ? Found->Code.get() : nullptr;
  if (!Code || Found->Owner != W.Kernel->GPU || W.PC % 4 ||
      (W.PC - Code->textBegin()) / 4 >= Code->instructions(W.size()).size())
    W.fault("execution goes on at " + hex(W.PC) + ", where there is no code");
  W.Kernel->Images.insert(Found);
  W.Code = Code;
}

static InstructionPtr decodeCurrent(const Wave &W) {
  Disassembly Found =
      disassemble(*W.Kernel->GPU, W.size(), W.Code->textFrom(W.CurrentPC));
  std::string Problem;
  InstructionPtr Decoded = decode(*W.Kernel->GPU, W.size(), Found, Problem);
  if (!Decoded)
    W.fault(Problem);
  return Decoded;
}

void Wave::run(unsigned Budget) {
  MutableArrayRef<InstructionPtr> Slots = Code->instructions(Size);
  uint64_t Begin = Code->textBegin();
  Launch &K = *Kernel;
  for (; Budget && State == Running; --Budget) {
    // Rotating sends a misaligned PC out of range too.
    uint64_t Word = std::rotr(PC - Begin, 2);
    if (Word >= Slots.size()) [[unlikely]] {
      enterCodeAtPC(*this);
      return;
    }
    CurrentPC = PC;
    InstructionPtr &I = Slots[Word];
    if (!I) [[unlikely]]
      I = decodeCurrent(*this);
    if (I->VGPRs > K.VGPRs || I->AGPRs > K.AGPRs) [[unlikely]]
      fault("the kernel has only " + Twine(K.VGPRs) + " VGPRs and " +
            Twine(K.AGPRs) + " AGPRs");
    ++K.Executed[unsigned(I->Class)];
    K.MultiplyAdds += I->IsMultiplyAdd;
    PC += I->Size;
    I->execute(*this);
  }
}

unsigned Wave::indexVGPR(unsigned Reg, uint32_t Offset) const {
  if (uint64_t(Reg) + Offset >= Kernel->VGPRs)
    fault("index " + Twine(Offset) + " leads past the kernel's " +
          Twine(Kernel->VGPRs) + " VGPRs");
  return Reg + Offset;
}

std::string Wave::describe() const {
  return ("block (" + Twine(Group->Id[0]) + ", " + Twine(Group->Id[1]) + ", " +
          Twine(Group->Id[2]) + "), wave " + Twine(Index) + ", at " +
          Code->locate(CurrentPC) + ": " +
          disassemble(*Kernel->GPU, Size, Code->textFrom(CurrentPC)).Text)
      .str();
}

void Wave::fault(const Twine &Reason) const {
  stop(Reason + "\n  in kernel " + Kernel->KernelName + " on " +
       Kernel->GPU->Name + ", " + describe());
}
