//===- Families.h - The decoder of each instruction family ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_UTILS_SIM_INSTRUCTIONS_FAMILIES_H
#define HEDDLE_UTILS_SIM_INSTRUCTIONS_FAMILIES_H

#include "Instructions/Syntax.h"
#include "Machine/Wave.h"

namespace heddle::sim {

// Each returns null, having taken no operand, for another family's mnemonic.
InstructionPtr decodeBranch(Syntax &S);
InstructionPtr decodeControl(Syntax &S);
InstructionPtr decodeScalarALU(Syntax &S);
InstructionPtr decodeScalarMemory(Syntax &S);
InstructionPtr decodeScalarFloat(Syntax &S);
InstructionPtr decodeVectorALU(Syntax &S);
InstructionPtr decodeCrossLane(Syntax &S);
InstructionPtr decodeMatrix(Syntax &S);
InstructionPtr decodeVectorMemory(Syntax &S);
InstructionPtr decodeDataShare(Syntax &S);

/// Decodes the two halves of a VOPD instruction.
InstructionPtr decodeDualIssue(Syntax &X, Syntax &Y);

} // namespace heddle::sim

#endif // HEDDLE_UTILS_SIM_INSTRUCTIONS_FAMILIES_H
