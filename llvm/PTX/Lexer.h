//===- Lexer.h - The tokens of PTX ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_PTX_LEXER_H
#define HEDDLE_PTX_LEXER_H

#include "llvm/ADT/StringRef.h"

namespace heddle::ptx {

struct Token {
  enum Class {
    End,
    /// add, %r1, $L__BB0_1, _
    Identifier,
    /// .u32, .L2::128B
    DotWord,
    /// 42, 0x2aU, 1.5e3, 0f3f800000
    Number,
    /// With its quotes.
    String,
    Punctuation,
    /// A stray character, or a comment or string that does not end.
    Invalid,
  };

  Class Kind = End;
  llvm::StringRef Text;
};

/// Removes the first token from \p Text, with the space and comments before it.
Token lex(llvm::StringRef &Text);

} // namespace heddle::ptx

#endif // HEDDLE_PTX_LEXER_H
