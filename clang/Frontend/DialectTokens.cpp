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
#include "Frontend/ExecutionSpaces.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace {

class TokenMender {
public:
  TokenMender(Preprocessor &PP, const heddle::TemplateSpaces &Templates)
      : PP(PP), Templates(Templates), Main(PP.getIdentifierInfo("main")) {}

  void operator()(const Token &Tok);

private:
  using Rule = void (TokenMender::*)();
  Rule ruleFor(const Token &Tok) const;
  void apply(Rule Mend, Token &Tok);
  void track(const Token &Tok);

  const Token &peek(unsigned Index);
  void merge(tok::TokenKind Kind);
  void insert(unsigned Index, tok::TokenKind Kind);
  void insertWord(unsigned Index, StringRef Word);
  bool isAttribute(unsigned Index, StringRef Name);
  bool startsDeclaration() const;

  void joinOpeningChevrons();
  void joinClosingChevrons();
  void splitOperatorName();
  void nameBracedDimensions();
  void addReturnType();
  void dropStrayLoopHint();
  void escapeRegisterNames();
  void separateOperands();
  void addExecutionSpaces();
  void addTemplateKeyword();
  void dropDeviceBesideShared();
  void defineSizedShared();

  Preprocessor &PP;
  const heddle::TemplateSpaces &Templates;
  const IdentifierInfo *Main;
  /// The current token, and those that a rule has read ahead.
  SmallVector<Token> Window;
  /// Whether the parser, trying something out, keeps a copy of each token.
  bool IsRecorded = false;
  bool IsReadingAhead = false;

