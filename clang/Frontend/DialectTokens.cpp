//===- DialectTokens.cpp - Syntax as nvcc reads it ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each rule matches only what would otherwise be an error, so valid code keeps
// its meaning. The source text is untouched, so diagnostics show the user's
// own lines and columns.
//
//===----------------------------------------------------------------------===//

#include "Frontend/DialectTokens.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace {

class TokenMender {
public:
  explicit TokenMender(Preprocessor &PP)
      : PP(PP), Main(PP.getIdentifierInfo("main")) {}

  void operator()(const Token &Tok);

private:
  using Rule = void (TokenMender::*)();
  Rule ruleFor(const Token &Tok) const;
  void apply(Rule Mend, Token &Tok);
  void track(const Token &Tok);

  const Token &peek(unsigned Index);
  void merge(tok::TokenKind Kind);
  void insertWord(StringRef Word);

  void joinOpeningChevrons();
  void joinClosingChevrons();
  void splitOperatorName();
  void nameBracedDimensions();
  void addReturnType();
  void dropStrayLoopHint();
  void escapeRegisterNames();

  Preprocessor &PP;
  const IdentifierInfo *Main;
  /// The current token, and those that a rule has read ahead.
  SmallVector<Token> Window;
  /// Whether the parser, trying something out, keeps a copy of each token.
  bool IsRecorded = false;
  bool IsReadingAhead = false;

  tok::TokenKind Previous = tok::semi;
  /// The number of open brackets of all kinds.
  int Depth = 0;
  /// Between <<< and >>>, the depth of those.
  std::optional<int> LaunchDepth;
};

} // namespace

const Token &TokenMender::peek(unsigned Index) {
  llvm::SaveAndRestore Guard(IsReadingAhead, true);
  while (Window.size() <= Index && Window.back().isNot(tok::eof)) {
    Token Next;
    PP.Lex(Next);
    Window.push_back(Next);
    if (IsRecorded)
      PP.ReplacePreviousCachedToken({});
  }
  return Window[std::min<size_t>(Index, Window.size() - 1)];
}

void TokenMender::merge(tok::TokenKind Kind) {
  Window[0].setKind(Kind);
  Window.erase(Window.begin() + 1);
}

void TokenMender::insertWord(StringRef Word) {
  Token New = Window[0];
  IdentifierInfo *Name = PP.getIdentifierInfo(Word);
  New.setIdentifierInfo(Name);
  New.setKind(Name->getTokenID());
  Window.insert(Window.begin(), New);
}

/// k<< <1, 1>> >(), as editors that do not know CUDA format it.
void TokenMender::joinOpeningChevrons() {
  if (peek(1).is(tok::less))
    merge(tok::lesslessless);
}

void TokenMender::joinClosingChevrons() {
  tok::TokenKind Rest =
      Window[0].is(tok::greater) ? tok::greatergreater : tok::greater;
  if (peek(1).is(Rest) && peek(2).is(tok::l_paren))
    merge(tok::greatergreatergreater);
}

/// operator<<<int>()
void TokenMender::splitOperatorName() {
  Token Less = Window[0];
  Less.setKind(tok::less);
  Less.setLocation(Less.getLocation().getLocWithOffset(2));
  Less.setLength(1);
  Window[0].setKind(tok::lessless);
  Window[0].setLength(2);
  Window.push_back(Less);
}

/// k<<<1, {16, 16}>>>()
void TokenMender::nameBracedDimensions() { insertWord("dim3"); }

/// main() {}
void TokenMender::addReturnType() {
  if (peek(1).is(tok::l_paren))
    insertWord("int");
}

/// #pragma unroll before something that is not a loop.
void TokenMender::dropStrayLoopHint() {
  const Token &Next = peek(1);
  if (!Next.isAnnotation() &&
      !Next.isOneOf(tok::kw_for, tok::kw_while, tok::kw_do, tok::l_square))
    Window.erase(Window.begin());
}

/// Doubles each % that starts a PTX name, and not an operand such as %0, %k0 or
/// %k[name].
static std::string escapePercents(StringRef Text) {
  std::string Result;
  while (!Text.empty()) {
    if (Text.consume_front("%%")) {
      Result += "%%";
      continue;
    }
    if (Text.size() > 2 && Text[0] == '%' &&
        (llvm::isAlpha(Text[1]) || Text[1] == '_') && !llvm::isDigit(Text[2]) &&
        Text[2] != '[')
      Result += '%';
    Result += Text.front();
    Text = Text.drop_front();
  }
  return Result;
}

