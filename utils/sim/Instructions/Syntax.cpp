//===- Syntax.cpp - An instruction's text, taken apart --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Instructions/Syntax.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include <bit>

using namespace llvm;
using namespace heddle::sim;

/// Removes the text up to a space that is not in parentheses.
static StringRef takeToken(StringRef &Text) {
  size_t End = 0;
  for (int Depth = 0; End != Text.size() && (Depth || Text[End] != ' '); ++End)
    Depth += (Text[End] == '(') - (Text[End] == ')');
  StringRef Token = Text.take_front(End);
  Text = Text.drop_front(End).ltrim();
  return Token;
}

Syntax::Syntax(const Target &GPU, unsigned WaveSize, StringRef Text,
               uint32_t FirstWord)
    : GPU(GPU), WaveSize(WaveSize), Name(takeToken(Text)),
      FirstWord(FirstWord) {
  IsSDWA = Name.consume_back("_sdwa");
  for (StringRef Suffix : {"_dpp", "_e32", "_e64"})
    HasEncodingSuffix |= Name.consume_back(Suffix);

  // Commas join the operands, and spaces the modifiers after them.
  for (bool IsOperand = true; !Text.empty();) {
    StringRef Token = takeToken(Text);
    bool HasComma = Token.consume_back(",");
    (IsOperand ? Operands : Modifiers).push_back(Token);
    IsOperand = HasComma;
  }
}

static std::optional<Operand> parseNamedRegister(StringRef Text) {
  constexpr uint64_t Limit = UINT32_MAX;
  return StringSwitch<std::optional<Operand>>(Text)
      .Case("off", Operand())
      .Case("null", Operand::constant(0))
      .Case("vcc", Operand::scalar(VCC, 2))
      .Case("vcc_lo", Operand::scalar(VCC))
      .Case("vcc_hi", Operand::scalar(VCC + 1))
      .Case("exec", Operand::scalar(EXEC, 2))
      .Case("exec_lo", Operand::scalar(EXEC))
      .Case("exec_hi", Operand::scalar(EXEC + 1))
      .Case("flat_scratch", Operand::scalar(FlatScratch, 2))
      .Case("flat_scratch_lo", Operand::scalar(FlatScratch))
      .Case("flat_scratch_hi", Operand::scalar(FlatScratch + 1))
      .Case("m0", Operand::scalar(M0))
      .Case("src_scc", Operand::scalar(SCC))
      .Case("src_shared_base", Operand::constant(SharedAperture))
      .Case("src_shared_limit", Operand::constant(SharedAperture + Limit))
      .Case("src_private_base", Operand::constant(PrivateAperture))
      .Case("src_private_limit", Operand::constant(PrivateAperture + Limit))
      .Default(std::nullopt);
}

/// Parses the likes of s4, v[2:3] and v1.h.
static std::optional<Operand> parseNumberedRegister(StringRef Text) {
  Operand Op;
  Op.Kind = Text.starts_with("v") || Text.starts_with("a") ? Operand::Vector
                                                           : Operand::Scalar;
  if (Text.consume_front("ttmp"))
    Op.Reg = TTMP0;
  else if (Text.consume_front("a"))
    Op.Reg = AGPR0;
  else if (!Text.consume_front("v") && !Text.consume_front("s"))
    return std::nullopt;

  Op.High = Text.consume_back(".h");
  Text.consume_back(".l");
  auto [FirstText, LastText] = Text.trim("[]").split(':');
  unsigned First, Last;
  if (!to_integer(FirstText, First) ||
      !to_integer(LastText.empty() ? FirstText : LastText, Last))
    return std::nullopt;
  Op.Reg += First;
  Op.Count = Last - First + 1;
  return Op;
}

/// The bits that an inline constant such as 0.5 supplies.
static uint64_t encodeInlineFloat(double Value, Type Ty) {
  // The disassembler prints 1/(2*pi) in the operand's own precision.
  if (is64Bit(Ty))
    return std::bit_cast<uint64_t>(Value);
  uint32_t Single = std::bit_cast<uint32_t>(float(Value));
  switch (Ty) {
  case Type::F16:
  case Type::PairF16:
    return std::bit_cast<uint16_t>(_Float16(Value));
  case Type::BF16:
    return Single >> 16;
  case Type::PairBF16:
    return (Single >> 16) * 0x10001;
  default:
    return Single;
  }
}

