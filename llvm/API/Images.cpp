//===- Images.cpp - Compiling an image in this process --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The drivers and the heddle tool own their processes, and link this. For other
// programs, embedding/Isolated.cpp has the heddle tool make the same call.
//
//===----------------------------------------------------------------------===//

#include "ABI/Version.h"
#include "API/Errors.h"
#include "FatBinary/Limits.h"
#include "Target/Lower.h"

using namespace llvm;
using namespace heddle;

static Expected<api::Image> compile(StringRef SPIRV, StringRef TargetName,
                                    StringRef Kernel) {
  Expected<Arch> Target = Arch::parse(TargetName);
  if (!Target)
    return Target.takeError();
  if (auto Excess =
          fatbin::checkLimit("the image", SPIRV.size(), fatbin::MaxImageBytes))
    return createStringError(Excess->Message);
  Expected<std::string> Code = lower(SPIRV, *Target, OutputKind::Image, Kernel);
  if (!Code)
    return Code.takeError();
  return api::Image{api::ImageKind::Native, Target->name(), NativeABIVersion,
                    std::move(*Code)};
}

api::Result<api::Image> api::compileImage(std::string_view SPIRV,
                                          const std::string &Target,
                                          const std::string &Kernel) {
  Expected<Image> Compiled = compile(SPIRV, Target, Kernel);
  if (!Compiled)
    return {std::nullopt, toDiagnostics(Compiled.takeError())};
  return {std::move(*Compiled)};
}
