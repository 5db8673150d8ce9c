//===- Branch.cpp - Jumps, calls and returns ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Instructions/Families.h"

using namespace llvm;
using namespace heddle;
using namespace heddle::sim;

/// Takes the operand that counts words from the next instruction.
static int64_t parseDistance(Syntax &S) {
  S.text();
  return int16_t(S.immediate16()) * 4;
}

static InstructionPtr decodeConditional(Syntax &S, StringRef Condition) {
  Operand Tested = Operand::scalar(SCC);
  if (Condition.consume_front("vcc"))
    Tested = Operand::scalar(VCC, S.WaveSize / 32);
  else if (Condition.consume_front("exec"))
    Tested = Operand::scalar(EXEC, S.WaveSize / 32);
  else if (!Condition.consume_front("scc"))
    return nullptr;
  bool IfZero = Condition == "z" || Condition == "0";
  return makeInstruction([=, Distance = parseDistance(S)](Wave &W) {
    if ((W.read(Tested) == 0) == IfZero)
      W.PC += Distance;
  });
}

InstructionPtr sim::decodeBranch(Syntax &S) {
  StringRef Name = S.Name;
  if (Name.consume_front("s_cbranch_"))
    return decodeConditional(S, Name);

  bool Saves =
      Name == "s_call_b64" || Name == "s_getpc_b64" || Name == "s_swappc_b64";
  Operand Link = Saves ? S.scalarDestination() : Operand::scalar(Discard, 2);
  if (Name == "s_setpc_b64" || Name == "s_swappc_b64")
    return makeInstruction([Link, To = S.scalarSource(Type::U64)](Wave &W) {
      W.write(Link, std::exchange(W.PC, W.read(To)));
    });
  if (!Saves && Name != "s_branch")
    return nullptr;
  int64_t Distance = Name == "s_getpc_b64" ? 0 : parseDistance(S);
  return makeInstruction([=](Wave &W) {
    W.write(Link, W.PC);
    W.PC += Distance;
  });
}
