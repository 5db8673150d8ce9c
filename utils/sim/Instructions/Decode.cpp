//===- Decode.cpp - From machine code to Instruction ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Instructions/Decode.h"
#include "Instructions/Families.h"

using namespace llvm;
using namespace heddle;
using namespace heddle::sim;

static InstructionPtr decodeSingle(Syntax &S) {
  using enum InstructionClass;
  static constexpr std::pair<InstructionPtr (*)(Syntax &), InstructionClass>
      Families[] = {
          {decodeVectorALU, VectorALU},
          {decodeScalarALU, ScalarALU},
          {decodeScalarFloat, ScalarALU},
          {decodeBranch, Branch},
          {decodeControl, Other},
          {decodeScalarMemory, ScalarMemory},
          {decodeVectorMemory, VectorMemory},
          {decodeDataShare, LDS},
          {decodeCrossLane, VectorALU},
          {decodeMatrix, Matrix},
      };
  for (auto [Decode, Class] : Families)
    if (InstructionPtr Decoded = Decode(S)) {
      Decoded->Class = Class;
      return Decoded;
    }
  return nullptr;
}

/// Of floating-point numbers, or a dot product.
static bool isMultiplyAdd(StringRef Name) {
  return Name.starts_with("v_") &&
         ((Name.contains("_fma") && !Name.contains("_div_")) ||
          Name.contains("_dot"));
}

InstructionPtr sim::decode(const Target &GPU, unsigned WaveSize,
                           const Disassembly &Code, std::string &Problem) {
  auto [FirstText, SecondText] = StringRef(Code.Text).split(" :: ");
  Syntax First(GPU, WaveSize, FirstText, Code.FirstWord);
  Syntax Second(GPU, WaveSize, SecondText, Code.FirstWord);
  InstructionPtr Decoded =
      SecondText.empty() ? decodeSingle(First) : decodeDualIssue(First, Second);
  Problem =
      Decoded ? First.problem() + Second.problem() : "unknown instruction";
  if (!Problem.empty())
    return nullptr;
  Decoded->IsMultiplyAdd = isMultiplyAdd(First.Name) &&
                           (SecondText.empty() || isMultiplyAdd(Second.Name));
  Decoded->Size = Code.Size;
  Decoded->VGPRs = std::max(First.VGPRs, Second.VGPRs);
  Decoded->AGPRs = First.AGPRs;
  return Decoded;
}
