//===- Parser.cpp - Reads PTX ---------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PTX/Parser.h"
#include "PTX/TokenStream.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace heddle;
using namespace heddle::ptx;

namespace {

class Parser : public TokenStream {
public:
  using TokenStream::TokenStream;

  void statement(std::vector<Statement> &Out);
  void topLevel(ModuleSyntax &Out);

private:
  Operand symbol();
  Operand operand();
  std::vector<Operand> operandsUntil(StringRef Close);
  InstructionSyntax instruction();

  bool atSpace() const {
    return at(Token::DotWord) && findSpace(peek().Text.drop_front());
  }
  StringRef linkage();
  Declaration qualifiers();
  Declaration declarator(Declaration D);
  template <typename T>
  void declarations(StringRef Linkage, std::vector<T> &Out);
  std::vector<Declaration> parameters();

  Directive directive();
  Directive labelledDirective(StringRef Label);
  FunctionSyntax function(StringRef Linkage);
  void skipBrackets(StringRef Open, StringRef Close);
};

} // namespace

static bool isName(const Token &T) {
  return T.Kind == Token::Identifier && T.Text != "WARP_SZ";
}

Operand Parser::symbol() {
  Operand Op{.Kind = Operand::Symbol};
  Op.Inverted = accept("!");
  Op.Negated = !Op.Inverted && accept("-");
  Op.Name = expect(Token::Identifier, "a name");
  if (at(Token::DotWord))
    Op.Selector = next().drop_front();
  return Op;
}

Operand Parser::operand() {
  Nesting Level(*this);
  if (accept("{"))
    return {.Kind = Operand::Vector, .Elements = operandsUntil("}")};
  if (accept("["))
    return {.Kind = Operand::Address, .Elements = operandsUntil("]")};

  Operand Op;
  if (peekSecond().Text == "(" && (at("generic") || at(Token::Number))) {
    Op = {.Kind = Operand::Applied, .Name = next()};
    next();
    Op.Elements = operandsUntil(")");
  } else if (isName(at("!") || at("-") ? peekSecond() : peek())) {
    Op = symbol();
    if (accept("[")) {
      Op.Kind = Operand::Indexed;
      Op.Elements.push_back(operand());
      expect("]");
    }
  } else {
    return constant();
  }
  if (at("+"))
    Op.Value = integer();
  return Op;
}

std::vector<Operand> Parser::operandsUntil(StringRef Close) {
  std::vector<Operand> List;
  if (accept(Close))
    return List;
  do
    List.push_back(operand());
  while (accept(","));
  expect(Close);
  return List;
}

InstructionSyntax Parser::instruction() {
  InstructionSyntax I;
  if (accept("@"))
    I.Guard = symbol();
  I.Opcode = expect(Token::Identifier, "an instruction");
  if (failed())
    return I;
  while (at(Token::DotWord))
    I.Modifiers.push_back(next().drop_front());
  if (!at(";") && !at(Token::End)) {
    do {
      // Elsewhere a parenthesis starts a constant expression.
      Operand Op =
          I.Opcode == "call" && accept("(")
              ? Operand{.Kind = Operand::List, .Elements = operandsUntil(")")}
              : operand();
      if (accept("|"))
        Op = {.Kind = Operand::Pair, .Elements = {std::move(Op), symbol()}};
      I.Operands.push_back(std::move(Op));
    } while (accept(","));
  }
  expect(";");
  if (failed())
    explain(" in '" + I.mnemonic() + "'");
  return I;
}

void Parser::skipBrackets(StringRef Open, StringRef Close) {
  expect(Open);
  while (!at(Close) && !at(Token::End) && !at(Token::Invalid))
    next();
  expect(Close);
}

StringRef Parser::linkage() {
  if (is_contained({".extern", ".visible", ".weak", ".common"}, peek().Text))
    return next().drop_front();
  return {};
}

/// Reads from the state space up to the name.
Declaration Parser::qualifiers() {
  Declaration D;
  if (!atSpace()) {
    failExpecting("a state space");
    return D;
  }
  D.Where = *findSpace(next().drop_front());
  bool HasType = false;
  while (at(Token::DotWord)) {
    std::optional<DataType> Type = DataType::find(peek().Text.drop_front());
    if (Type && !HasType && (Type->Width >= 8 || *Type == Pred)) {
      next();
      D.Type = *Type;
      HasType = true;
    } else if (at(".v2") || at(".v4") || at(".v8")) {
      D.VectorLength = next().back() - '0';
    } else if (accept(".align")) {
      D.Alignment = integerLiteral();
      if (!isPowerOf2_64(D.Alignment))
        fail("the alignment is not a power of two");
    } else if (accept(".attribute")) {
      expect("(");
      if (accept(".unified"))
        skipBrackets("(", ")");
      else
        expect(".managed");
      expect(")");
    } else if (accept(".ptr")) {
      // These describe what a parameter points to, and only promise.
      if (atSpace())
        next();
      if (accept(".align"))
        integerLiteral();
    } else {
      break;
    }
  }
  if (!HasType)
    failExpecting("a type");
  return D;
}

Declaration Parser::declarator(Declaration D) {
  D.Name = expect(Token::Identifier, "a name");
  if (accept("<")) {
    D.NameCount = integerLiteral();
    expect(">");
  }
  while (accept("[")) {
    D.Extents.push_back(at("]") ? 0 : integer());
    expect("]");
  }
  if (accept("="))
    D.Initializer = operand();
  return D;
}

