// A code object must suit the GPU, and a launch its kernel. HIP checks that too,
// so this test calls the HSA runtime itself.
//
// RUN: %{hip} -O1 --offload-arch=gfx90a -I %{deps}/test-hip-6.3/include \
// RUN:   -L %{build}/lib/heddle-sim -lhsa-runtime64
// DEFINE: %{object} = clang++ -x hip -nogpuinc -nogpulib --offload-device-only \
// DEFINE:   --no-gpu-bundle-output -O1 -I %S/Inputs %s -o %t.co
//
// RUN: %{object} -mcode-object-version=5 --offload-arch=gfx90a:xnack-
// RUN: heddle-sim gfx90a %t %t.co 512 400 1024
// RUN: not heddle-sim gfx942 %t %t.co 2>&1 | FileCheck %s --check-prefix=TARGET
// RUN: not heddle-sim gfx90a:xnack+ %t %t.co 2>&1 | FileCheck %s --check-prefix=XNACK
// TARGET: the code object is for gfx90a, but the GPU is gfx942:sramecc+:xnack-
// XNACK: the code object is for xnack-, but the GPU is gfx90a:sramecc+:xnack+
//
// RUN: not heddle-sim gfx90a %t %t.co 512 396 1024 2> %t.errors
// RUN: not heddle-sim gfx90a %t %t.co 512 65540 1024 2>> %t.errors
// RUN: not heddle-sim gfx90a %t %t.co 512 400 64 2>> %t.errors
// RUN: not heddle-sim gfx90a %t %t.co 512 400 131072 2>> %t.errors
// RUN: not heddle-sim gfx90a %t %t.co 1024 400 1024 2>> %t.errors
// RUN: FileCheck %s --check-prefix=LAUNCH < %t.errors
// LAUNCH:      needs 400 bytes of LDS, but the launch has 396
// LAUNCH-NEXT: needs 65540 bytes of LDS, but the GPU has 65536
// LAUNCH-NEXT: needs {{.*}} bytes of scratch, but the launch has 64
// LAUNCH-NEXT: needs 131072 bytes of scratch, but a lane has 131056
// LAUNCH-NEXT: needs {{.*}} vector registers in each SIMD, but the GPU has 512
//
// RUN: head -c 1000 %t.co > %t.short
// RUN: not heddle-sim gfx90a %t %t.short 2>&1 | FileCheck %s --check-prefix=SHORT
// SHORT: malformed code object
//
// RUN: %{object} -mcode-object-version=6 --offload-arch=gfx90a
// RUN: not heddle-sim gfx90a %t %t.co 2>&1 | FileCheck %s --check-prefix=VERSION
// VERSION: the code object has version 6, but only 4 and 5 load on every ROCm

#include "hip.h"

extern "C" __global__ __attribute__((amdgpu_flat_work_group_size(1, 512))) void
greedy() {
  __shared__ volatile int Shared[100];
  volatile int Private[100];
  Private[threadX() % 100] = Shared[threadX() % 100];
  asm volatile("" ::: "v127", "a63");
}

#ifndef __HIP_DEVICE_COMPILE__
#include <hsa/hsa.h>

// Usage: load CODE_OBJECT [THREADS LDS_BYTES SCRATCH_BYTES]
int main(int Argc, char **Argv) {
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
  HIP(hsa_executable_load_agent_code_object(Executable, LastAgent, Reader,
                                            nullptr, nullptr));
  EXPECT(Argc == 5);

  hsa_executable_symbol_t Symbol;
  hsa_queue_t *Queue;
  HIP(hsa_executable_get_symbol_by_name(Executable, "greedy.kd", &LastAgent,
                                        &Symbol));
  HIP(hsa_queue_create(LastAgent, 4, HSA_QUEUE_TYPE_MULTI, nullptr, nullptr, 0,
                       0, &Queue));
  auto &Packet =
      *static_cast<hsa_kernel_dispatch_packet_t *>(Queue->base_address);
  HIP(hsa_executable_symbol_get_info(
      Symbol, HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT, &Packet.kernel_object));
  HIP(hsa_signal_create(1, 0, nullptr, &Packet.completion_signal));
  Packet.grid_size_x = Packet.workgroup_size_x = atoi(Argv[2]);
  Packet.grid_size_y = Packet.workgroup_size_y = 1;
  Packet.grid_size_z = Packet.workgroup_size_z = 1;
  Packet.group_segment_size = atoi(Argv[3]);
  Packet.private_segment_size = atoi(Argv[4]);
  Packet.header = HSA_PACKET_TYPE_KERNEL_DISPATCH;
  hsa_signal_store_screlease(Queue->doorbell_signal,
                             hsa_queue_add_write_index_screlease(Queue, 1));
  return hsa_signal_wait_scacquire(Packet.completion_signal,
                                   HSA_SIGNAL_CONDITION_EQ, 0, UINT64_MAX,
                                   HSA_WAIT_STATE_BLOCKED);
}
#endif
