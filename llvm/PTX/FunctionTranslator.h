//===- FunctionTranslator.h - Scopes, names and control flow --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_PTX_FUNCTIONTRANSLATOR_H
#define HEDDLE_PTX_FUNCTIONTRANSLATOR_H

#include "PTX/ThreadState.h"
#include "llvm/IR/IRBuilder.h"
#include <deque>

namespace heddle::ptx {

/// A register or a variable. Registers live in allocas, for LLVM to promote.
struct Symbol {
  /// A generic pointer to its storage.
  llvm::Value *Pointer = nullptr;
  DataType Type;
  unsigned VectorLength = 1;
  Space Where = Space::Register;
};

/// Translates the PTX of one function, which may come in several parts.
class FunctionTranslator {
public:
  FunctionTranslator(llvm::Function &F, ThreadState &State);

  /// Must see all parts, in order, before any is translated.
  void declareLabels(llvm::ArrayRef<Statement> Part);

  /// Emits \p Part, in which \p Operands are also visible, and leaves \p B
  /// after it. Returns what is wrong with it, if anything; the IR is valid
  /// either way.
  std::string translate(llvm::IRBuilderBase &B, llvm::ArrayRef<Statement> Part,
                        const llvm::StringMap<Symbol> &Operands,
                        bool IsVolatile);

  void finish();

  std::optional<Symbol> findSymbol(llvm::StringRef Name);
  llvm::BasicBlock *findLabel(llvm::StringRef Name);
  const Directive *findBranchTargets(llvm::StringRef Name) const;
  llvm::Value *carryFlag();
  llvm::AllocaInst *createSlot(llvm::Type *Ty);

  /// Whether the part being translated is an `asm volatile`.
  bool isVolatile() const { return IsVolatile; }

private:
  struct Target {
    llvm::BasicBlock *Block;
    /// The definition, and the part that holds it.
    const Label *Definition;
    const Statement *Part;
  };
  struct Scope {
    DeclarationTable Declarations;
    /// The declared names that have been used.
    llvm::StringMap<Symbol> Symbols;
    llvm::StringMap<Target> Labels;
    llvm::StringMap<const Directive *> TargetLists;
  };

  Symbol materialize(const Declaration &D);
  void translate(llvm::IRBuilderBase &B, const InstructionSyntax &I);
  void translate(llvm::IRBuilderBase &B, const Declaration &D);
  void translate(llvm::IRBuilderBase &B, const Label &L);
  void translate(llvm::IRBuilderBase &B, const Directive &D);
  void translate(llvm::IRBuilderBase &B, OpenScope);
  void translate(llvm::IRBuilderBase &B, CloseScope);
  void fail(const llvm::Twine &Message);

  /// Deeper braces are an error, so that looking up a name takes bounded time.
  static constexpr size_t MaxScopeDepth = 1024;

  llvm::Function &F;
  ThreadState &State;
  /// All scopes, in the order in which they open, and the next to be entered.
  std::deque<Scope> Scopes;
  size_t NextScope = 1;
  /// The open scopes, as declareLabels and translate see them.
  llvm::SmallVector<Scope *> LabelStack, Stack;
  llvm::AllocaInst *Carry = nullptr;
  bool BranchesBetweenParts = false;

  // The part being translated.
  const Statement *CurrentPart = nullptr;
  const llvm::StringMap<Symbol> *Operands = nullptr;
  bool IsVolatile = false;
  std::string Fault;
};

/// Splits the block at \p B, which is left at the end of the first half, with
/// no terminator. Returns the second half.
llvm::BasicBlock *splitBlock(llvm::IRBuilderBase &B);

/// Moves \p B to the start of \p Block, and keeps its source location.
void continueAt(llvm::IRBuilderBase &B, llvm::BasicBlock *Block);

/// Runs \p Emit for code that executes only if \p Condition holds.
void emitIf(llvm::IRBuilderBase &B, llvm::Value *Condition,
            llvm::function_ref<void()> Emit);

} // namespace heddle::ptx

#endif // HEDDLE_PTX_FUNCTIONTRANSLATOR_H
