//===- Agents.cpp - The system, its agents and their ISAs -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "HSA/Runtime.h"
#include "Machine/Clock.h"
#include "Machine/Memory.h"
#include "Machine/Settings.h"
#include "Machine/Stop.h"
#include <cstdlib>

using namespace llvm;
using namespace heddle;
using namespace heddle::sim;

static constexpr hsa_agent_t CPU = {1};

ArrayRef<Target> sim::gpus() {
  static const std::vector<Target> &GPUs = *[] {
    const char *List = std::getenv(TargetsVariable);
    if (!List)
      stop("this library works only in a program that heddle-sim started");
    return new std::vector(parseTargets(List));
  }();
  return GPUs;
}

const Target *sim::gpuOf(hsa_agent_t Agent) {
  return Agent.handle == CPU.handle ? nullptr
                                    : &fromHandle<const Target>(Agent);
}

hsa_agent_t sim::agentOf(const Target *GPU) {
  return GPU ? toHandle<hsa_agent_t>(GPU) : CPU;
}

static hsa_status_t answerText(void *Out, const Twine &Text) {
  std::strcpy(static_cast<char *>(Out), Text.str().c_str());
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_init() {
  return gpus().empty() ? HSA_STATUS_ERROR : HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_shut_down() { return HSA_STATUS_SUCCESS; }

hsa_status_t hsa_status_string(hsa_status_t Status, const char **Text) {
  *Text = Status ? "heddle-sim refused the request" : "success";
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_system_get_info(hsa_system_info_t Attribute, void *Out) {
  switch (Attribute) {
  case HSA_SYSTEM_INFO_TIMESTAMP:
    return answer<uint64_t>(Out, nanoseconds());
  case HSA_SYSTEM_INFO_TIMESTAMP_FREQUENCY:
    return answer<uint64_t>(Out, NanosecondsPerSecond);
  case HSA_AMD_SYSTEM_INFO_SVM_SUPPORTED:
  case HSA_AMD_SYSTEM_INFO_SVM_ACCESSIBLE_BY_DEFAULT:
  case HSA_AMD_SYSTEM_INFO_VIRTUAL_MEM_API_SUPPORTED:
    return answer(Out, false);
  default:
    return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  }
}

hsa_status_t hsa_system_extension_supported(uint16_t Extension, uint16_t,
                                            uint16_t, bool *Supported) {
  return answer(Supported, Extension == HSA_EXTENSION_AMD_LOADER);
}

hsa_status_t hsa_agent_extension_supported(uint16_t, hsa_agent_t, uint16_t,
                                           uint16_t, bool *Supported) {
  return answer(Supported, false);
}

hsa_status_t hsa_iterate_agents(hsa_status_t (*Visit)(hsa_agent_t, void *),
                                void *Data) {
  if (hsa_status_t Status = Visit(CPU, Data))
    return Status;
  return visitAll(
      gpus(), [&](const Target &GPU) { return Visit(agentOf(&GPU), Data); });
}

static hsa_status_t describeGPU(const Target &GPU, unsigned Attribute,
                                void *Out) {
  switch (Attribute) {
  case HSA_AGENT_INFO_NAME:
    return answerText(Out, GPU.Name);
  case HSA_AMD_AGENT_INFO_PRODUCT_NAME:
    return answerText(Out, "Simulated AMD " + GPU.Name);
  case HSA_AMD_AGENT_INFO_UUID:
    return answerText(Out, "GPU-5100000000000" + Twine(100 + GPU.Index));
  case HSA_AGENT_INFO_PROFILE:
    return answer(Out, HSA_PROFILE_BASE);
  case HSA_AGENT_INFO_VERSION_MAJOR:
  case HSA_AGENT_INFO_VERSION_MINOR:
    return answer<uint16_t>(Out, 1);
  case HSA_AGENT_INFO_EXTENSIONS:
    return answer(Out, std::array<uint8_t, 128>());
  case HSA_AMD_AGENT_INFO_MEMORY_PROPERTIES:
    return answer(Out, std::array<uint8_t, 8>());
  case HSA_AMD_AGENT_INFO_HDP_FLUSH:
    return answer(Out, hsa_amd_hdp_flush_t());
  // Cooperative queues would need the GWS barrier.
  case HSA_AMD_AGENT_INFO_COOPERATIVE_QUEUES:
  case HSA_AMD_AGENT_INFO_SVM_DIRECT_HOST_ACCESS:
    return answer(Out, false);

  case HSA_AMD_AGENT_INFO_CHIP_ID:
    return answer<uint32_t>(Out, GPU.ELFMachine);
  case HSA_AMD_AGENT_INFO_DRIVER_NODE_ID:
    return answer<uint32_t>(Out, GPU.Index + 1);
  case HSA_AMD_AGENT_INFO_BDFID:
    return answer<uint32_t>(Out, (GPU.Index + 1) << 8);
  case HSA_AMD_AGENT_INFO_DOMAIN:
  case HSA_AMD_AGENT_INFO_ASIC_REVISION:
    return answer<uint32_t>(Out, 0);

  case HSA_AGENT_INFO_WAVEFRONT_SIZE:
    return answer<uint32_t>(Out, GPU.waveSize());
  case HSA_AGENT_INFO_WORKGROUP_MAX_SIZE:
    return answer<uint32_t>(Out, 1024);
  case HSA_AGENT_INFO_WORKGROUP_MAX_DIM:
    return answer(Out, std::array<uint16_t, 3>{1024, 1024, 1024});
  case HSA_AGENT_INFO_QUEUE_MAX_SIZE:
    return answer<uint32_t>(Out, 1 << 12);
  case HSA_AMD_AGENT_INFO_COMPUTE_UNIT_COUNT:
  case HSA_AMD_AGENT_INFO_COOPERATIVE_COMPUTE_UNIT_COUNT:
    return answer<uint32_t>(Out, Target::ComputeUnits);
  case HSA_AMD_AGENT_INFO_MAX_WAVES_PER_CU:
    return answer<uint32_t>(Out, Target::WavesPerComputeUnit);
  case HSA_AMD_AGENT_INFO_NUM_SIMDS_PER_CU:
    return answer<uint32_t>(Out, GPU.isRDNA() ? 2 : 4);
  case HSA_AMD_AGENT_INFO_NUM_SDMA_ENG:
    return answer<uint32_t>(Out, 2);

  case HSA_AMD_AGENT_INFO_MAX_CLOCK_FREQUENCY:
  case HSA_AMD_AGENT_INFO_MEMORY_MAX_FREQUENCY:
    return answer<uint32_t>(Out, ShaderClockHertz / 1'000'000);
  case HSA_AMD_AGENT_INFO_TIMESTAMP_FREQUENCY:
    return answer<uint64_t>(Out, WallClockHertz);
  case HSA_AGENT_INFO_CACHE_SIZE:
    return answer(Out, std::array<uint32_t, 4>{16 << 10, 4 << 20});
  case HSA_AMD_AGENT_INFO_CACHELINE_SIZE:
    return answer<uint32_t>(Out, GPU.isRDNA() ? 128 : 64);
  case HSA_AMD_AGENT_INFO_MEMORY_WIDTH:
    return answer<uint32_t>(Out, 256);
  case HSA_AMD_AGENT_INFO_MEMORY_AVAIL:
    return answer<uint64_t>(Out, Target::MemoryBytes - allocatedBytes(GPU));
  default:
    return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  }
}

hsa_status_t hsa_agent_get_info(hsa_agent_t Agent, hsa_agent_info_t Attribute,
                                void *Out) {
  const Target *GPU = gpuOf(Agent);
  if (Attribute == HSA_AGENT_INFO_DEVICE)
    return answer(Out, GPU ? HSA_DEVICE_TYPE_GPU : HSA_DEVICE_TYPE_CPU);
  return GPU ? describeGPU(*GPU, Attribute, Out)
             : HSA_STATUS_ERROR_INVALID_ARGUMENT;
}

hsa_status_t hsa_agent_iterate_isas(hsa_agent_t Agent,
                                    hsa_status_t (*Visit)(hsa_isa_t, void *),
                                    void *Data) {
  const Target *GPU = gpuOf(Agent);
  return GPU ? Visit(toHandle<hsa_isa_t>(GPU), Data) : HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_isa_get_info_alt(hsa_isa_t ISA, hsa_isa_info_t Attribute,
                                  void *Out) {
  std::string Name =
      "amdgcn-amd-amdhsa--" + fromHandle<const Target>(ISA).fullName();
  if (Attribute == HSA_ISA_INFO_NAME_LENGTH)
    return answer<uint32_t>(Out, Name.size() + 1);
  return Attribute == HSA_ISA_INFO_NAME ? answerText(Out, Name)
                                        : HSA_STATUS_ERROR_INVALID_ARGUMENT;
}
