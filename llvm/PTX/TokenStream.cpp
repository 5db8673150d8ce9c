//===- TokenStream.cpp - Tokens, errors and constant expressions ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PTX/TokenStream.h"
#include "Support/SourceError.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace heddle;
using namespace heddle::ptx;

StringRef TokenStream::next() { return std::exchange(Current, lex(Rest)).Text; }

bool TokenStream::accept(StringRef Text) {
  if (!at(Text))
    return false;
  next();
  return true;
}

void TokenStream::expect(StringRef Text) {
  if (!accept(Text))
    failExpecting("'" + Text + "'");
}

StringRef TokenStream::expect(Token::Class Kind, StringRef Description) {
  if (!at(Kind))
    failExpecting(Description);
  return next();
}

void TokenStream::fail(const Twine &Text) {
  if (failed())
    return;
  Message = Text.str();
  ErrorOffset = Current.Text.data() - Whole.data();
  Current = {};
  Rest = {};
}

void TokenStream::failExpecting(const Twine &What) {
  std::string Found;
  raw_string_ostream OS(Found);
  printEscapedString(Current.Text, OS);
  fail("expected " + What +
       (at(Token::End) ? " at the end" : " before '" + Found + "'"));
}

Error TokenStream::takeError(StringRef FileName) const {
  if (!failed())
    return Error::success();
  StringRef Before = Whole.take_front(ErrorOffset);
  return make_error<SourceError>(FileName.str(), Before.count('\n') + 1,
                                 ErrorOffset - Before.rfind('\n'), Message);
}

namespace {

/// The value of a constant expression: .s64, .u64, .f64, or an exact .f32.
struct Number {
  Operand::Form Kind = Operand::Integer;
  uint64_t Bits = 0;
  bool IsUnsigned = false;

  static Number truth(bool Value) { return {Operand::Integer, Value}; }
  static Number real(double Value) {
    return {Operand::Double, bit_cast<uint64_t>(Value)};
  }
  bool isInteger() const { return Kind == Operand::Integer; }
  double toDouble() const {
    return Kind == Operand::Single ? bit_cast<float>(uint32_t(Bits))
                                   : bit_cast<double>(Bits);
  }
};

/// Evaluates by precedence climbing. The operators are C's.
class Evaluator {
public:
  explicit Evaluator(TokenStream &In) : In(In) {}
  Number conditional();
  Number literal();

private:
  Number binary(unsigned MinPrecedence);
  Number unary();
  Number applyToIntegers(StringRef Op, Number L, Number R);
  Number applyToFloats(StringRef Op, double L, double R);
  Number requireInteger(Number N) {
    if (!N.isInteger())
      In.fail("this operator needs an integer");
    return N;
  }

  TokenStream &In;
};

} // namespace

Number Evaluator::literal() {
  if (In.accept("WARP_SZ"))
    return {Operand::Integer, 32};
  if (!In.at(Token::Number)) {
    In.failExpecting("an operand");
    return {};
  }
  StringRef Text = In.peek().Text;
  Number N;
  bool Bad;
  if (Text.consume_front_insensitive("0f")) {
    N.Kind = Operand::Single;
    Bad = Text.size() != 8 || Text.getAsInteger(16, N.Bits);
  } else if (Text.consume_front_insensitive("0d")) {
    N.Kind = Operand::Double;
    Bad = Text.size() != 16 || Text.getAsInteger(16, N.Bits);
  } else if (!Text.starts_with_insensitive("0x") &&
             Text.find_first_of(".eE") != StringRef::npos) {
    double Value = 0;
    Bad = Text.getAsDouble(Value);
    N = Number::real(Value);
  } else {
    N.IsUnsigned = Text.consume_back("U");
    Bad = Text.getAsInteger(0, N.Bits);
    N.IsUnsigned |= int64_t(N.Bits) < 0;
  }
  if (Bad)
    In.fail("'" + In.peek().Text + "' is not a valid number");
  In.next();
  return N;
}

Number Evaluator::unary() {
  TokenStream::Nesting Level(In);
  if (In.accept("+"))
    return unary();
  if (In.accept("-")) {
    Number N = unary();
    N.Bits = N.isInteger()
                 ? -N.Bits
                 : N.Bits ^ (1ull << (N.Kind == Operand::Single ? 31 : 63));
    return N;
  }
  if (In.accept("!"))
    return Number::truth(!requireInteger(unary()).Bits);
  if (In.accept("~"))
    return {Operand::Integer, ~requireInteger(unary()).Bits, true};
  if (!In.accept("("))
    return literal();
  if (In.at(".s64") || In.at(".u64")) {
    bool IsUnsigned = In.next() == ".u64";
    In.expect(")");
    return {Operand::Integer, requireInteger(unary()).Bits, IsUnsigned};
  }
  Number N = conditional();
  In.expect(")");
  return N;
}

