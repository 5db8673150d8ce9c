//===- Syntax.cpp - The syntax tree of PTX --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PTX/Syntax.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace heddle::ptx;

std::optional<DataType> DataType::find(StringRef Name) {
  using Result = std::optional<DataType>;
  unsigned Lanes = Name.consume_back("x2") ? 2 : 1;
  Result T =
      StringSwitch<Result>(Name)
          .Case("pred", Pred)
          .Case("f16", F16)
          .Case("f32", F32)
          .Case("f64", F64)
          .Case("bf16", DataType{BFloat, 16})
          .Case("tf32", DataType{TensorFloat, 32})
          .Case("e4m3", DataType{E4M3, 8})
          .Case("e5m2", DataType{E5M2, 8})
          .Cases({"texref", "samplerref", "surfref"}, DataType{Opaque, 64})
          .Default(std::nullopt);
  size_t Letter = StringRef("bus").find(Name.take_front());
  unsigned Width;
  if (!T && Letter != StringRef::npos &&
      !Name.substr(1).getAsInteger(10, Width) && isPowerOf2_32(Width) &&
      Width <= 128)
    T = DataType{Class(Letter), Width};
  if (!T || (Lanes == 2 && (T->Width < 8 || T->Width > 32)))
    return std::nullopt;
  T->Lanes = Lanes;
  return T;
}

std::optional<Space> heddle::ptx::findSpace(StringRef Name) {
  return StringSwitch<std::optional<Space>>(Name)
      .Case("reg", Space::Register)
      .Case("global", Space::Global)
      .Case("const", Space::Constant)
      .Cases({"shared", "shared::cta"}, Space::Shared)
      .Case("local", Space::Local)
      .Cases({"param", "param::entry", "param::func"}, Space::Param)
      .Default(std::nullopt);
}

std::string InstructionSyntax::mnemonic() const {
  std::string Text = Opcode.str();
  for (StringRef Modifier : Modifiers)
    (Text += '.') += Modifier;
  return Text;
}
