//===- Errors.cpp - Between LLVM's errors and the API's diagnostics -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "API/Errors.h"
#include "API/Records.h"
#include "Support/SourceError.h"
#include "Target/Lower.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace heddle;

std::vector<api::Diagnostic> api::toDiagnostics(Error E) {
  std::vector<Diagnostic> All;
  handleAllErrors(std::move(E), [&](const ErrorInfoBase &Fault) {
    Diagnostic &D = All.emplace_back(makeError(Fault.message()));
    if (Fault.isA<CodeGenError>()) {
      D.Function = static_cast<const CodeGenError &>(Fault).Function;
    } else if (Fault.isA<SourceError>()) {
      const auto &Place = static_cast<const SourceError &>(Fault);
      std::tie(D.Message, D.File, D.Line, D.Column) =
          std::tie(Place.Message, Place.File, Place.Line, Place.Column);
    }
  });
  return All;
}

Error api::toError(const std::vector<Diagnostic> &Diagnostics) {
  Error All = Error::success();
  for (const Diagnostic &D : Diagnostics)
    addError(All, D.File.empty()
                      ? make_error<CodeGenError>(D.Function, D.Message)
                      : make_error<SourceError>(D.File, D.Line, D.Column,
                                                D.Message));
  return All;
}

int api::reportError(StringRef ProgramName, Error E) {
  if (areRecordsWanted())
    for (const Diagnostic &D : toDiagnostics(std::move(E)))
      errs() << encodeRecord(D);
  else
    handleAllErrors(std::move(E), [&](const ErrorInfoBase &Fault) {
      WithColor::error(errs(), ProgramName) << Fault.message() << '\n';
    });
  return 1;
}
