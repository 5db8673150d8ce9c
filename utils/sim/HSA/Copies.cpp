//===- Copies.cpp - The copy engines --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "HSA/Engine.h"
#include "HSA/Signals.h"
#include "Machine/Clock.h"
#include "Machine/Memory.h"
#include "Machine/Stop.h"
#include <functional>

using namespace llvm;
using namespace heddle::sim;

/// Copies between regions or, if \p AllowUnpinned, any of the host's memory.
static void copyBytes(void *To, const void *From, size_t Size,
                      bool AllowUnpinned = false) {
  RegionRef Regions[2];
  char *Bytes[] = {static_cast<char *>(To),
                   static_cast<char *>(const_cast<void *>(From))};
  for (unsigned I = 0; Size && I != 2; ++I) {
    auto Address = reinterpret_cast<uint64_t>(Bytes[I]);
    const RegionRef &Found = Regions[I] = findRegion(Address);
    if (Found && Found->contains(Address + Size - 1))
      Bytes[I] = Found->Bytes + (Address - Found->Base);
    else if (Found || !AllowUnpinned)
      stop("a copy of " + Twine(Size) + " bytes " + (I ? "from " : "to ") +
           describeAddress(Address) + " is outside any allocation");
  }
  std::memmove(Bytes[0], Bytes[1], Size);
}

static hsa_status_t startCopy(ArrayRef<hsa_signal_t> Awaited, hsa_signal_t Done,
                              std::function<void()> Copy) {
  struct CopyTask final : Task {
    Status step() override {
      if (!allComplete(Awaited))
        return Status::Idle;
      uint64_t StartTime = nanoseconds();
      Copy();
      complete(Done, StartTime);
      return Status::Finished;
    }

    std::vector<hsa_signal_t> Awaited;
    hsa_signal_t Done;
    std::function<void()> Copy;
  };
  auto New = std::make_unique<CopyTask>();
  New->Awaited = Awaited;
  New->Done = Done;
  New->Copy = std::move(Copy);
  startTask(std::move(New));
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_memory_copy(void *To, const void *From, size_t Size) {
  copyBytes(To, From, Size, /*AllowUnpinned=*/true);
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_memory_async_copy(void *To, hsa_agent_t ToAgent,
                                       const void *From, hsa_agent_t FromAgent,
                                       size_t Size, uint32_t NumAwaited,
                                       const hsa_signal_t *Awaited,
                                       hsa_signal_t Done) {
  bool OnCPU = !gpuOf(ToAgent) && !gpuOf(FromAgent);
  return startCopy({Awaited, NumAwaited}, Done,
                   [=] { copyBytes(To, From, Size, OnCPU); });
}

hsa_status_t hsa_amd_memory_async_copy_on_engine(
    void *To, hsa_agent_t ToAgent, const void *From, hsa_agent_t FromAgent,
    size_t Size, uint32_t NumAwaited, const hsa_signal_t *Awaited,
    hsa_signal_t Done, hsa_amd_sdma_engine_id_t, bool) {
  return hsa_amd_memory_async_copy(To, ToAgent, From, FromAgent, Size,
                                   NumAwaited, Awaited, Done);
}

hsa_status_t hsa_amd_memory_copy_engine_status(hsa_agent_t, hsa_agent_t,
                                               uint32_t *FreeEngines) {
  return answer<uint32_t>(FreeEngines,
                          HSA_AMD_SDMA_ENGINE_0 | HSA_AMD_SDMA_ENGINE_1);
}

static char *rowOf(const hsa_pitched_ptr_t &Array, const hsa_dim3_t &Origin,
                   size_t Y, size_t Z) {
  return static_cast<char *>(Array.base) + Origin.x +
         (Origin.y + Y) * Array.pitch + (Origin.z + Z) * Array.slice;
}

hsa_status_t hsa_amd_memory_async_copy_rect(
    const hsa_pitched_ptr_t *To, const hsa_dim3_t *ToOrigin,
    const hsa_pitched_ptr_t *From, const hsa_dim3_t *FromOrigin,
    const hsa_dim3_t *Extent, hsa_agent_t, hsa_amd_copy_direction_t,
    uint32_t NumAwaited, const hsa_signal_t *Awaited, hsa_signal_t Done) {
  return startCopy({Awaited, NumAwaited}, Done,
                   [To = *To, ToOrigin = *ToOrigin, From = *From,
                    FromOrigin = *FromOrigin, Extent = *Extent] {
                     for (size_t Z = 0; Z != Extent.z; ++Z)
                       for (size_t Y = 0; Y != Extent.y; ++Y)
                         copyBytes(rowOf(To, ToOrigin, Y, Z),
                                   rowOf(From, FromOrigin, Y, Z), Extent.x);
                   });
}
