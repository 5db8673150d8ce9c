//===- Lexer.cpp - The tokens of PTX --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PTX/Lexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace heddle::ptx;

static bool continuesName(char C) { return isAlnum(C) || C == '_' || C == '$'; }

static size_t skipName(StringRef Text, size_t From) {
  return std::min(Text.find_if_not(continuesName, From), Text.size());
}

static size_t numberLength(StringRef Text) {
  size_t Length = skipName(Text, 0);
  if (Text.size() > 1 && Text[0] == '0' && isAlpha(Text[1]) &&
      toLower(Text[1]) != 'e')
    return Length;
  if (Text.substr(Length).starts_with("."))
    Length = skipName(Text, Length + 1);
  if (toLower(Text[Length - 1]) == 'e' && Length < Text.size() &&
      (Text[Length] == '+' || Text[Length] == '-'))
    Length = skipName(Text, Length + 1);
  return Length;
}

/// Tells .5 and .5e3 from modifiers such as .2d.
static bool startsFraction(StringRef Text) {
  StringRef Rest = Text.drop_front().drop_while(isDigit);
  return Rest.size() + 1 < Text.size() &&
         (Rest.empty() || !continuesName(Rest[0]) || toLower(Rest[0]) == 'e');
}

static std::pair<Token::Class, size_t> classify(StringRef Text) {
  if (Text.empty())
    return {Token::End, 0};
  char First = Text[0];
  bool NameFollows = Text.size() > 1 && continuesName(Text[1]);
  if (isDigit(First) || (First == '.' && startsFraction(Text)))
    return {Token::Number, numberLength(Text)};
  if (continuesName(First) || (First == '%' && NameFollows))
    return {Token::Identifier, skipName(Text, 1)};
  if (First == '.' && NameFollows) {
    size_t Length = skipName(Text, 1);
    while (Text.substr(Length).starts_with("::"))
      Length = skipName(Text, Length + 2);
    return {Token::DotWord, Length};
  }
  if (First == '"') {
    for (size_t I = 1; I < Text.size() && Text[I] != '\n';
         I += Text[I] == '\\' ? 2 : 1)
      if (Text[I] == '"')
        return {Token::String, I + 1};
    return {Token::Invalid, 1};
  }
  if (Text.starts_with("/*"))
    return {Token::Invalid, 2};
  for (StringRef Pair : {"<<", ">>", "<=", ">=", "==", "!=", "&&", "||"})
    if (Text.starts_with(Pair))
      return {Token::Punctuation, 2};
  return {StringRef("{}[]()<>,;:@!~+-*/%&|^?=").contains(First)
              ? Token::Punctuation
              : Token::Invalid,
          1};
}

Token heddle::ptx::lex(StringRef &Text) {
  while (true) {
    Text = Text.ltrim();
    if (Text.starts_with("//")) {
      Text = Text.substr(Text.find('\n'));
      continue;
    }
    size_t Close =
        Text.starts_with("/*") ? Text.find("*/", 2) : StringRef::npos;
    if (Close == StringRef::npos)
      break;
    Text = Text.substr(Close + 2);
  }
  auto [Kind, Length] = classify(Text);
  Token Result{Kind, Text.take_front(Length)};
  Text = Text.drop_front(Length);
  return Result;
}
