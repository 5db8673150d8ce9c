// Products use the matrix cores, and fragments stay in the hardware's layout
// from their loads, around the loop, to their stores.
// DEFINE: %{asm} = heddle-clang++ -O3 --cuda-device-only -S %s -o - --offload-arch
// RUN: %{asm}=gfx1100 | FileCheck %s --check-prefixes=CHECK,RDNA --implicit-check-not=ds_bpermute
// RUN: %{asm}=gfx1201 | FileCheck %s --check-prefixes=CHECK,RDNA --implicit-check-not=ds_bpermute
// RUN: %{asm}=gfx942 | FileCheck %s --check-prefixes=CHECK,CDNA --implicit-check-not=ds_bpermute
// RUN: %{asm}=gfx1030 | FileCheck %s --check-prefixes=CHECK,NONE
#include <mma.h>

using namespace nvcuda::wmma;

template <typename T, typename Sum>
__device__ void accumulate(const T *In, Sum *Out, int Count) {
  fragment<matrix_a, 16, 16, 16, T, row_major> A;
  fragment<matrix_b, 16, 16, 16, T, col_major> B;
  fragment<accumulator, 16, 16, 16, Sum> C;
  load_matrix_sync(A, In, 16);
  load_matrix_sync(B, In + 256, 16);
  fill_fragment(C, 0);
#pragma unroll 1
  for (int I = 0; I < Count; ++I) {
    mma_sync(C, A, B, C);
    mma_sync(C, A, B, C);
  }
  store_matrix_sync(Out, C, 16, mem_row_major);
}

// CHECK-LABEL: halves:
// RDNA: v_wmma_f32_16x16x16_f16 [[SUMS:v\[[0-9:]+\]]], {{.*}}, [[SUMS]]
// RDNA: v_wmma_f32_16x16x16_f16 [[SUMS]], {{.*}}, [[SUMS]]
// RDNA: s_cbranch
// CDNA: v_mfma_f32_4x4x4_16b_f16 {{.*}} cbsz:2 abid:3
// NONE: v_fma_mix_f32
extern "C" __global__ void halves(const __half *In, float *Out, int Count) {
  accumulate(In, Out, Count);
}

// CHECK-LABEL: bytes:
// RDNA: v_wmma_i32_16x16x16_iu8
// CDNA: v_mfma_i32_4x4x4_16b_i8
// NONE: v_dot4c_i32_i8
extern "C" __global__ void bytes(const signed char *In, int *Out, int Count) {
  accumulate(In, Out, Count);
}

// CHECK-LABEL: nested:
// CDNA: v_mfma_f32_4x4x4_16b_f16
extern "C" __global__ void nested(const __half *In, float *Out, int Count) {
  fragment<matrix_a, 16, 16, 16, __half, col_major> A;
  fragment<matrix_b, 16, 16, 16, __half, row_major> B;
  fragment<accumulator, 16, 16, 16, float> C;
  load_matrix_sync(C, Out, 16, mem_col_major);
  for (int I = 0; I < Count; ++I)
    for (int J = I % 4; J < Count - I; ++J) {
      load_matrix_sync(A, In + 256 * I, 16);
      load_matrix_sync(B, In + 256 * J, 16);
      mma_sync(C, A, B, C);
    }
  for (int I = 3; I < Count; ++I) {
    load_matrix_sync(A, In + 256 * I, 16);
    load_matrix_sync(B, In, 16);
    mma_sync(C, A, B, C);
  }
  store_matrix_sync(Out, C, 16, mem_col_major);
}
