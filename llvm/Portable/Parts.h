//===- Parts.h - Some kernels of a portable module ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_PORTABLE_PARTS_H
#define HEDDLE_PORTABLE_PARTS_H

#include "Portable/Words.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"

namespace heddle {

/// The names of kernels that are lowered together.
using Part = std::vector<llvm::StringRef>;

/// Portable SPIR-V that has been checked, and whose functions have been found.
/// Taking a part from it costs little more than the part's own size.
class PortableIndex {
public:
  static llvm::Expected<std::unique_ptr<PortableIndex>>
  create(llvm::StringRef Binary);

  const Part &kernels() const { return Names; }
  bool hasKernel(llvm::StringRef Name) const { return Kernels.contains(Name); }

  /// Divides the kernels into parts that are each worth a thread. They depend
  /// on the module alone, so that images do not depend on the machine.
  std::vector<Part> partition() const;

  /// The SPIR-V for the translator, in which the functions that \p Wanted does
  /// not need are empty.
  std::string extract(const Part &Wanted) const;

private:
  struct Definition {
    /// From the first block's first instruction, up to OpFunctionEnd.
    llvm::StringRef Body;
    llvm::SmallVector<uint32_t> Callees;
  };

  explicit PortableIndex(std::string Binary) : Binary(std::move(Binary)) {}
  llvm::Error index();
  /// Adds to \p Reached the functions that \p Kernel needs, and returns those
  /// that were new.
  llvm::SmallVector<uint32_t> reach(llvm::StringRef Kernel,
                                    llvm::DenseSet<uint32_t> &Reached) const;

  const std::string Binary;
  Part Names;
  llvm::DenseMap<llvm::StringRef, uint32_t> Kernels;
  /// By id, in the file's order.
  llvm::MapVector<uint32_t, Definition> Definitions;
  /// The names and decorations, each with the function in whose body its target
  /// lies, or 0.
  std::vector<std::pair<llvm::StringRef, uint32_t>> Annotations;
};

} // namespace heddle

#endif // HEDDLE_PORTABLE_PARTS_H
