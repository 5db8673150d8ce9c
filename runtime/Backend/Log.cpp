//===- Log.cpp - Lines on standard error ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Backend/Log.h"
#include "FatBinary/Module.h"

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cxxabi.h>

/// Copies and frees a string from malloc.
static std::string adopt(char *Text) {
  std::string Copy = Text;
  free(Text);
  return Copy;
}

static std::string formatList(const char *Format, va_list Arguments) {
  char *Text;
  return vasprintf(&Text, Format, Arguments) < 0 ? Format : adopt(Text);
}

bool heddle::backend::isEnabled(const char *Variable) {
  const char *Value = getenv(Variable);
  return Value && *Value && strcmp(Value, "0") != 0;
}

bool heddle::backend::isLogging() {
  static const bool IsOn = isEnabled("HEDDLE_LOG");
  return IsOn;
}

void heddle::backend::report(const char *Format, ...) {
  va_list Arguments;
  va_start(Arguments, Format);
  fputs(("heddle: " + formatList(Format, Arguments) + '\n').c_str(), stderr);
  va_end(Arguments);
}

std::string heddle::backend::format(const char *Format, ...) {
  va_list Arguments;
  va_start(Arguments, Format);
  std::string Text = formatList(Format, Arguments);
  va_end(Arguments);
  return Text;
}

std::string heddle::backend::demangle(const std::string &Symbol) {
  std::string Name(fatbin::withoutSourceID(Symbol));
  // The demangler would read a plain name such as "f" as a type.
  char *Text =
      Name.starts_with("_Z")
          ? __cxxabiv1::__cxa_demangle(Name.c_str(), nullptr, nullptr, nullptr)
          : nullptr;
  return Text ? adopt(Text) : Name;
}
