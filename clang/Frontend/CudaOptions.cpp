//===- CudaOptions.cpp - What Heddle adds to a -cc1 command ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Frontend/CudaOptions.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace heddle;

static constexpr StringLiteral Prefix = "-heddle-";

/// Calls \p Visit with the name and the field of each option.
static void forEachOption(auto &Options, auto Visit) {
  Visit("O", Options.Device.OptLevel);
  Visit("line-info", Options.Device.LineInfo);
  Visit("for-debugger", Options.Device.ForDebugger);
  Visit("checks-memory", Options.Device.ChecksMemory);
  Visit("cuda-arch", Options.Device.CudaArch);
  Visit("arch", Options.Device.Archs);
  Visit("host-only", Options.HostOnly);
  Visit("device-only", Options.DeviceOnly);
  Visit("relocatable", Options.Relocatable);
  Visit("id", Options.ID);
  Visit("fast-math", Options.FastMath);
  Visit("flush-denormals", Options.FlushDenormals);
  Visit("approximate-division", Options.ApproximateDivision);
  Visit("approximate-sqrt", Options.ApproximateSqrt);
  Visit("no-fma", Options.NoFusedMultiplyAdd);
  Visit("restrict", Options.RestrictKernelPointers);
  Visit("print-resources", Options.PrintResources);
  Visit("temps", Options.TempsPrefix);
  Visit("host-macro", Options.HostMacros);
  Visit("device-macro", Options.DeviceMacros);
  Visit("environment", Options.Environment);
}

namespace {

struct Renderer {
  void operator()(StringRef Name, bool Value) {
    if (Value)
      Args.push_back((Prefix + Name).str());
  }
  void operator()(StringRef Name, const std::string &Value) {
    if (!Value.empty())
      Args.push_back((Prefix + Name + "=" + Value).str());
  }
  void operator()(StringRef Name, unsigned Value) {
    (*this)(Name, utostr(Value));
  }
  void operator()(StringRef Name, const Arch &Value) {
    (*this)(Name, Value.name());
  }
  template <typename T>
  void operator()(StringRef Name, const std::vector<T> &Values) {
    for (const T &Value : Values)
      (*this)(Name, Value);
  }

  std::vector<std::string> &Args;
};

} // namespace

std::vector<std::string> CudaOptions::render() const {
  std::vector<std::string> Args;
  forEachOption(*this, Renderer{Args});
  return Args;
}

static bool parse(StringRef Text, bool &Field) {
  Field = true;
  return Text.empty();
}

static bool parse(StringRef Text, unsigned &Field) {
  return to_integer(Text, Field);
}

static bool parse(StringRef Text, std::string &Field) {
  Field = Text;
  return true;
}

static bool parse(StringRef Text, std::vector<std::string> &Field) {
  Field.emplace_back(Text);
  return true;
}

static bool parse(StringRef Text, std::vector<Arch> &Field) {
  std::optional<Arch> Parsed = expectedToOptional(Arch::parse(Text));
  if (Parsed)
    Field.push_back(*Parsed);
  return Parsed.has_value();
}

Expected<CudaOptions> CudaOptions::take(SmallVectorImpl<const char *> &Args) {
  // They come first, so that none is mistaken for another option's value.
  auto *End =
      find_if_not(Args, [](StringRef Arg) { return Arg.starts_with(Prefix); });
  CudaOptions Options;
  for (StringRef Arg : make_range(Args.begin(), End)) {
    auto [Name, Text] = Arg.drop_front(Prefix.size()).split('=');
    bool Valid = false;
    forEachOption(Options, [&](StringRef Candidate, auto &Field) {
      if (Candidate == Name)
        Valid = parse(Text, Field);
    });
    if (!Valid)
      return createStringError("invalid argument '" + Arg + "'");
  }
  Args.erase(Args.begin(), End);
  return Options;
}
