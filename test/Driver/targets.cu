// DEFINE: %{images} = -c %s -o %t.o && heddle inspect %t.o
// DEFINE: %{check} = FileCheck %s --implicit-check-not=gfx --check-prefix

// RUN: heddle-clang++ --offload-arch=gfx1100,gfx942 --offload-arch=gfx906,gfx1100 \
// RUN:   --no-offload-arch=gfx906 %{images} | %{check}=TWO
// RUN: env HEDDLE_OFFLOAD_ARCH=gfx1100,gfx942 heddle-clang++ %{images} | %{check}=TWO
// TWO: __CUDA_ARCH__ 800
// TWO: image portable
// TWO: image gfx1100
// TWO: image gfx942

// The command line's images replace the environment's.
// RUN: env HEDDLE_OFFLOAD_ARCH=gfx1100,sm_70 heddle-clang++ --offload-arch=cpu %{images} | %{check}=CPU
// CPU: image portable
// CPU: image cpu

// The highest up to 8.9, else the lowest.
// DEFINE: %{macro} = --cuda-device-only -E -dM %s | grep "define __CUDA_ARCH__"
// RUN: heddle-clang++ --cuda-gpu-arch=sm_35 %{macro} | grep 350
// RUN: heddle-clang++ --offload-arch=sm_60,sm_90a,sm_86 %{macro} | grep 860
// RUN: heddle-clang++ --offload-arch=sm_120,sm_90a %{macro} | grep 900

// RUN: not heddle-clang++ --offload-arch=gfx1110 %s 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: error: {{.*}}'gfx1110'{{.*}}gfx1100
// RUN: not env HEDDLE_OFFLOAD_ARCH=navi heddle-clang++ %s 2>&1 | grep "error: HEDDLE_OFFLOAD_ARCH: .*'navi'"
// RUN: not heddle-clang++ --offload-arch=spirv64:fp64+ %s 2>&1 | grep "invalid feature"

__global__ void store(int *p) { *p = 1; }
