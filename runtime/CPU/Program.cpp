//===- Program.cpp - Loading a CPU image ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CPU/Program.h"
#include "Backend/Log.h"
#include "CPU/Grid.h"
#include "CPU/Loader.h"

#include <dlfcn.h>

using namespace heddle;
using namespace heddle::backend;

namespace {

class CPUProgram final : public Program {
public:
  CPUProgram(void *Library, const Properties &Props)
      : Library(Library), Props(Props) {}
  ~CPUProgram() override { dlclose(Library); }

  Result<std::unique_ptr<Kernel>>
  getKernel(const fatbin::Kernel &Entry) override {
    void *Code = dlsym(Library, (abi::cpu::KernelPrefix + Entry.Name).c_str());
    if (!Code)
      return Error(ErrorCode::InvalidKernel,
                   "the image lacks kernel " + demangle(Entry.Name));
    return std::make_unique<cpu::CPUKernel>(
        *static_cast<const abi::cpu::Kernel *>(Code), Entry, Props);
  }

private:
  void *Library;
  const Properties &Props;
};

} // namespace

Result<std::unique_ptr<Program>> cpu::loadImage(const std::string &Image,
                                                const Properties &Props) {
  Result<void *> Library = openImage(Image);
  if (!Library)
    return Library.error();
  return std::make_unique<CPUProgram>(*Library, Props);
}
