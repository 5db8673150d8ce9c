// RUN: heddle-clang++ --offload-arch=gfx942 --cuda-device-only -S %s -o - \
// RUN:   | FileCheck %s --check-prefixes=CHECK,CDNA --implicit-check-not="flat_{{load|store|atomic}}"
// RUN: heddle-clang++ --offload-arch=gfx1100 --cuda-device-only -S %s -o - \
// RUN:   | FileCheck %s --check-prefixes=CHECK,RDNA --implicit-check-not="flat_{{load|store|atomic}}"

__constant__ float Weights[4];

struct Arguments {
  float *Out;
  int Which;
};

// Constants and parameters are read with scalar loads, where they lie.
// CHECK-LABEL: {{^}}uniform:
// CHECK-NOT:   {{global_load|scratch_}}
// CHECK:       global_store
extern "C" __global__ void uniform(Arguments A) {
  A.Out[threadIdx.x] = Weights[A.Which];
}

// CHECK-LABEL: {{^}}saturates:
// CHECK-NOT:   v_cndmask
// CHECK:       v_cvt_i32_f32
// CHECK-NOT:   v_cndmask
// CHECK:       s_endpgm
extern "C" __global__ void saturates(int *Out, float X) {
  *Out = X * threadIdx.x;
}

// The hardware's instruction for local memory, and a loop for any other.
// CHECK-LABEL: {{^}}adds:
// CHECK-DAG:   global_atomic_add_f32
// RDNA-DAG:    global_atomic_cmpswap
// CHECK:       .end_amdhsa_kernel
extern "C" __global__ void adds(float *Out) {
  atomicAdd(Out + threadIdx.x, 1.0f);
}

// CHECK-LABEL: {{^}}butterfly:
// CHECK-NOT:   ds_bpermute
// CDNA:        ds_swizzle_b32
// RDNA:        v_permlanex16_b32
// CHECK-NOT:   ds_bpermute
// CHECK:       quad_perm:[1,0,3,2]
extern "C" __global__ void butterfly(float *Data) {
  float Sum = Data[threadIdx.x];
  for (int Bits = 16; Bits; Bits /= 2)
    Sum += __shfl_xor_sync(~0u, Sum, Bits);
  Data[threadIdx.x] = Sum;
}
