//===- DialectArrays.cpp - Variable-length arrays of zeros ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The initialiser, which Clang refuses, becomes a second declarator:
//
//   int a[n], *__heddle_zeroed_a = (__builtin_memset(a, 0, sizeof a), nullptr)
//
//===----------------------------------------------------------------------===//

#include "Frontend/DialectArrays.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Parse/Parser.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

static bool isZero(Preprocessor &PP, const Token &Tok) {
  if (Tok.isNot(tok::numeric_constant))
    return Tok.isOneOf(tok::kw_false, tok::kw_nullptr, tok::kw___null);
  return PP.getSpelling(Tok).find_first_not_of("0.fFlLuU") == std::string::npos;
}

/// The number of tokens in the braced list of zeros that comes next, or 0.
static unsigned lengthOfZeros(Preprocessor &PP) {
  for (unsigned Index = 0, Depth = 0;; ++Index) {
    Token Tok = PP.LookAhead(Index);
    if (Tok.is(tok::l_brace))
      ++Depth;
    else if (!Depth ||
             !(Tok.isOneOf(tok::r_brace, tok::comma) || isZero(PP, Tok)))
      return 0;
    else if (Tok.is(tok::r_brace) && !--Depth)
      return Index + 1;
  }
}

/// Makes the tokens of \p Text come next, as if they were at \p Place.
static void enterText(Preprocessor &PP, const std::string &Text,
                      SourceLocation Place) {
  Token Whole;
  Whole.startToken();
  PP.CreateString(Text, Whole);
  std::unique_ptr<Lexer> Raw(Lexer::Create_PragmaLexer(
      Whole.getLocation(), Place, Place, Text.size(), PP));
  SmallVector<Token> Tokens;
  for (Token Tok;
       Raw->LexFromRawLexer(Tok), !Tok.isOneOf(tok::eod, tok::eof);) {
    if (Tok.is(tok::raw_identifier))
      PP.LookUpIdentifierInfo(Tok);
    Tokens.push_back(Tok);
  }
  PP.EnterTokenStream(ArrayRef(Tokens).copy(PP.getPreprocessorAllocator()),
                      /*DisableMacroExpansion=*/true, /*IsReinject=*/true);
}

void heddle::permitZeroedArray(Preprocessor &PP, const VarDecl &Var) {
  if (!Var.getType()->isVariableArrayType() || !Var.hasLocalStorage())
    return;
  // For these, a zero has no bit set.
  const Type *Element = Var.getType()->getBaseElementTypeUnsafe();
  if (!Element->isArithmeticType() && !Element->isPointerType())
    return;
  // This is the only way from the preprocessor to its parser.
  const Token &Equals =
      static_cast<Parser *>(PP.getCodeCompletionHandler())->getCurToken();
  unsigned Length = Equals.is(tok::equal) ? lengthOfZeros(PP) : 0;
  if (!Length)
    return;
  for (Token Dropped; Length; --Length)
    PP.Lex(Dropped);
  enterText(PP,
            llvm::formatv(", *__heddle_zeroed_{0} __attribute__((unused)) = "
                          "(__builtin_memset({0}, 0, sizeof {0}), nullptr)",
                          Var.getName()),
            Equals.getLocation());

  // The parser is already set on an initialiser, but drops one that is invalid.
  Token Nothing = Equals;
  Nothing.setKind(tok::annot_primary_expr);
  Nothing.setAnnotationEndLoc(Equals.getLocation());
  Nothing.setAnnotationValue(ExprError().getAsOpaquePointer());
  PP.EnterToken(Nothing, /*IsReinject=*/true);
}