  tok::TokenKind Previous = tok::semi, BeforePrevious = tok::semi;
  /// The number of open brackets of all kinds.
  int Depth = 0;
  /// Between <<< and >>>, the depth of those.
  std::optional<int> LaunchDepth;
  /// In an asm statement, the depth of its operands.
  std::optional<int> AsmDepth;
  /// Set in the head of a template or friend declaration, where `A<T>::f<N>(`
  /// declares and does not call.
  std::optional<int> DeclaratorDepth;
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

void TokenMender::insert(unsigned Index, tok::TokenKind Kind) {
  Token New;
  New.startToken();
  New.setKind(Kind);
  New.setLocation(Window[0].getLocation());
  Window.insert(Window.begin() + Index, New);
}

void TokenMender::insertWord(unsigned Index, StringRef Word) {
  IdentifierInfo *Name = PP.getIdentifierInfo(Word);
  insert(Index, Name->getTokenID());
  Window[Index].setIdentifierInfo(Name);
}

/// The number of tokens in __attribute__((name)).
static constexpr unsigned AttributeLength = 6;

bool TokenMender::isAttribute(unsigned Index, StringRef Name) {
  return peek(Index).is(tok::kw___attribute) &&
         peek(Index + 3).is(tok::identifier) &&
         peek(Index + 3).getIdentifierInfo()->getName() == Name &&
         peek(Index + 4).is(tok::r_paren) && peek(Index + 5).is(tok::r_paren);
}

bool TokenMender::startsDeclaration() const {
  return llvm::is_contained({tok::semi, tok::l_brace, tok::r_brace}, Previous);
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
void TokenMender::nameBracedDimensions() { insertWord(0, "dim3"); }

/// main() {}
void TokenMender::addReturnType() {
  if (peek(1).is(tok::l_paren))
    insertWord(0, "int");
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

/// asm("..." :: "r"(a) "l"(b))
void TokenMender::separateOperands() { insert(0, tok::comma); }

/// template void f<int>(int); without the template's __device__ or __global__.
void TokenMender::addExecutionSpaces() {
  if (peek(1).isOneOf(tok::less, tok::kw_class, tok::kw_struct))
    return;
  const IdentifierInfo *Name = nullptr;
  for (int Index = 1, Angles = 0; Angles || peek(Index).isNot(tok::l_paren);
       ++Index) {
    const Token &Tok = peek(Index);
    if (Tok.isOneOf(tok::kw___attribute, tok::kw_operator, tok::semi, tok::eof))
      return;
    Angles += Tok.is(tok::less) - Tok.is(tok::greater) -
              2 * Tok.is(tok::greatergreater) -
              3 * Tok.is(tok::greatergreatergreater);
    if (!Angles && Tok.is(tok::identifier))
      Name = Tok.getIdentifierInfo();
  }
  for (StringRef Space : Templates.attributesOf(Name)) {
    for (tok::TokenKind Kind : {tok::r_paren, tok::r_paren})
      insert(1, Kind);
    insertWord(1, Space);
    for (tok::TokenKind Kind : {tok::l_paren, tok::l_paren})
      insert(1, Kind);
    insertWord(1, "__attribute__");
  }
}

/// Cast<T>::apply<N>(x), where apply is a template. Without the keyword, this
/// is a chained comparison, which Clang refuses.
void TokenMender::addTemplateKeyword() {
  if (peek(1).isNot(tok::less))
    return;
  unsigned Index = 2;
  for (;; ++Index) {
    const Token &Tok = peek(Index);
    // After a member access, a comma could separate two comparisons.
    if (!Tok.isOneOf(tok::numeric_constant, tok::coloncolon, tok::star) &&
        (Tok.isAnnotation() || !Tok.getIdentifierInfo() ||
         Tok.getIdentifierInfo()->isCPlusPlusOperatorKeyword()) &&
        !(Tok.is(tok::comma) && BeforePrevious == tok::greater))
      break;
  }
  if (peek(Index).is(tok::greater) && peek(Index + 1).is(tok::l_paren))
    insertWord(0, "template");
}

/// __device__ __shared__ int s; in a function.
void TokenMender::dropDeviceBesideShared() {
  for (unsigned Device : {0u, AttributeLength})
    if (isAttribute(0, Device ? "shared" : "device") &&
        isAttribute(AttributeLength, Device ? "device" : "shared"))
      Window.erase(Window.begin() + Device,
                   Window.begin() + Device + AttributeLength);
}

/// extern __shared__ float s[16]; which nvcc takes for a definition.
void TokenMender::defineSizedShared() {
  if (PP.getLangOpts().GPURelocatableDeviceCode || !isAttribute(1, "shared"))
    return;
  bool HasSize = false;
  for (unsigned Index = 1; !peek(Index).isOneOf(tok::semi, tok::eof); ++Index) {
    if (peek(Index).is(tok::l_square) && peek(Index + 1).is(tok::r_square))
      return;
    HasSize |= peek(Index).isOneOf(tok::l_square, tok::star);
  }
  if (HasSize)
    Window.erase(Window.begin());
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
    if (Depth && DeclaratorDepth != Depth &&
        (Previous == tok::period || Previous == tok::arrow ||
         (Previous == tok::coloncolon && BeforePrevious == tok::greater)))
      return Templates.contains(Tok.getIdentifierInfo())
                 ? &TokenMender::addTemplateKeyword
                 : nullptr;
    return Tok.getIdentifierInfo() == Main && Depth == 0 && startsDeclaration()
               ? &TokenMender::addReturnType
               : nullptr;
  case tok::annot_pragma_loop_hint:
    return &TokenMender::dropStrayLoopHint;
  case tok::kw_asm:
    return &TokenMender::escapeRegisterNames;
  case tok::string_literal:
    return AsmDepth == Depth && Previous == tok::r_paren
               ? &TokenMender::separateOperands
               : nullptr;
  case tok::kw_template:
    return startsDeclaration() || Previous == tok::kw_extern
               ? &TokenMender::addExecutionSpaces
               : nullptr;
  case tok::kw___attribute:
    return Depth ? &TokenMender::dropDeviceBesideShared : nullptr;
  case tok::kw_extern:
    return &TokenMender::defineSizedShared;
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
  if (Tok.isOneOf(tok::kw_template, tok::kw_friend) &&
      !llvm::is_contained({tok::period, tok::arrow, tok::coloncolon}, Previous))
    DeclaratorDepth = Depth;
  else if (Tok.isOneOf(tok::l_brace, tok::equal, tok::semi) &&
           DeclaratorDepth == Depth)
    DeclaratorDepth.reset();
  BeforePrevious = std::exchange(Previous, Tok.getKind());
  if (Tok.isOneOf(tok::l_paren, tok::l_square, tok::l_brace))
    ++Depth;
  else if (Tok.isOneOf(tok::r_paren, tok::r_square, tok::r_brace))
    --Depth;
  else if (Tok.is(tok::lesslessless))
    LaunchDepth = Depth;
  else if (Tok.isOneOf(tok::greatergreatergreater, tok::semi) &&
           LaunchDepth == Depth)
    LaunchDepth.reset();
  else if (Tok.is(tok::kw_asm))
    AsmDepth = Depth + 1;
  if (Tok.is(tok::r_paren) && AsmDepth == Depth + 1)
    AsmDepth.reset();
}

void TokenMender::operator()(const Token &Tok) {
  if (IsReadingAhead)
    return;
  // The watcher is shown the very token that the parser is about to get.
  if (Rule Mend = ruleFor(Tok))
    apply(Mend, const_cast<Token &>(Tok));
  track(Tok);
}

void heddle::mendDialectTokens(Preprocessor &PP,
                               const TemplateSpaces &Templates) {
  PP.setTokenWatcher(TokenMender(PP, Templates));
  // These steer messages that only NVIDIA's front end gives.
  for (StringRef Name :
       {"diag_default", "diag_suppress", "hd_warning_disable", "nv_abi",
        "nv_diag_default", "nv_diag_error", "nv_diag_once", "nv_diag_suppress",
        "nv_diag_warning", "nv_diagnostic", "nv_exec_check_disable"})
    PP.AddPragmaHandler(new EmptyPragmaHandler(Name));
}
