//===- Parse.cpp - Reads an nvcc command line -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Nvcc/Options.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Process.h"

using namespace llvm;
using namespace heddle;
using namespace heddle::nvcc;

std::vector<std::string> nvcc::splitList(StringRef Text) {
  std::vector<std::string> Items(1);
  bool IsQuoted = false;
  int Brackets = 0;
  while (!Text.empty()) {
    if (Text.consume_front("\\,")) {
      Items.back() += ',';
      continue;
    }
    char C = Text.front();
    Text = Text.drop_front();
    IsQuoted ^= C == '"';
    Brackets += (C == '[') - (C == ']');
    if (C == ',' && !IsQuoted && Brackets <= 0)
      Items.emplace_back();
    else
      Items.back() += C;
  }
  erase(Items, "");
  return Items;
}

std::vector<std::string> nvcc::splitWords(StringRef Text) {
  BumpPtrAllocator Allocator;
  StringSaver Saver(Allocator);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(Text, Saver, Words);
  return {Words.begin(), Words.end()};
}

static const Option *findOption(StringRef Name) {
  bool IsLong = Name.consume_front("--");
  Name.consume_front("-");
  // nvcc takes some long names with one dash, so all are taken.
  const Option *Found = find_if(allOptions(), [&](const Option &O) {
    return O.Long == Name || (!IsLong && O.Short == Name);
  });
  return Found == allOptions().end() ? nullptr : Found;
}

namespace {

struct Match {
  const Option *Entry = nullptr;
  /// The value, if it is in the same argument.
  std::optional<StringRef> Value;
};

class Parser {
public:
  explicit Parser(Request &R) : R(R) {}
  Error parse(ArrayRef<std::string> Args);

private:
  Error apply(const Option &O, StringRef Value);
  Error parseFile(StringRef Path);

  Request &R;
  unsigned OpenFiles = 0;
};

} // namespace

static Match match(StringRef Arg) {
  auto [Name, Value] = Arg.split('=');
  if (const Option *O = findOption(Name)) {
    if (Name == Arg)
      return {O, std::nullopt};
    return {O->Form == Option::Flag ? nullptr : O, Value};
  }
  // Short options take a joined value, but -march is not -m with "arch".
  if (Arg.starts_with("-isystem"))
    return {findOption("-isystem"), Arg.drop_front(strlen("-isystem"))};
  Value = Arg.drop_front(2);
  if (StringRef("DILOUlox").contains(Arg[1]) ||
      (StringRef("mt").contains(Arg[1]) && all_of(Value, isDigit)))
    return {findOption(Arg.take_front(2)), Value};
  return {};
}

Error Parser::parseFile(StringRef Path) {
  constexpr unsigned MaxOpenFiles = 15;
  if (OpenFiles == MaxOpenFiles)
    return createStringError("'" + Path + "' is nested too deeply");
  if (std::error_code EC = sys::fs::access(Path, sys::fs::AccessMode::Exist))
    return createFileError(Path, EC);
  std::string Reference = ("@" + Path).str();
  SmallVector<const char *> Words = {Reference.c_str()};
  BumpPtrAllocator Allocator;
  if (Error E = cl::ExpansionContext(Allocator, cl::TokenizeGNUCommandLine)
                    .expandResponseFiles(Words))
    return E;
  ++OpenFiles;
  Error E = parse(std::vector<std::string>(Words.begin(), Words.end()));
  --OpenFiles;
  return E;
}

Error Parser::apply(const Option &O, StringRef Value) {
  if (O.Status == Option::Refused)
    return createStringError("option '--" + O.Long +
                             "' is not supported: " + O.Help);
  for (const std::string &Item :
       O.Form == Option::List ? splitList(Value) : std::vector{Value.str()}) {
    if (O.Long == "options-file") {
      if (Error E = parseFile(Item))
        return E;
    } else if (Error E = O.Apply ? O.Apply(R, Item) : Error::success()) {
      return createStringError("option '--" + O.Long +
                               "': " + toString(std::move(E)));
    }
  }
  return Error::success();
}

Error Parser::parse(ArrayRef<std::string> Args) {
  while (!Args.empty()) {
    StringRef Arg = Args.consume_front();
    if (Arg.consume_front("@")) {
      if (Error E = parseFile(Arg))
        return E;
      continue;
    }
    if (!Arg.starts_with("-") || Arg == "-") {
      if (!Arg.empty())
        R.Inputs.emplace_back(Arg);
      continue;
    }
    auto [O, Value] = match(Arg);
    if (!O) {
      // Its place among the other options for the host can matter.
      R.Unknown.emplace_back(Arg);
      R.Host.emplace_back(Arg);
      continue;
    }
    if (O->Form != Option::Flag && !Value) {
      if (Args.empty())
        return createStringError("option '" + Arg + "' needs a value");
      Value = Args.consume_front();
    }
    if (Error E = apply(*O, Value.value_or("")))
      return E;
  }
  return Error::success();
}

Expected<Request> nvcc::parseCommandLine(ArrayRef<const char *> Args) {
  Request R;
  auto Variable = [&](StringRef Name) {
    std::string Value = sys::Process::GetEnv(Name).value_or("");
    if (!Value.empty())
      R.Driver.Cuda.Environment.push_back((Name + "=" + Value).str());
    return Value;
  };
  R.HostCompiler = Variable("NVCC_CCBIN");
  std::vector<std::string> All = splitWords(Variable("NVCC_PREPEND_FLAGS"));
  append_range(All, Args);
  append_range(All, splitWords(Variable("NVCC_APPEND_FLAGS")));
  if (Error E = Parser(R).parse(All))
    return E;
  if (!R.Unknown.empty() && !R.ForwardUnknown)
    return createStringError("unknown option '" + R.Unknown.front() +
                             "'; -Xcompiler passes one to the host compiler");
  return R;
}
