//===- Program.cpp - Loading a CPU image ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CPU/Program.h"
#include "Backend/File.h"
#include "Backend/Log.h"
#include "Backend/Tool.h"
#include "CPU/Grid.h"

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

/// The loader knows a library by its path, and descriptors are reused. So each
/// path is made unique by spelling out a counter in steps that lead nowhere.
static std::string uniquePath(int Descriptor) {
  static std::atomic<uint64_t> Count;
  std::string Path = "/proc/thread-self/fd/";
  for (uint64_t Bits = ++Count; Bits; Bits >>= 1)
    Path += Bits & 1 ? "./" : "/";
  return Path + std::to_string(Descriptor);
}

Result<std::unique_ptr<Program>> cpu::loadImage(const std::string &Image,
                                                const Properties &Props) {
  // An image has no run path, so what it needs of the toolkit is loaded first.
  [[maybe_unused]] static void *Maths =
      dlopen(externalLibrary("libsleef.so.3").c_str(), RTLD_LAZY);
  File Memory = File::inMemory("heddle-image");
  if (!Memory || !Memory.write(Image))
    return systemError("cannot load a CPU image");
  void *Library =
      dlopen(uniquePath(Memory.descriptor()).c_str(), RTLD_NOW | RTLD_LOCAL);
  if (!Library)
    return Error(ErrorCode::InvalidImage,
                 format("cannot load a CPU image: %s", dlerror()));
  return std::make_unique<CPUProgram>(Library, Props);
}
