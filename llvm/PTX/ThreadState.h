//===- ThreadState.h - Registers that outlive a function ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Programs set the carry flag in one small function and read it in the next,
// and may do so with a named register too. With NVIDIA's compiler that works
// once the functions are inlined. Here each function first gets a variable of
// its own. If one of them reads what it has not written, the variables are
// replaced by a single one in the kernel, whose address is passed down. That is
// right with or without inlining, and costs nothing with it.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_PTX_THREADSTATE_H
#define HEDDLE_PTX_THREADSTATE_H

#include "PTX/Syntax.h"
#include "llvm/ADT/StringMap.h"
#include <map>

namespace llvm {
class AllocaInst;
} // namespace llvm

namespace heddle::ptx {

/// Declarations by name, where r<3> declares r0, r1 and r2.
class DeclarationTable {
public:
  void add(const Declaration &D) {
    (D.NameCount ? Ranges : Names)[D.Name] = &D;
  }
  const Declaration *find(llvm::StringRef Name) const;

private:
  llvm::StringMap<const Declaration *> Names, Ranges;
};

class ThreadState {
public:
  /// The name under which the carry flag is kept.
  static constexpr llvm::StringLiteral Carry = "CC.CF";

  /// Remembers the registers that are still in scope after \p Body.
  void noteDeclarations(llvm::ArrayRef<Statement> Body);
  const Declaration *findDeclaration(llvm::StringRef Name) const {
    return Declarations.find(Name);
  }

  /// Records that \p Slot stands for \p Name in its function.
  void addSlot(llvm::StringRef Name, llvm::AllocaInst *Slot) {
    Slots[Name.str()].push_back(Slot);
  }

  void passBetweenFunctions();

private:
  DeclarationTable Declarations;
  std::map<std::string, llvm::SmallVector<llvm::AllocaInst *>> Slots;
};

} // namespace heddle::ptx

#endif // HEDDLE_PTX_THREADSTATE_H
