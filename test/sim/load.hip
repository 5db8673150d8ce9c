// A code object must suit the GPU. HIP checks that too, so this test calls the
// HSA runtime itself.
//
// RUN: %{hip} -O1 --offload-arch=gfx90a -I %{deps}/test-hip-6.3/include \
// RUN:   -L %{build}/lib/heddle-sim -lhsa-runtime64
// DEFINE: %{object} = clang++ -x hip -nogpuinc -nogpulib --offload-device-only \
// DEFINE:   --no-gpu-bundle-output -I %S/Inputs %s -o %t.co
//
// RUN: %{object} -mcode-object-version=5 --offload-arch=gfx90a:xnack-
// RUN: heddle-sim gfx90a %t %t.co
// RUN: not heddle-sim gfx942 %t %t.co 2>&1 | FileCheck %s --check-prefix=TARGET
// RUN: not heddle-sim gfx90a:xnack+ %t %t.co 2>&1 | FileCheck %s --check-prefix=XNACK
// TARGET: the code object is for gfx90a, but the GPU is gfx942:sramecc+:xnack-
// XNACK: the code object is for xnack-, but the GPU is gfx90a:sramecc+:xnack+
//
// RUN: head -c 1000 %t.co > %t.short
// RUN: not heddle-sim gfx90a %t %t.short 2>&1 | FileCheck %s --check-prefix=SHORT
// SHORT: malformed code object
//
// RUN: %{object} -mcode-object-version=6 --offload-arch=gfx90a
// RUN: not heddle-sim gfx90a %t %t.co 2>&1 | FileCheck %s --check-prefix=VERSION
// VERSION: the code object has version 6, but only 4 and 5 load on every ROCm

#include "hip.h"

__global__ void kernel() {}

#ifndef __HIP_DEVICE_COMPILE__
#include <hsa/hsa.h>

int main(int, char **Argv) {
  static char Image[1 << 16];
  size_t Size = fread(Image, 1, sizeof(Image), fopen(Argv[1], "rb"));
  hsa_agent_t LastAgent;
  hsa_code_object_reader_t Reader;
  hsa_executable_t Executable;
  HIP(hsa_init());
  HIP(hsa_iterate_agents(
      [](hsa_agent_t Agent, void *Last) {
        *static_cast<hsa_agent_t *>(Last) = Agent;
        return HSA_STATUS_SUCCESS;
      },
      &LastAgent));
  HIP(hsa_code_object_reader_create_from_memory(Image, Size, &Reader));
  HIP(hsa_executable_create_alt(HSA_PROFILE_FULL, {}, nullptr, &Executable));
  HIP(hsa_executable_load_agent_code_object(Executable, LastAgent, Reader, nullptr, nullptr));
}
#endif