/// asm("mov.u32 %0, %laneid;" : "=r"(x))
void TokenMender::escapeRegisterNames() {
  unsigned First = 1;
  while (peek(First).isOneOf(tok::kw_volatile, tok::kw_inline, tok::l_paren))
    ++First;
  unsigned End = First;
  while (peek(End).is(tok::string_literal))
    ++End;
  // Without operands, a % stands for itself.
  if (!peek(End).isOneOf(tok::colon, tok::coloncolon))
    return;
  for (Token &Literal : MutableArrayRef(Window).slice(First, End - First)) {
    std::string Text = PP.getSpelling(Literal);
    if (std::string Escaped = escapePercents(Text); Escaped != Text)
      PP.CreateString(Escaped, Literal, Literal.getLocation(),
                      Literal.getLocation());
  }
}

TokenMender::Rule TokenMender::ruleFor(const Token &Tok) const {
  switch (Tok.getKind()) {
  case tok::lessless:
    return Previous != tok::kw_operator ? &TokenMender::joinOpeningChevrons
                                        : nullptr;
  case tok::lesslessless:
    return Previous == tok::kw_operator ? &TokenMender::splitOperatorName
                                        : nullptr;
  case tok::greater:
  case tok::greatergreater:
    return LaunchDepth == Depth ? &TokenMender::joinClosingChevrons : nullptr;
  case tok::l_brace:
    return LaunchDepth == Depth &&
                   (Previous == tok::lesslessless || Previous == tok::comma)
               ? &TokenMender::nameBracedDimensions
               : nullptr;
  case tok::identifier:
    return Tok.getIdentifierInfo() == Main && Depth == 0 &&
                   (Previous == tok::semi || Previous == tok::r_brace)
               ? &TokenMender::addReturnType
               : nullptr;
  case tok::annot_pragma_loop_hint:
    return &TokenMender::dropStrayLoopHint;
  case tok::kw_asm:
    return &TokenMender::escapeRegisterNames;
  default:
    return nullptr;
  }
}

void TokenMender::apply(Rule Mend, Token &Tok) {
  IsRecorded = PP.isBacktrackEnabled() && PP.IsPreviousCachedToken(Tok);
  Window = {Tok};
  (this->*Mend)();

  Tok = Window.front();
  if (IsRecorded)
    PP.ReplacePreviousCachedToken(Tok);
  // The rest come by here again in their turn.
  if (unsigned Count = Window.size() - 1) {
    auto Rest = std::make_unique<Token[]>(Count);
    llvm::copy(llvm::drop_begin(Window), Rest.get());
    PP.EnterTokenStream(std::move(Rest), Count, /*DisableMacroExpansion=*/true,
                        /*IsReinject=*/false);
  }
}

void TokenMender::track(const Token &Tok) {
  Previous = Tok.getKind();
  if (Tok.isOneOf(tok::l_paren, tok::l_square, tok::l_brace))
    ++Depth;
  else if (Tok.isOneOf(tok::r_paren, tok::r_square, tok::r_brace))
    --Depth;
  else if (Tok.is(tok::lesslessless))
    LaunchDepth = Depth;
  else if (Tok.isOneOf(tok::greatergreatergreater, tok::semi) &&
           LaunchDepth == Depth)
    LaunchDepth.reset();
}

void TokenMender::operator()(const Token &Tok) {
  if (IsReadingAhead)
    return;
  // The watcher is shown the very token that the parser is about to get.
  if (Rule Mend = ruleFor(Tok))
    apply(Mend, const_cast<Token &>(Tok));
  track(Tok);
}

void heddle::mendDialectTokens(Preprocessor &PP) {
  PP.setTokenWatcher(TokenMender(PP));
  // These steer messages that only NVIDIA's front end gives.
  for (StringRef Name :
       {"diag_default", "diag_suppress", "hd_warning_disable", "nv_abi",
        "nv_diag_default", "nv_diag_error", "nv_diag_once", "nv_diag_suppress",
        "nv_diag_warning", "nv_diagnostic", "nv_exec_check_disable"})
    PP.AddPragmaHandler(new EmptyPragmaHandler(Name));
}
