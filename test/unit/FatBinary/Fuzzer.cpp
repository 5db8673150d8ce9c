//===- Fuzzer.cpp - Fuzzing the fat binary reader -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Forge.h"

#include <cassert>

using namespace heddle::fatbin;

/// What the runtime takes on trust from the reader.
static void checkBounds(const Module &M) {
  for (const Kernel &K : M.Kernels)
    for (const Parameter &P : K.Parameters)
      assert(uint64_t(P.Offset) + P.Size <= K.ParameterBytes);
  for (const Symbol &S : M.Symbols)
    assert(__uint128_t(S.Offset) + S.Size <= M.Data.Size);
  for (uint64_t Offset : M.Data.Relocations)
    assert(__uint128_t(Offset) + 8 <= M.Data.Initial.size());
  assert(M.Data.Initial.size() <= M.Data.Size);
}

static void read(const std::string &Bytes) {
  Result<std::vector<Reader>> Readers = Reader::openAll(Bytes);
  if (!Readers)
    return;
  for (const Reader &R : *Readers) {
    Result<Module> M = R.readModule();
    if (!M)
      continue;
    checkBounds(*M);
    std::string Written = *write(*M);
    assert(*write(*Reader::open(Written)->readModule()) == Written);
  }
}

/// The input is tried as it is, as a table, and laid over a sound container.
extern "C" int LLVMFuzzerTestOneInput( // NOLINT(readability-identifier-naming)
    const char *Data, size_t Size) {
  std::string Input(Data, Size);
  read(Input);
  read(forge({Input, std::string(64, 'd'), "first", "second"}));

  static const std::string Sound = *write(sampleModule());
  for (size_t I = 0; I != std::min(Size, Sound.size()); ++I)
    Input[I] ^= Sound[I];
  Input += Sound.substr(std::min(Size, Sound.size()));
  reseal(Input);
  read(Input);
  return 0;
}
