// Half, float and double arithmetic and conversions give the host's bits.
//
// RUN: %{hip} -O2 -Xclang -ffloat16-excess-precision=none \
// RUN:   -fno-strict-float-cast-overflow %{all-archs}
// RUN: %{run-on-all}

#include "compare.h"
#include <fenv.h>

#define CALL(NAME, ...) __builtin_elementwise_##NAME(__VA_ARGS__)

template <typename T> BOTH T fused(T A, T B, T C) {
  // The host fuses halves in float, which rounds twice.
  if constexpr (sizeof(A) == 2)
    return EITHER(CALL(fma, A, B, C), T(double(A) * double(B) + double(C)));
  return CALL(fma, A, B, C);
}

struct Arithmetic {
  template <typename T> BOTH static void run(Results &Out, T A, T B, T C) {
    Out(A + B);
    Out(T(0.5) - CALL(abs, B));
    Out(-A * B);
    Out(A * T(0.15915494309189532));
    Out(B * T(1234.5));
    Out(A / B);
    Out(C / A);
    Out(1 / C);
    Out(fused(A, B, C));
    Out(fused(A, T(-B), T(3.25)));
    Out(fused(A, T(7.5), C));
    Out(CALL(sqrt, A));
    Out(CALL(floor, A));
    Out(CALL(ceil, A));
    Out(CALL(trunc, A));
    Out(CALL(roundeven, A));
    Out(CALL(round, A));
    Out(CALL(copysign, A, B));
    // Adding zero hides which zero is the smaller.
    Out(CALL(minnum, CALL(minnum, A, B), C) + T(0));
    Out(CALL(minnum, CALL(maxnum, A, B), C) + T(0));
    Out(CALL(minnum, CALL(maxnum, B, T(2)), T(4)));
    Out(CALL(minnum, CALL(maxnum, T(A + C), T(0)), T(1)) + T(0));
    Out(CALL(minimum, A, B));
    Out(CALL(maximum, CALL(maximum, A, C), B));
    Out((A < B) + 2 * (A >= C) + 4 * (B != C) + 8 * !(A > C) +
        16 * __builtin_isunordered(A, B) + 32 * __builtin_islessgreater(A, C));
    Out(A <= B ? -C : CALL(abs, A));
    Out(__builtin_isfpclass(A, 0x154) + 2 * __builtin_isfpclass(A, 0x0cc) +
        4 * __builtin_isfpclass(A, 0x03e));
  }
};

struct Conversions {
  template <typename T> BOTH static void run(Results &Out, T A, T B, T C) {
    Out(half(A));
    Out(float(A));
    Out(double(A));
    Out(int16_t(A));
    Out(uint16_t(A));
    Out(int32_t(A));
    Out(uint32_t(A));
    Out(int64_t(A));
    Out(uint64_t(A));
    Out(T(as<int16_t>(B)));
    Out(T(as<uint16_t>(B)));
    int Power = as<int8_t>(C), Exponent = 0;
    Out(T(__builtin_ldexpf(float(A), Power)));
    Out(__builtin_ldexp(double(A), 9 * Power));
    Out(__builtin_frexpf(float(A), &Exponent));
    Out(__builtin_isfinite(float(A)) ? Exponent : 0);
    Out(__builtin_frexp(double(A), &Exponent));
    Out(__builtin_isfinite(A) ? Exponent : 0);
  }
};

struct Packed {
  BOTH static void run(Results &Out, half X, half Y, half Z) {
    Vec<half, 2> A = {X, Y}, B = {Z, X * Y};
    Out(A + B.yx);
    Out(A.xx * -B);
    Out(A * half(2) - Vec<half, 2>{1, 9});
    Out(EITHER(CALL(fma, A, B, A.yx),
               (Vec<half, 2>{fused(A.x, B.x, A.y), fused(A.y, B.y, A.x)})));
    Out(CALL(maxnum, A, B) + half(0));
    Out(CALL(minimum, A, B.yx));
    Vec<float, 2> F = {X / 3.f, Y / 7.f}, G = {float(Z), 1.5f};
    Out(CALL(fma, F, -G.yx, F.yy) + 1.f);
    Out(F * G);
    Out(CALL(fma, float(A.y), float(-B.y), F.x));
    Out(Vec<half, 2>{half(CALL(fma, float(X), F.y, float(Z))),
                     half(CALL(fma, float(Y), F.x, F.y))});
    // Small integers, whose sum is exact in any order.
    Vec<half, 2> I = {half(as<int8_t>(X)), half(as<int8_t>(Y))};
    Out(EITHER(__builtin_amdgcn_fdot2(I, -I.yx, 3.f, false),
               3 - 2 * float(I.x) * float(I.y)));
  }
};

/// Does arithmetic in a mode, where the compiler cannot move it out.
template <int Direction, int Field> struct Rounding {
  __host__ __device__ __attribute__((noinline)) static void
  compute(Results &Out, double A, double B, double C) {
    Out(A + B);
    Out(float(A) * float(B));
    Out(CALL(fma, A, B, C));
    Out(float(as<int32_t>(C)));
  }
  BOTH static void run(Results &Out, double A, double B, double C) {
    constexpr int RoundingField = 1 | 3 << 11;
    EITHER(__builtin_amdgcn_s_setreg(RoundingField, Field),
           fesetround(Direction));
    compute(Out, A, B, C);
    EITHER(__builtin_amdgcn_s_setreg(RoundingField, 0),
           fesetround(FE_TONEAREST));
  }
};

struct Flushing {
  BOTH static float flush(float X) {
    return __builtin_issubnormal(X) ? CALL(copysign, 0.f, X) : X;
  }
  BOTH static void run(Results &Out, float A, float B, float) {
#ifdef __HIP_DEVICE_COMPILE__
    float Sum;
    asm("s_setreg_imm32_b32 hwreg(1, 4, 2), 0\n v_add_f32 %0, %1, %2\n"
        "s_setreg_imm32_b32 hwreg(1, 4, 2), 3"
        : "=v"(Sum)
        : "v"(A), "v"(B));
#else
    float Sum = flush(flush(A) + flush(B));
#endif
    Out(Sum);
    // The approximate unit flushes in any mode.
    Out(EITHER(__builtin_amdgcn_rcpf(A), flush(1 / flush(A))), 1);
  }
};

int main() {
  compare<Arithmetic, half>();
  compare<Arithmetic, float>();
  compare<Arithmetic, double>();
  compare<Conversions, half>();
  compare<Conversions, float>();
  compare<Conversions, double>();
  compare<Packed, half>();
  compare<Rounding<FE_UPWARD, 5>, double>();
  compare<Rounding<FE_DOWNWARD, 10>, double>();
  compare<Rounding<FE_TOWARDZERO, 15>, double>();
  compare<Flushing, float>();
}