template <typename T>
static std::optional<bool> compare(StringRef Op, T L, T R) {
  return StringSwitch<std::optional<bool>>(Op)
      .Case("==", L == R)
      .Case("!=", L != R)
      .Case("<", L < R)
      .Case("<=", L <= R)
      .Case(">", L > R)
      .Case(">=", L >= R)
      .Default(std::nullopt);
}

Number Evaluator::applyToFloats(StringRef Op, double L, double R) {
  if (std::optional<bool> Result = compare(Op, L, R))
    return Number::truth(*Result);
  if (Op.size() != 1 || !StringRef("+-*/").contains(Op))
    In.fail("'" + Op + "' needs integers");
  return Number::real(Op == "+"   ? L + R
                      : Op == "-" ? L - R
                      : Op == "*" ? L * R
                                  : L / R);
}

Number Evaluator::applyToIntegers(StringRef Op, Number L, Number R) {
  bool IsUnsigned = L.IsUnsigned || R.IsUnsigned;
  uint64_t A = L.Bits, B = R.Bits;
  if (std::optional<bool> Result =
          IsUnsigned ? compare(Op, A, B) : compare<int64_t>(Op, A, B))
    return Number::truth(*Result);
  if (Op == "&&" || Op == "||")
    return Number::truth(Op == "&&" ? A && B : A || B);
  APInt Left(64, A);
  if (Op == "<<" || Op == ">>") {
    unsigned Count = std::min<uint64_t>(B, 64);
    Left = Op == "<<"     ? Left.shl(Count)
           : L.IsUnsigned ? Left.lshr(Count)
                          : Left.ashr(Count);
    return {Operand::Integer, Left.getZExtValue(), L.IsUnsigned};
  }
  if (Op == "/" || Op == "%") {
    if (!B) {
      In.fail("division by zero");
      return {};
    }
    // The remainder takes both operands as unsigned, whatever their types.
    if (Op == "%")
      return {Operand::Integer, A % B};
    return {Operand::Integer,
            IsUnsigned ? A / B : Left.sdiv(APInt(64, B)).getZExtValue(),
            IsUnsigned};
  }
  return {Operand::Integer,
          StringSwitch<uint64_t>(Op)
              .Case("+", A + B)
              .Case("-", A - B)
              .Case("*", A * B)
              .Case("&", A & B)
              .Case("|", A | B)
              .Default(A ^ B),
          IsUnsigned};
}

static unsigned precedence(StringRef Op) {
  return StringSwitch<unsigned>(Op)
      .Cases({"*", "/", "%"}, 10)
      .Cases({"+", "-"}, 9)
      .Cases({"<<", ">>"}, 8)
      .Cases({"<", "<=", ">", ">="}, 7)
      .Cases({"==", "!="}, 6)
      .Case("&", 5)
      .Case("^", 4)
      .Case("|", 3)
      .Case("&&", 2)
      .Case("||", 1)
      .Default(0);
}

Number Evaluator::binary(unsigned MinPrecedence) {
  Number L = unary();
  while (precedence(In.peek().Text) >= MinPrecedence) {
    StringRef Op = In.next();
    Number R = binary(precedence(Op) + 1);
    if (L.isInteger() != R.isInteger())
      In.fail("'" + Op + "' mixes an integer with a float");
    L = L.isInteger() ? applyToIntegers(Op, L, R)
                      : applyToFloats(Op, L.toDouble(), R.toDouble());
  }
  return L;
}

Number Evaluator::conditional() {
  TokenStream::Nesting Level(In);
  Number Condition = binary(1);
  if (!In.accept("?"))
    return Condition;
  Number IfTrue = conditional();
  In.expect(":");
  Number IfFalse = conditional();
  IfTrue.IsUnsigned = IfFalse.IsUnsigned |= IfTrue.IsUnsigned;
  return requireInteger(Condition).Bits ? IfTrue : IfFalse;
}

Operand TokenStream::constant() {
  Number N = Evaluator(*this).conditional();
  return {.Kind = N.Kind, .Value = N.Bits};
}

static uint64_t bitsOfInteger(TokenStream &In, Number N) {
  if (!N.isInteger())
    In.fail("expected an integer, not a float");
  return N.Bits;
}

uint64_t TokenStream::integer() {
  return bitsOfInteger(*this, Evaluator(*this).conditional());
}

uint64_t TokenStream::integerLiteral() {
  return bitsOfInteger(*this, Evaluator(*this).literal());
}
