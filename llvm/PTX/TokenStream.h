//===- TokenStream.h - Tokens, errors and constant expressions ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_PTX_TOKENSTREAM_H
#define HEDDLE_PTX_TOKENSTREAM_H

#include "PTX/Lexer.h"
#include "PTX/Syntax.h"
#include "llvm/Support/Error.h"

namespace heddle::ptx {

/// What the parser reads from. After the first error the stream is at its end,
/// so that every loop stops and no caller needs to check.
class TokenStream {
public:
  explicit TokenStream(llvm::StringRef Text) : Whole(Text), Rest(Text) {
    next();
  }

  const Token &peek() const { return Current; }
  Token peekSecond() const {
    llvm::StringRef Copy = Rest;
    return lex(Copy);
  }
  bool at(Token::Class Kind) const { return Current.Kind == Kind; }
  bool at(llvm::StringRef Text) const { return Current.Text == Text; }

  llvm::StringRef next();
  bool accept(llvm::StringRef Text);
  void expect(llvm::StringRef Text);
  llvm::StringRef expect(Token::Class Kind, llvm::StringRef Description);

  /// Reads and evaluates a constant expression.
  Operand constant();
  uint64_t integer();
  /// Reads an integer without operators, where one such as > may follow.
  uint64_t integerLiteral();

  void fail(const llvm::Twine &Message);
  void failExpecting(const llvm::Twine &What);
  bool failed() const { return !Message.empty(); }
  /// Adds \p Context to the message of an error that has just occurred.
  void explain(const llvm::Twine &Context) { Message += Context.str(); }
  llvm::Error takeError(llvm::StringRef FileName) const;

  /// Counts as one level of brackets or operators while it lives.
  class Nesting {
  public:
    explicit Nesting(TokenStream &Stream) : Stream(Stream) {
      if (++Stream.Depth > MaxDepth)
        Stream.fail("brackets or operators are nested too deeply");
    }
    ~Nesting() { --Stream.Depth; }

  private:
    static constexpr unsigned MaxDepth = 256;
    TokenStream &Stream;
  };

private:
  llvm::StringRef Whole, Rest;
  Token Current;
  unsigned Depth = 0;
  std::string Message;
  size_t ErrorOffset = 0;
};

} // namespace heddle::ptx

#endif // HEDDLE_PTX_TOKENSTREAM_H
