//===- ScalarMemory.cpp - Scalar loads ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Instructions/Families.h"
#include "Instructions/Transfer.h"
#include "Machine/Stop.h"

using namespace llvm;
using namespace heddle;
using namespace heddle::sim;

InstructionPtr sim::decodeScalarMemory(Syntax &S) {
  StringRef Name = S.Name;
  std::optional<DataFormat> Format;
  if (!Name.consume_front("s_load_") || !(Format = DataFormat::parse(Name)))
    return nullptr;
  Operand To = S.scalarDestination();
  Operand Base = S.scalarSource(Type::U64), Offset = S.scalarSource();
  int64_t Immediate = S.number("offset");
  parseCachePolicy(S);

  return makeInstruction([=, Format = *Format](Wave &W) {
    uint64_t Address = W.read(Base) + W.read(Offset) + Immediate;
    // The hardware would silently drop the low bits.
    if (Address % std::min(Format.Bytes, 4u))
      W.fault("a scalar load from " + hex(Address) + " is misaligned");
    const char *From = W.global(Address, Format.Bytes, Access::Read);
    if (Format.Bytes < 4)
      W.S[To.Reg] = Format.loadNarrow(From);
    else
      std::memcpy(&W.S[To.Reg], From, Format.Bytes);
  });
}
