//===- FatBinaries.cpp - Reading and writing fat binaries -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "API/Records.h"
#include "FatBinary/Container.h"

using namespace heddle;
using namespace heddle::api;

template <typename T> static Result<T> fail(const fatbin::Error &E) {
  return {std::nullopt, {makeError(E.Message)}};
}

Result<std::vector<Module>> api::readFatBinaries(std::string_view Bytes) {
  using Modules = std::vector<Module>;
  fatbin::Result<std::vector<fatbin::Reader>> Readers =
      fatbin::Reader::openAll(Bytes);
  if (!Readers)
    return fail<Modules>(Readers.error());
  if (Readers->empty())
    return {std::nullopt, {makeError("there is no fat binary")}};
  Modules All;
  for (const fatbin::Reader &R : *Readers) {
    fatbin::Result<Module> M = R.readModule();
    if (!M)
      return fail<Modules>(M.error());
    All.push_back(std::move(*M));
  }
  return {std::move(All)};
}

Result<std::string> api::writeFatBinary(const Module &M) {
  fatbin::Result<std::string> Bytes = fatbin::write(M);
  if (!Bytes)
    return fail<std::string>(Bytes.error());
  // The reader is what knows the rules for the tables.
  if (auto Check = fatbin::Reader::open(*Bytes); !Check)
    return fail<std::string>(Check.error());
  return {std::move(*Bytes)};
}
