//===- Link.cpp - The link, in process ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Driver/Link.h"
#include "Driver/Toolkit.h"
#include "lld/Common/Driver.h"
#include "llvm/Option/ArgList.h"

LLD_HAS_DRIVER(elf)

using namespace clang::driver;
using namespace llvm;
using namespace heddle;

namespace {

class LinkCommand : public Command {
public:
  explicit LinkCommand(const Command &Planned) : Command(Planned) {}

  int Execute(ArrayRef<std::optional<StringRef>> Redirects,
              std::string *Message, bool *CouldNotRun) const override {
    if (getExecutable() != llvmToolPath("ld.lld"))
      return Command::Execute(Redirects, Message, CouldNotRun);
    *CouldNotRun = false;
    SmallVector<const char *, 0> Args = {"ld.lld"};
    append_range(Args, getArguments());
    return lld::lldMain(Args, outs(), errs(), {{lld::Gnu, &lld::elf::link}})
        .retCode;
  }
};

} // namespace

std::unique_ptr<Command> heddle::makeLinkCommand(const Command &Planned,
                                                 Compilation &C,
                                                 const DriverOptions &Options) {
  auto Save = [&](const Twine &Text) {
    return C.getArgs().MakeArgString(Text);
  };
  opt::ArgStringList Args = Planned.getArguments();
  // First, so that -lcudart never means NVIDIA's.
  Args.insert(Args.begin(), Save("-L" + toolkitPath("lib")));
  if (Options.LinkRuntime)
    Args.append({"--push-state", "--as-needed", "-Bdynamic", "-lheddle",
                 "--pop-state", "-rpath", Save(toolkitPath("lib"))});
  auto Link = std::make_unique<LinkCommand>(Planned);
  Link->replaceArguments(std::move(Args));
  return Link;
}
