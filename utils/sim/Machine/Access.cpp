//===- Access.cpp - Checks a wave's accesses to memory --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Machine/Stop.h"
#include "Machine/Wave.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace heddle::sim;

static std::string describeAccess(Access Kind, unsigned Bytes) {
  return ((Kind == Access::Read ? "a read of " : "a write of ") + Twine(Bytes) +
          " bytes at ")
      .str();
}

const Region &Wave::regionFor(uint64_t Address, unsigned Bytes, Access Kind) {
  auto Refuse = [&](const char *Reason) {
    fault(describeAccess(Kind, Bytes) + describeAddress(Address) + Reason);
  };
  const Region *Found = Kernel->Regions.find(Address);
  // Scalar loads come in powers of two of up to 64 bytes.
  uint64_t Granule = std::max(Bytes, WidenedLoadBytes);
  if (!Found ||
      Address + Bytes > (Kind == Access::Read
                             ? alignTo(Found->Base + Found->Size, Granule)
                             : Found->Base + Found->Size))
    Refuse(" is outside any allocation");
  if (!Found->isMappedFor(*Kernel->GPU))
    Refuse(" is in the memory of a GPU that has not granted peer access");
  if (Kind == Access::Write && Address - Found->Base < Found->ReadOnlyPrefix)
    Refuse(" is in read-only memory");
  return *Found;
}

char *Wave::sharedAtEdge(uint32_t Address, unsigned Bytes, Access Kind) {
  if (Kind == Access::Write || Address >= Kernel->LDSBytes ||
      Address + Bytes > Group->LDS.size())
    fault(describeAccess(Kind, Bytes) + hex(Address) +
          " is outside the block's " + Twine(Kernel->LDSBytes) +
          " bytes of LDS");
  return &Group->LDS[Address];
}

void Wave::scratchFault(uint32_t Address, unsigned Bytes, Access Kind) const {
  fault(describeAccess(Kind, Bytes) + hex(Address) + " is outside the lane's " +
        Twine(Kernel->ScratchBytesPerLane) + " bytes of scratch" +
        (Kernel->HasDynamicStack ? ": the stack overflowed" : ""));
}
