// Checks that operations become the instructions that each generation has.
// RUN: heddle-clang++ -O3 -c %s -o %t.o && heddle extract %t.o -o %t
// RUN: heddle compile %t/0.portable.spv --arch sm_90 -o %t/90.ptx
// RUN: heddle compile %t/0.portable.spv --arch sm_75 -o %t/75.ptx
// RUN: heddle compile %t/0.portable.spv --arch sm_120 -o %t/120.ptx
// RUN: FileCheck %s --check-prefixes=CHECK,NEW < %t/90.ptx
// RUN: FileCheck %s --check-prefixes=CHECK,OLD --implicit-check-not=redux --implicit-check-not=bf16 < %t/75.ptx
// RUN: %if nvidia-toolkit %{ %{nvidia}/bin/ptxas -O0 -arch=sm_75 %t/75.ptx -o %t/cubin %}
// RUN: %if nvidia-toolkit %{ %{nvidia}/bin/ptxas -O0 -arch=sm_120 %t/120.ptx -o %t/cubin %}

#include <cuda_bf16.h>
#include <cuda_fp16.h>

__constant__ float scale[8];

// CHECK-LABEL: .entry memory(
// CHECK: .maxntid 128
// CHECK-DAG: ld.global.nc.v4
// CHECK-DAG: ld.global.nc.b32
// CHECK-DAG: st.shared
// CHECK-DAG: bar.sync
// CHECK-DAG: atom.{{.*}}global.add.f32
extern "C" __global__ void __launch_bounds__(128)
    memory(const float4 *__restrict__ in, float *__restrict__ out) {
  __shared__ float sums[128];
  float4 v = in[threadIdx.x];
  sums[threadIdx.x] = (v.x + v.y + v.z + v.w) * scale[blockIdx.x];
  __syncthreads();
  atomicAdd(out, sums[127 - threadIdx.x]);
}

// CHECK-LABEL: .entry warps(
// CHECK-DAG: shfl.sync.down.b32 {{.*}}, 2, 6175, -1
// CHECK-DAG: vote.sync.ballot
// CHECK-DAG: match.any.sync.b32
// NEW-DAG: redux.sync.add
extern "C" __global__ void warps(int *v) {
  v += 4 * threadIdx.x;
  v[0] = __shfl_down_sync(~0u, v[0], 2, 8);
  v[1] = __ballot_sync(~0u, v[1]);
  v[2] = __match_any_sync(~0u, v[2]);
  v[3] = __reduce_add_sync(~0u, v[3]);
}

// CHECK-LABEL: .entry arithmetic(
// CHECK-DAG: ex2.approx.f32
// CHECK-DAG: sin.approx
// CHECK-DAG: add.rz.f32
// CHECK-DAG: div.rn.f32
// CHECK-DAG: dp4a.s32.s32
extern "C" __global__ void arithmetic(float *v, int *n) {
  v[0] = expf(v[0]) + __sinf(v[1]) + __fadd_rz(v[2], v[3]) / v[4];
  n[0] = __dp4a(n[0], n[1], n[2]);
}

// CHECK-LABEL: .entry conversions(
// CHECK-DAG: cvt.rz.f32.s64
// CHECK-DAG: cvt.rp.f16.f32
// NEW-DAG: cvt.rn.bf16.f32
extern "C" __global__ void conversions(float *v, long long n, half *h,
                                       nv_bfloat16 *b) {
  *h = __float2half_ru(*v);
  *b = *v;
  *v = __ll2float_rz(n);
}

// CHECK-LABEL: .entry tiles(
// CHECK: ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16
// CHECK-NOT: ldmatrix
// CHECK: mma.sync.aligned.m8n8k16.row.col.s32.u8.s8.s32
extern "C" __global__ void tiles(int *out, unsigned row) {
  int r[4];
  asm("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0,%1,%2,%3}, [%4];"
      : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3])
      : "r"(row + 16 * threadIdx.x));
  asm("mma.sync.aligned.m8n8k16.row.col.s32.u8.s8.s32 {%0,%1}, {%2}, {%3}, "
      "{%4,%5};"
      : "=r"(out[0]), "=r"(out[1])
      : "r"(r[0]), "r"(r[1]), "r"(r[2]), "r"(r[3]));
}

// CHECK-LABEL: .entry matrices(
// OLD-COUNT-2: mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32
// NEW: mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32
extern "C" __global__ void matrices(float *c, unsigned *a) {
  asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, "
      "{%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
      : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(a[4]), "r"(a[5]));
}