template <typename T>
void Parser::declarations(StringRef Linkage, std::vector<T> &Out) {
  Declaration Common = qualifiers();
  Common.Linkage = Linkage;
  do
    Out.push_back(declarator(Common));
  while (accept(","));
  expect(";");
}

std::vector<Declaration> Parser::parameters() {
  std::vector<Declaration> List;
  if (!accept("(") || accept(")"))
    return List;
  do
    List.push_back(declarator(qualifiers()));
  while (accept(","));
  expect(")");
  return List;
}

/// Most directives end with no semicolon, so each one's operands must be known.
Directive Parser::directive() {
  Token Start = peek();
  Directive D{.Name = Start.Text.substr(1)};
  auto Word = [&](Token::Class Kind, StringRef Description) {
    D.Operands.push_back(
        {.Kind = Operand::Symbol, .Name = expect(Kind, Description)});
  };
  auto Integer = [&] { D.Operands.push_back({.Value = integerLiteral()}); };

  if (accept(".version")) {
    Word(Token::Number, "a version");
  } else if (accept(".target") || accept(".alias")) {
    do
      Word(Token::Identifier, "a name");
    while (accept(","));
    if (D.Name == "alias")
      expect(";");
  } else if (accept(".pragma")) {
    do
      Word(Token::String, "a string");
    while (accept(","));
    expect(";");
  } else if (accept(".file")) {
    Integer();
    Word(Token::String, "a file name");
    while (accept(","))
      Integer();
  } else if (accept(".loc")) {
    for (unsigned I = 0; I != 3; ++I)
      Integer();
    if (accept(",")) {
      expect("function_name");
      operand();
      expect(",");
      expect("inlined_at");
      for (unsigned I = 0; I != 3; ++I)
        Integer();
    }
  } else if (accept(".section")) {
    Word(Token::DotWord, "a section name");
    skipBrackets("{", "}");
  } else if (is_contained({"address_size", "maxntid", "reqntid", "maxnreg",
                           "minnctapersm", "maxnctapersm", "reqnctapercluster",
                           "maxclusterrank", "abi_preserve",
                           "abi_preserve_control"},
                          D.Name)) {
    next();
    do
      Integer();
    while (accept(","));
  } else if (!accept(".noreturn") && !accept(".explicitcluster") &&
             !accept(".blocksareclusters")) {
    fail("unknown directive '" + Start.Text + "'");
  }
  return D;
}

Directive Parser::labelledDirective(StringRef Label) {
  Directive D{.Name = next().drop_front(), .Label = Label};
  if (D.Name != "callprototype") {
    D.Operands = operandsUntil(";");
    return D;
  }
  // A call's own operands say all that the prototype does.
  parameters();
  expect("_");
  parameters();
  while (at(Token::DotWord))
    directive();
  expect(";");
  return D;
}

void Parser::statement(std::vector<Statement> &Out) {
  if (accept("{")) {
    Out.push_back(OpenScope());
  } else if (accept("}")) {
    Out.push_back(CloseScope());
  } else if (at(Token::Identifier) && peekSecond().Text == ":") {
    StringRef Name = next();
    next();
    if (at(".branchtargets") || at(".calltargets") || at(".callprototype"))
      Out.push_back(labelledDirective(Name));
    else
      Out.push_back(Label{Name});
  } else if (!at(Token::DotWord)) {
    Out.push_back(instruction());
  } else if (StringRef Linkage = linkage(); !Linkage.empty() || atSpace()) {
    declarations(Linkage, Out);
  } else {
    Out.push_back(directive());
  }
}

FunctionSyntax Parser::function(StringRef Linkage) {
  FunctionSyntax F{.Linkage = Linkage, .IsKernel = next() == ".entry"};
  if (!F.IsKernel)
    F.Results = parameters();
  F.Name = expect(Token::Identifier, "a function's name");
  F.Parameters = parameters();
  while (at(Token::DotWord))
    F.Directives.push_back(directive());
  if (accept(";"))
    return F;
  expect("{");
  F.Body.push_back(OpenScope());
  for (size_t Open = 1; Open && !failed();) {
    if (at(Token::End))
      failExpecting("'}'");
    Open = Open + at("{") - at("}");
    statement(F.Body);
  }
  return F;
}

void Parser::topLevel(ModuleSyntax &Out) {
  StringRef Linkage = linkage();
  if (at(".entry") || at(".func"))
    Out.Functions.push_back(function(Linkage));
  else if (!Linkage.empty() || atSpace())
    declarations(Linkage, Out.Variables);
  else if (at(Token::DotWord))
    Out.Directives.push_back(directive());
  else
    failExpecting("a directive");
}

Expected<std::vector<Statement>> ptx::parseStatements(StringRef Text) {
  Parser P(Text);
  std::vector<Statement> Statements;
  while (!P.at(Token::End))
    P.statement(Statements);
  if (Error E = P.takeError("<inline PTX>"))
    return E;
  return Statements;
}

Expected<ModuleSyntax> ptx::parseModule(StringRef Text, StringRef FileName) {
  Text.consume_front("\xef\xbb\xbf");
  Parser P(Text);
  if (!P.at(".version"))
    P.failExpecting("'.version'");
  ModuleSyntax Module;
  while (!P.at(Token::End))
    P.topLevel(Module);
  if (Error E = P.takeError(FileName))
    return E;
  return Module;
}
