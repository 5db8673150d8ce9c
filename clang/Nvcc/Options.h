//===- Options.h - The table of nvcc's options ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_NVCC_OPTIONS_H
#define HEDDLE_CLANG_NVCC_OPTIONS_H

#include "Nvcc/Request.h"

namespace heddle::nvcc {

struct Option {
  enum Shape {
    Flag,
    /// Takes a value, after = or as the next argument.
    Single,
    /// Takes values that are separated by commas.
    List,
  };
  enum Support { Honoured, NoEffect, Refused };
  /// Called for each value, or with none for a flag.
  using Handler = llvm::Error (*)(Request &, llvm::StringRef);

  /// Without their dashes.
  llvm::StringLiteral Long, Short;
  Shape Form;
  Support Status;
  /// What it does here, or why it does nothing or is refused.
  llvm::StringLiteral Help;
  Handler Apply = nullptr;
};

llvm::ArrayRef<Option> allOptions();

/// Splits at the commas that are outside double quotes and square brackets,
/// and have no backslash before them.
std::vector<std::string> splitList(llvm::StringRef Text);

/// Splits \p Text into words as a shell would, but expands nothing.
std::vector<std::string> splitWords(llvm::StringRef Text);

} // namespace heddle::nvcc

#endif // HEDDLE_CLANG_NVCC_OPTIONS_H
