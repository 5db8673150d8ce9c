//===- Text.cpp - A fat binary as text ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "FatBinary/Text.h"

#include <cstring>

using namespace heddle;

static constexpr std::string_view Title =
    "// Not PTX, but a Heddle fat binary in hexadecimal.";
static constexpr std::string_view Digits = "0123456789abcdef";
static constexpr size_t BytesPerLine = 40;

std::string fatbin::toText(std::string_view Container) {
  std::string Text(Title);
  for (size_t I = 0; I < Container.size(); ++I) {
    if (I % BytesPerLine == 0)
      Text += '\n';
    unsigned char Byte = Container[I];
    Text += {Digits[Byte / 16], Digits[Byte % 16]};
  }
  return Text + '\n';
}

bool fatbin::isText(const char *Bytes) {
  return !std::strncmp(Bytes, Title.data(), Title.size());
}

std::string fatbin::fromText(std::string_view Text) {
  std::string Container;
  unsigned Byte = 0, Count = 0;
  for (char C : Text.substr(Title.size())) {
    size_t Digit = Digits.find(C);
    if (Digit == Digits.npos)
      continue;
    Byte = Byte * 16 + Digit;
    if (++Count % 2 == 0)
      Container += char(Byte);
  }
  return Container;
}
