//===- Compile.cpp - The compile command ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "API/Errors.h"
#include "Commands.h"
#include "Support/WriteFile.h"

using namespace heddle;
using namespace llvm;

static Expected<std::string> produce(const tool::CompileRequest &Request,
                                     const Arch &Target) {
  auto Input = MemoryBuffer::getFileOrSTDIN(Request.Input, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false);
  if (!Input)
    return errorCodeToError(Input.getError());
  StringRef SPIRV = (*Input)->getBuffer();
  if (Request.Kind != OutputKind::Image)
    return lower(SPIRV, Target, Request.Kind, Request.Kernel);

  api::Result<api::Image> Image =
      api::compileImage(SPIRV, Target.name(), Request.Kernel);
  if (!Image)
    return api::toError(Image.Diagnostics);
  if (Request.WrapperName.empty())
    return std::move(Image->Bytes);
  api::Module Wrapper = {.Name = Request.WrapperName};
  Wrapper.Images.push_back(std::move(*Image));
  return api::toExpected(api::writeFatBinary(Wrapper));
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
