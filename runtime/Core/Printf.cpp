//===- Printf.cpp - Formats what kernels print ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Printf.h"
#include "ABI/Services.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>

using namespace heddle;
using abi::FormatScanner;

namespace {

/// Gives zeros past the end.
struct PayloadReader {
  template <typename T> T read() {
    T Value = {};
    Rest.remove_prefix(
        Rest.copy(reinterpret_cast<char *>(&Value), sizeof Value));
    return Value;
  }

  std::string readString() {
    std::string Text(Rest.substr(0, Rest.find('\0')));
    Rest.remove_prefix(std::min(Text.size() + 1, Rest.size()));
    return Text;
  }

  std::string_view Rest;
};

} // namespace

template <typename... Ts>
static void append(std::string &Output, const std::string &Format,
                   Ts... Values) {
  int Size = std::snprintf(nullptr, 0, Format.c_str(), Values...);
  if (Size <= 0)
    return;
  size_t Start = Output.size();
  Output.resize(Start + Size);
  std::snprintf(&Output[Start], Size + 1, Format.c_str(), Values...);
}

/// \p Conversion lacks its last character \p C, and any 'l' or its like.
static void convert(std::string &Output, const std::string &Conversion, char C,
                    FormatScanner::Role Role, PayloadReader &Reader) {
  if (Role == FormatScanner::Word)
    return append(Output, Conversion + C, int(Reader.read<int64_t>()));
  // An 'h' has no meaning for the rest, but the C library may give it one.
  std::string Plain = Conversion;
  std::erase(Plain, 'h');
  if (C == 's')
    append(Output, Plain + C, Reader.readString().c_str());
  else if (C == 'p')
    append(Output, Plain + C, Reader.read<void *>());
  else if (std::strchr("diouxX", C))
    append(Output, Plain + "ll" + C, Reader.read<long long>());
  else
    append(Output, Plain + C, Reader.read<double>());
}

void runtime::formatPrintf(std::string_view Payload, std::string &Output) {
  PayloadReader Reader = {Payload};
  FormatScanner Scanner;
  // The current conversion, as written and as the C library will get it.
  std::string Written, Conversion;
  while (!Reader.Rest.empty()) {
    char C = Reader.read<char>();
    switch (FormatScanner::Role Role = Scanner.step(C)) {
    case FormatScanner::InConversion:
      Written += C;
      if (!abi::isOneOf(C, "lLjzt"))
        Conversion += C;
      continue;
    case FormatScanner::Star:
      Written += C;
      // A negative precision counts as none.
      if (int Number = Reader.read<int64_t>();
          Number < 0 && Conversion.ends_with('.'))
        Conversion.pop_back();
      else
        Conversion += std::to_string(Number);
      continue;
    case FormatScanner::Malformed:
      Output += Written;
      [[fallthrough]];
    case FormatScanner::Text:
      Output += C;
      break;
    default:
      convert(Output, Conversion, C, Role, Reader);
    }
    Written.clear();
    Conversion.clear();
  }
  Output += Written;
}

std::string runtime::formatAssertion(std::string_view Payload) {
  PayloadReader Reader = {Payload};
  auto Line = Reader.read<uint32_t>();
  auto BlockX = Reader.read<uint32_t>();
  auto [BlockY, BlockZ, X, Y, Z] = Reader.read<std::array<uint16_t, 5>>();
  std::string File = Reader.readString();
  std::string Function = Reader.readString();
  std::string Message;
  append(Message,
         "%s:%u: %s: block: [%u,%d,%d], thread: [%d,%d,%d] Assertion `%s` "
         "failed.\n",
         File.c_str(), Line, Function.c_str(), BlockX, BlockY, BlockZ, X, Y, Z,
         Reader.readString().c_str());
  return Message;
}
