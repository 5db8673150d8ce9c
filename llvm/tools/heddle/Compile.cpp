//===- Compile.cpp - The compile command ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ABI/Version.h"
#include "Commands.h"
#include "FatBinary/Limits.h"
#include "Input.h"
#include "Support/WriteFile.h"

using namespace heddle;
using namespace llvm;

static Expected<std::string> produce(const tool::CompileRequest &Request,
                                     const Arch &Target) {
  auto SPIRV = MemoryBuffer::getFileOrSTDIN(Request.Input, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false);
  if (!SPIRV)
    return errorCodeToError(SPIRV.getError());
  if (auto Excess = fatbin::checkLimit("the image", (*SPIRV)->getBufferSize(),
                                       fatbin::MaxImageBytes))
    return createStringError(Excess->Message);

  Expected<std::string> Code =
      lower((*SPIRV)->getBuffer(), Target, Request.Kind, Request.Kernel);
  if (!Code || Request.WrapperName.empty())
    return Code;
  fatbin::Module Wrapper = {.Name = Request.WrapperName};
  Wrapper.Images.push_back({fatbin::ImageKind::Native, Target.name(),
                            NativeABIVersion, std::move(*Code)});
  return tool::toExpected(fatbin::write(Wrapper));
}

Error tool::compile(const CompileRequest &Request) {
  Expected<Arch> Target = Arch::parse(Request.ArchName);
  if (!Target)
    return Target.takeError();
  Expected<std::string> Result = produce(Request, *Target);
  if (!Result)
    return Request.Input == "-"
               ? Result.takeError()
               : createFileError(Request.Input, Result.takeError());
  return writeFile(Request.Output, *Result);
}
