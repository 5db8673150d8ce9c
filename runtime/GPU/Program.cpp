//===- Program.cpp - Code objects and their kernels -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMD/Program.h"
#include "Backend/Log.h"

#include <algorithm>

using namespace heddle;
using namespace heddle::backend;
using namespace heddle::backend::amd;

namespace {

class AMDProgram final : public Program {
public:
  AMDProgram(AMDDevice &D, std::string Image) : D(D), Image(std::move(Image)) {}
  ~AMDProgram() override {
    if (Module)
      (void)D.call(hip::hipModuleUnload, Module);
  }

  Error load() { return D.call(hip::hipModuleLoadData, &Module, Image.data()); }

  Result<std::unique_ptr<Kernel>>
  getKernel(const fatbin::Kernel &Entry) override {
    return AMDKernel::find(D, Module, Entry);
  }

private:
  AMDDevice &D;
  /// HIP keeps pointers into it.
  const std::string Image;
  hip::Module *Module = nullptr;
};

} // namespace

Result<std::unique_ptr<Program>> amd::loadImage(AMDDevice &D,
                                                std::string Image) {
  auto Loaded = std::make_unique<AMDProgram>(D, std::move(Image));
  if (Error Failure = Loaded->load())
    return Failure;
  return Loaded;
}

Result<std::unique_ptr<Kernel>> AMDKernel::find(AMDDevice &D,
                                                hip::Module *Module,
                                                const fatbin::Kernel &Entry) {
  std::unique_ptr<AMDKernel> K(
      new AMDKernel(D, abi::launchHeaderOffset(Entry.ParameterBytes)));
  if (Error Failure = D.call(hip::hipModuleGetFunction, &K->ForAllBlocks,
                             Module, Entry.Name.c_str()))
    return Error(ErrorCode::InvalidKernel, "cannot find kernel " +
                                               demangle(Entry.Name) + ": " +
                                               Failure.Message);
  std::string Twin = Entry.Name + abi::SmallBlockSuffix;
  if (D.call(hip::hipModuleGetFunction, &K->ForSmallBlocks, Module,
             Twin.c_str()))
    K->ForSmallBlocks = K->ForAllBlocks;
  else
    HEDDLE_LOG("%s has a variant for blocks of up to %u threads",
               demangle(Entry.Name).c_str(), abi::SmallBlockThreads);

  Error Failure;
  auto Get = [&](hip::FunctionAttribute Attribute) -> uint32_t {
    int Value = 0;
    if (!Failure)
      Failure =
          D.call(hip::hipFuncGetAttribute, &Value, Attribute, K->ForAllBlocks);
    return Value;
  };
  using enum hip::FunctionAttribute;
  K->Resources = {.Registers = Get(Registers),
                  .StaticSharedBytes = Get(SharedBytes),
                  .LocalBytes = Get(LocalBytes),
                  .MaxThreadsPerBlock = Get(MaxThreads)};
  if (Failure || (Failure = D.reserveFrames(K->Resources.LocalBytes)))
    return Failure;
  return K;
}

uint32_t AMDKernel::residentBlocks(uint32_t Threads,
                                   uint32_t DynamicSharedBytes) const {
  int Blocks = 0;
  if (Threads > Resources.MaxThreadsPerBlock ||
      D.call(hip::hipModuleOccupancyMaxActiveBlocksPerMultiprocessor, &Blocks,
             functionFor(Threads), Threads, DynamicSharedBytes))
    return 0;
  return std::min<uint32_t>(Blocks, D.properties().MaxBlocksPerMultiprocessor);
}
