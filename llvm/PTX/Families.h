//===- Families.h - The families of instructions --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_PTX_FAMILIES_H
#define HEDDLE_PTX_FAMILIES_H

#include "ABI/FloatFormat.h"
#include "PTX/Emitter.h"
#include "llvm/ADT/StringSwitch.h"

namespace heddle::ptx {

/// Emits one instruction.
using Handler = void (*)(Emitter &);

// Each of these returns null for an opcode of another family.
Handler findAtomicInstruction(llvm::StringRef Opcode);
Handler findBarrierInstruction(llvm::StringRef Opcode);
Handler findBitInstruction(llvm::StringRef Opcode);
Handler findCompareInstruction(llvm::StringRef Opcode);
Handler findControlInstruction(llvm::StringRef Opcode);
Handler findConvertInstruction(llvm::StringRef Opcode);
Handler findFloatInstruction(llvm::StringRef Opcode);
Handler findIntegerInstruction(llvm::StringRef Opcode);
Handler findMatrixInstruction(llvm::StringRef Opcode);
Handler findMemoryInstruction(llvm::StringRef Opcode);
Handler findMoveInstruction(llvm::StringRef Opcode);
Handler findTextureInstruction(llvm::StringRef Opcode);
Handler findVideoInstruction(llvm::StringRef Opcode);
Handler findWarpInstruction(llvm::StringRef Opcode);

//--- What one family lends to others

/// Reads the elements of a float operand. A bfloat16 is widened to a float, and
/// \p Flush turns subnormal numbers into zeros.
llvm::SmallVector<llvm::Value *, 2> readFloats(Emitter &E, const Operand &Op,
                                               DataType T, bool Flush);
/// The elements of \p V, which may be a scalar, and the reverse.
llvm::SmallVector<llvm::Value *, 2> unpack(Emitter &E, llvm::Value *V);
llvm::Value *pack(Emitter &E, llvm::ArrayRef<llvm::Value *> Elements);
llvm::Value *flushSubnormal(Emitter &E, llvm::Value *V);
/// Limits \p V to [0, 1]; NaN gives 0.
llvm::Value *saturateFloat(Emitter &E, llvm::Value *V);
llvm::Value *widenBFloat(Emitter &E, llvm::Value *Bits);
/// Rounds the float or double \p V to \p T, which is narrower.
llvm::Value *narrowFloat(Emitter &E, llvm::Value *V, DataType T,
                         ops::Rounding Mode);
/// The mode that .rn, .rzi and the like stand for.
ops::Rounding roundingOf(llvm::StringRef Modifier);

/// Applies "and", "or" or "xor".
llvm::Value *combineBits(Emitter &E, llvm::StringRef Name, llvm::Value *L,
                         llvm::Value *R);
/// The comparison that \p Name, such as "lt", stands for.
llvm::CmpInst::Predicate integerComparison(llvm::StringRef Name, bool IsSigned);

/// Reads \p Op if it is a special register, such as %tid.x; else returns null.
llvm::Value *readSpecialRegister(Emitter &E, const Operand &Op, DataType T);

/// Takes .cta, .gpu or .sys.
std::optional<ops::Scope> takeScope(Emitter &E);
/// The ordering that .acquire and the like stand for.
llvm::AtomicOrdering orderingOf(llvm::StringRef Semantics);
/// Takes the modifiers that only advise caches. Returns whether they call for a
/// last operand, the cache policy.
bool takeCacheHints(Emitter &E);

/// cp.async.mbarrier.arrive, from the third word on.
void emitAsyncArrive(Emitter &E);

} // namespace heddle::ptx

#endif // HEDDLE_PTX_FAMILIES_H
