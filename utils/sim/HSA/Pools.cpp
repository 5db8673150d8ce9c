//===- Pools.cpp - Allocates and pins memory ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "HSA/Runtime.h"
#include "Machine/Memory.h"
#include <unistd.h>

using namespace llvm;
using namespace heddle::sim;

namespace {
enum class PoolKind : uint8_t { Fine, Coarse, Arguments, LDS };

/// Packed into its handle, which must not be zero.
struct Pool {
  Pool(const Target *Owner, PoolKind Kind) : Owner(Owner), Kind(Kind) {}
  explicit Pool(hsa_amd_memory_pool_t Handle)
      : Owner(gpuOf({Handle.handle >> 8})), Kind(PoolKind(Handle.handle)) {}
  hsa_amd_memory_pool_t handle() const {
    return {agentOf(Owner).handle << 8 | unsigned(Kind)};
  }
  bool isFineGrained() const { return Kind != PoolKind::Coarse; }

  const Target *Owner;
  PoolKind Kind;
};
} // namespace

static uint32_t grainFlag(bool FineGrained) {
  return FineGrained ? HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED
                     : HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED;
}

hsa_status_t hsa_amd_agent_iterate_memory_pools(
    hsa_agent_t Agent, hsa_status_t (*Visit)(hsa_amd_memory_pool_t, void *),
    void *Data) {
  const Target *GPU = gpuOf(Agent);
  PoolKind Kinds[] = {PoolKind::Coarse, PoolKind::Fine,
                      GPU ? PoolKind::LDS : PoolKind::Arguments};
  return visitAll(Kinds, [&](PoolKind Kind) {
    return Visit(Pool(GPU, Kind).handle(), Data);
  });
}

hsa_status_t hsa_amd_memory_pool_get_info(hsa_amd_memory_pool_t Handle,
                                          hsa_amd_memory_pool_info_t Attribute,
                                          void *Out) {
  Pool P(Handle);
  bool IsLDS = P.Kind == PoolKind::LDS;
  switch (Attribute) {
  case HSA_AMD_MEMORY_POOL_INFO_SEGMENT:
    return answer(Out, IsLDS ? HSA_AMD_SEGMENT_GROUP : HSA_AMD_SEGMENT_GLOBAL);
  case HSA_AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS:
    return answer<uint32_t>(
        Out, grainFlag(P.isFineGrained()) |
                 (P.Kind == PoolKind::Arguments
                      ? HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT
                      : 0));
  case HSA_AMD_MEMORY_POOL_INFO_SIZE:
    return answer<size_t>(Out, IsLDS ? Target::LDSBytes : Target::MemoryBytes);
  case HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_GRANULE:
  case HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_REC_GRANULE:
    return answer<size_t>(Out, getpagesize());
  default:
    return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  }
}

hsa_status_t hsa_amd_agent_memory_pool_get_info(
    hsa_agent_t Agent, hsa_amd_memory_pool_t Handle,
    hsa_amd_agent_memory_pool_info_t Attribute, void *Out) {
  const Target *User = gpuOf(Agent), *Owner = Pool(Handle).Owner;
  switch (Attribute) {
  case HSA_AMD_AGENT_MEMORY_POOL_INFO_ACCESS:
    if (User == Owner)
      return answer(Out, HSA_AMD_MEMORY_POOL_ACCESS_ALLOWED_BY_DEFAULT);
    return answer(Out, User ? HSA_AMD_MEMORY_POOL_ACCESS_DISALLOWED_BY_DEFAULT
                            : HSA_AMD_MEMORY_POOL_ACCESS_NEVER_ALLOWED);
  case HSA_AMD_AGENT_MEMORY_POOL_INFO_NUM_LINK_HOPS:
    return answer<uint32_t>(Out, User != Owner);
  case HSA_AMD_AGENT_MEMORY_POOL_INFO_LINK_INFO:
    return answer(Out, hsa_amd_memory_pool_link_info_t{
                           .atomic_support_32bit = true,
                           .atomic_support_64bit = true,
                           .link_type = HSA_AMD_LINK_INFO_TYPE_PCIE,
                           .numa_distance = 20});
  }
  return HSA_STATUS_ERROR_INVALID_ARGUMENT;
}

static hsa_status_t answerAddress(void **Out, const RegionRef &New) {
  return New ? answer(Out, New->Base) : HSA_STATUS_ERROR_OUT_OF_RESOURCES;
}

static hsa_status_t succeedIf(bool Found) {
  return Found ? HSA_STATUS_SUCCESS : HSA_STATUS_ERROR_INVALID_ARGUMENT;
}

hsa_status_t hsa_amd_memory_pool_allocate(hsa_amd_memory_pool_t Handle,
                                          size_t Size, uint32_t, void **Out) {
  Pool P(Handle);
  if (!Size || P.Kind == PoolKind::LDS)
    return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  return answerAddress(
      Out, allocateRegion(Size, P.Owner, P.isFineGrained(),
                          P.Owner ? HostAccess::None : HostAccess::Direct));
}

hsa_status_t hsa_amd_memory_pool_free(void *Address) {
  return succeedIf(!Address || freeRegion(reinterpret_cast<uint64_t>(Address)));
}

hsa_status_t hsa_amd_memory_lock_to_pool(void *Bytes, size_t Size,
                                         hsa_agent_t *, int,
                                         hsa_amd_memory_pool_t Handle, uint32_t,
                                         void **Out) {
  return answerAddress(Out,
                       pinRegion(Bytes, Size, Pool(Handle).isFineGrained()));
}

hsa_status_t hsa_amd_memory_unlock(void *Bytes) {
  return succeedIf(unpinRegion(Bytes));
}

hsa_status_t hsa_amd_agents_allow_access(uint32_t Count,
                                         const hsa_agent_t *Agents,
                                         const uint32_t *,
                                         const void *Address) {
  RegionRef Found = findRegion(reinterpret_cast<uint64_t>(Address));
  for (hsa_agent_t Agent : ArrayRef(Agents, Count))
    if (const Target *GPU = gpuOf(Agent); GPU && Found)
      Found->Peers |= 1 << GPU->Index;
  return succeedIf(Found != nullptr);
}

hsa_status_t hsa_amd_pointer_info(const void *Address,
                                  hsa_amd_pointer_info_t *Out,
                                  void *(*)(size_t), uint32_t *NumAgents,
                                  hsa_agent_t **) {
  if (NumAgents)
    return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  hsa_amd_pointer_info_t Info = {};
  Info.size = std::min<uint32_t>(Out->size, sizeof(Info));
  if (RegionRef Found = findRegion(reinterpret_cast<uint64_t>(Address))) {
    Info.type =
        Found->Pinned ? HSA_EXT_POINTER_TYPE_LOCKED : HSA_EXT_POINTER_TYPE_HSA;
    Info.agentBaseAddress = reinterpret_cast<void *>(Found->Base);
    Info.hostBaseAddress = Found->Owner ? nullptr : Found->Bytes;
    Info.sizeInBytes = Found->Size;
    Info.agentOwner = agentOf(Found->Owner);
    Info.global_flags = grainFlag(Found->FineGrained);
  }
  std::memcpy(Out, &Info, Info.size);
  return HSA_STATUS_SUCCESS;
}
