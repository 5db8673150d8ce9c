// What the headers give a host compiler, bit for bit against NVIDIA's headers.
// REQUIRES: nvidia-toolkit
// RUN: clang++ -I%{build}/include %s -o %t.heddle && %t.heddle > %t.heddle.txt
// RUN: clang++ -w -I%{nvidia}/include %s -o %t.nvidia
// RUN: %t.nvidia | diff %t.heddle.txt -
#include <cuComplex.h>
#include <cuda_fp4.h>
#include <cuda_runtime.h>
#include <math_constants.h>

#include <cstdio>
#include <cstring>

using Bits = unsigned long long;

template <typename T> Bits bitsOf(T Value) {
  Bits Result = 0;
  memcpy(&Result, (void *)&Value, sizeof(T));
  return Result;
}

/// Folds the results of an expression of `I`, which runs through 16 bits.
#define HASH(...)                                                              \
  {                                                                            \
    Bits Hash = 0;                                                             \
    for (unsigned I = 0; I < 0x10000; I += I % 64 < 2 ? 1 : 31)                \
      Hash = (Hash ^ Hash >> 29) * 0x9e3779b97f4a7c15 + bitsOf(__VA_ARGS__);   \
    printf("%s: %llx\n", #__VA_ARGS__, Hash);                                  \
  }
#define SHOW(value) printf("%s: %llx\n", #value, bitsOf(value));

unsigned mix(unsigned I) { return I * 0x9e3779b1 >> 16; }
/// All kinds of float, many of them on or next to a tie.
float real(unsigned I) {
  unsigned Word = mix(I) << 16 | (I % 3 ? I % 5 << 12 | I % 2 : mix(I + 1));
  float Result;
  memcpy(&Result, &Word, 4);
  return Result;
}
long long integer(unsigned I) {
  return (long long)(short)mix(I) * (1ll << I % 47);
}
// Heddle leaves the sign and payload of a NaN open.
template <typename T> T tidy(T X) { return __hisnan(X) ? T(0.125) : X; }

#define CONVERSIONS(name, mode)                                                \
  HASH(__float2##name##_##mode(real(I)))                                       \
  HASH(__ll2##name##_rn(integer(I)))                                           \
  HASH(__uint2##name##_rn(integer(I)))                                         \
  HASH(__##name##2short_##mode(A))                                             \
  HASH(__##name##2ushort_##mode(A))                                            \
  HASH(__##name##2int_##mode(A))                                               \
  HASH(__##name##2ull_##mode(A))
#define FAMILY(name, T)                                                        \
  CONVERSIONS(name, rz)                                                        \
  HASH(__float2##name(real(I)))                                                \
  HASH(__float2##name##_ru(real(I)))                                           \
  HASH(__int2##name##_rn(integer(I)))                                          \
  HASH(__double2##name(real(I) * (1 + 1e-12)))                                 \
  HASH(tidy(A + B))                                                            \
  HASH(tidy(A - B))                                                            \
  HASH(tidy(A *B))                                                             \
  HASH(tidy(A / B))                                                            \
  HASH(__hmul_sat(A, B))                                                       \
  HASH(tidy(__hmax(A, B)))                                                     \
  HASH(tidy(__hmin_nan(A, B)))                                                 \
  HASH(__hisinf(A))                                                            \
  HASH(A < B)                                                                  \
  HASH(A != B)                                                                 \
  HASH(bool(A))                                                                \
  HASH((signed char)A)                                                         \
  HASH((unsigned char)A)                                                       \
  HASH(long(A))                                                                \
  HASH(__hgeu2({A, B}, {B, A}))                                                \
  HASH(__hne2_mask(T##2(A, B), {B, B}))                                        \
  HASH(T##2(A, B) != T##2(A, A))

#define TINY(family, format)                                                   \
  HASH(__nv_##family##_##format(real(I)))                                      \
  HASH(__nv_##family##_##format(fmin(real(I) * (1 + 1e-12), 1e9)))             \
  HASH(__nv_##family##_##format(__ushort_as_half(I)))                          \
  HASH(__nv_##family##_##format(int(integer(I))))                              \
  HASH(__nv_##family##x2_##format(make_float2(real(I), 1)))                    \
  HASH(__nv_##family##x4_##format(make_float4(1, 2, real(I), 4)))              \
  HASH(float(__nv_##family##_##format(__ushort_as_bfloat16(I % 0x7f80))))

#define LAYOUT(T) printf(#T ": %zu %zu\n", sizeof(T), alignof(T));
#define LAYOUTS(name)                                                          \
  LAYOUT(name##1)                                                              \
  LAYOUT(name##2)                                                              \
  LAYOUT(name##3)                                                              \
  LAYOUT(name##4)

int main() {
#define A __ushort_as_half(I)
#define B __ushort_as_half(mix(I))
  FAMILY(half, __half)
  HASH(__ll2half_rz(integer(I)))
  HASH(__int2half_rd(integer(I)))
#undef A
#undef B
#define A __ushort_as_bfloat16(I)
#define B __ushort_as_bfloat16(mix(I))
  FAMILY(bfloat16, __nv_bfloat16)

  TINY(fp8, e4m3)
  TINY(fp8, e5m2)
  TINY(fp8, e8m0)
  TINY(fp4, e2m1)
  HASH(__nv_cvt_float_to_fp8(real(I), __NV_NOSAT, __NV_E4M3))
  HASH(__nv_cvt_float_to_fp8(real(I), __NV_NOSAT, __NV_E5M2))
  HASH(__nv_cvt_float_to_e8m0(real(I), __NV_NOSAT, cudaRoundZero))
  HASH(__nv_cvt_float_to_e8m0(real(I), __NV_NOSAT, cudaRoundPosInf))
  HASH(__nv_cvt_float_to_fp4(real(I), __NV_E2M1, cudaRoundZero))
  HASH(__nv_cvt_fp8x2_to_halfraw2(I, __NV_E4M3))
  HASH(__nv_cvt_fp8x2_to_halfraw2(I, __NV_E5M2))
  HASH(__nv_cvt_fp4x2_to_halfraw2(I, __NV_E2M1))
  HASH(__nv_cvt_e8m0x2_to_bf162raw(I))
  HASH(cuCdivf(make_cuComplex(I, 3), make_cuComplex(-7, mix(I))))

  LAYOUTS(char)
  LAYOUTS(uchar)
  LAYOUTS(short)
  LAYOUTS(ushort)
  LAYOUTS(int)
  LAYOUTS(uint)
  LAYOUTS(long)
  LAYOUTS(ulong)
  LAYOUTS(longlong)
  LAYOUTS(ulonglong)
  LAYOUTS(float)
  LAYOUTS(double)
  LAYOUT(dim3)
  LAYOUT(__half2)
  LAYOUT(__nv_bfloat162)
  LAYOUT(__nv_fp8x4_e4m3)

  SHOW(CUDART_PI)
  SHOW(CUDART_PI_F)
  SHOW(CUDART_PIO2_LO)
  SHOW(CUDART_L2E_F)
  SHOW(CUDART_LN2_LO)
  SHOW(CUDART_SQRT_2PI)
  SHOW(CUDART_MAX_NORMAL_FP16)
}