static std::optional<Operand> parseConstant(StringRef Text, Type Ty) {
  if (Text.contains('.')) {
    double Value;
    if (!to_float(Text, Value))
      return std::nullopt;
    return Operand::constant(encodeInlineFloat(Value, Ty));
  }
  int64_t Value;
  if (!to_integer(Text, Value))
    return std::nullopt;
  // Literals, which have 32 bits, are printed in hexadecimal.
  if (Text.starts_with("0x") && Ty == Type::F64)
    return Operand::constant(uint64_t(Value) << 32);
  if (Text.starts_with("0x") && Ty == Type::I64)
    return Operand::constant(int32_t(Value));
  return Operand::constant(Value);
}

Operand Syntax::parseOperand(StringRef Text, Type Ty) {
  auto Unwrap = [&](StringRef Open, StringRef Close) {
    return Text.consume_front(Open) && Text.consume_back(Close);
  };
  bool Negate = Unwrap("neg(", ")") || (Text.size() > 1 && !isDigit(Text[1]) &&
                                        Text.consume_front("-"));
  bool Absolute = Unwrap("|", "|");
  bool SignExtend = Unwrap("sext(", ")");
  Unwrap("lit(", ")");

  std::optional<Operand> Op = parseNamedRegister(Text);
  if (!Op)
    Op = parseNumberedRegister(Text);
  if (!Op && (Op = parseConstant(Text, Ty)))
    Op->Inline = !Text.starts_with("0x");
  if (!Op) {
    reject("unknown operand '" + Text + "'");
    return {};
  }
  Op->Negate = Negate;
  Op->Absolute = Absolute;
  Op->SignExtend = SignExtend;
  if (Op->isVector()) {
    unsigned &Needed = Op->Reg >= AGPR0 ? AGPRs : VGPRs;
    Needed = std::max<unsigned>(Needed, Op->Reg % AGPR0 + Op->Count);
  }
  return *Op;
}

StringRef Syntax::text() {
  if (operandsLeft())
    return Operands[NextOperand++];
  reject("too few operands");
  return "off";
}

Operand Syntax::require(Operand Op, bool Acceptable) {
  if (!Acceptable)
    reject("operand " + Twine(NextOperand) + " is of the wrong kind");
  return Op;
}

Operand Syntax::source(Type Ty) { return parseOperand(text(), Ty); }

Operand Syntax::scalarSource(Type Ty) {
  Operand Op = source(Ty);
  return require(Op, !Op.isVector());
}

Operand Syntax::destination() {
  StringRef Text = text();
  if (Text == "null")
    return Operand::scalar(Discard, 2);
  Operand Op = parseOperand(Text, Type::U32);
  return require(Op, Op.Count);
}

Operand Syntax::scalarDestination() {
  Operand Op = destination();
  return require(Op, !Op.isVector());
}

Operand Syntax::vector() {
  Operand Op = source();
  return require(Op, Op.isVector());
}

std::optional<StringRef> Syntax::modifier(StringRef Key) {
  auto *Found = find_if(
      Modifiers, [&](StringRef Text) { return Text.split(':').first == Key; });
  if (Found == Modifiers.end())
    return std::nullopt;
  StringRef Value = Found->split(':').second;
  Modifiers.erase(Found);
  return Value;
}

int64_t Syntax::number(StringRef Key, int64_t Default) {
  int64_t Value = Default;
  if (std::optional<StringRef> Text = modifier(Key))
    if (!to_integer(*Text, Value))
      reject("unknown value of modifier '" + Key + "'");
  return Value;
}

SmallVector<unsigned> Syntax::list(StringRef Key) {
  // Every list of the instruction sets is of single digits.
  SmallVector<unsigned> Elements;
  for (char C : modifier(Key).value_or(""))
    if (isDigit(C))
      Elements.push_back(C - '0');
  return Elements;
}

unsigned Syntax::bits(StringRef Key, unsigned Default) {
  SmallVector<unsigned> Elements = list(Key);
  unsigned Mask = 0;
  for (unsigned Element : reverse(Elements))
    Mask = Mask << 1 | Element;
  return Elements.empty() ? Default : Mask;
}

void Syntax::ignoreRest() {
  NextOperand = Operands.size();
  Modifiers.clear();
}

void Syntax::reject(const Twine &Reason) {
  if (Problem.empty())
    Problem = Reason.str();
}

std::string Syntax::problem() const {
  if (!Problem.empty())
    return Problem;
  if (operandsLeft())
    return "too many operands";
  if (!Modifiers.empty())
    return ("unknown modifier '" + Modifiers.front() + "'").str();
  return "";
}
