//===- Passes.h - The steps to and from portable IR -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Legalize.cpp and SPIRV.cpp show the order in which these run.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_PORTABLE_PASSES_H
#define HEDDLE_PORTABLE_PASSES_H

#include "FatBinary/Module.h"
#include "llvm/IR/IRBuilder.h"

namespace llvm {
class IntrinsicInst;
} // namespace llvm

namespace heddle {

struct Operation;

/// Gives each function whose address is taken a number for an address, and
/// turns indirect calls into a switch over those numbers.
void dispatchIndirectCalls(llvm::Module &M);

/// Moves all variables but shared ones into the data segment of \p Contents.
llvm::Error buildDataSegment(llvm::Module &M, fatbin::Module &Contents);

/// Leaves only kernels with byval parameters, and those with no parameters but
/// byte arrays and portable scalars.
void simplifyParameters(llvm::Module &M);

/// Rewrites variables and address arithmetic without structure types, whose
/// layout differs between targets.
void flattenMemoryTypes(llvm::Module &M);

/// Rewrites arithmetic, loads and stores on types outside the portable subset,
/// and intrinsics that have no operation. Values of such types are then only
/// put together, taken apart and passed around.
void expandComputations(llvm::Function &F);

/// Replaces each value of a type outside the subset with its parts.
void splitValues(llvm::Module &M);

/// Replaces atomic instructions and fences with operations.
void atomicsToOperations(llvm::Module &M);

/// Runs the four steps above, which leave only the subset's types.
void reduceToScalars(llvm::Module &M);

/// If \p Call is an atomic operation or a fence, replaces it with LLVM's own
/// instruction and returns true.
bool restoreAtomic(llvm::CallInst &Call, llvm::StringRef Name);

/// Whether \p I is of a kind that can become part of a fused multiply-add.
inline bool isFusable(const llvm::Instruction &I) {
  using llvm::Instruction;
  return llvm::is_contained(
      {Instruction::FAdd, Instruction::FSub, Instruction::FMul}, I.getOpcode());
}

/// Replaces intrinsics, freezes, loop hints and arithmetic that must not be
/// fused with operations.
void intrinsicsToOperations(llvm::Module &M);

/// The operation that does what \p Call does, if there is one.
const Operation *operationForIntrinsic(const llvm::IntrinsicInst &Call);

/// The inverse of atomicsToOperations and intrinsicsToOperations, so that LLVM
/// can see what those operations do. Also gives the others their attributes.
void restoreOperations(llvm::Module &M);

struct AddressSpaces {
  unsigned Generic, Local;
};

/// Makes every pointer generic, apart from the variables themselves, in the
/// numbering \p Spaces. \p M holds no aggregate or vector values.
void assignAddressSpaces(llvm::Module &M, AddressSpaces Spaces);

/// Replaces the constant expressions in \p F with instructions.
void expandConstantExpressions(llvm::Function &F);

/// Gives \p F the order and edges of blocks that SPIR-V asks for.
void normalizeControlFlow(llvm::Function &F);

} // namespace heddle

#endif // HEDDLE_PORTABLE_PASSES_H
