// Integer arithmetic of every width gives the host's results.
//
// RUN: %{hip} -O2 -fwrapv %{all-archs}
// RUN: %{run-on-all}

#include "compare.h"

template <typename T> BOTH T min(T A, T B) {
  return __builtin_elementwise_min(A, B);
}
template <typename T> BOTH T max(T A, T B) {
  return __builtin_elementwise_max(A, B);
}

struct Arithmetic {
  template <typename T> BOTH static void run(Results &Out, T A, T B, T C) {
    using Wide = decltype(A * __int128(1));
    unsigned N = C & (8 * sizeof(T) - 1);
    Out(T(A + B + C));
    Out(T(A - B));
    Out(T(77 - A));
    Out(T(A * B + C));
    Out(T(Wide(A) * B >> 8 * sizeof(T)));
    T Divisor = B == 0 || B == T(-1) ? 7 : B;
    Out(T(A / Divisor));
    Out(T(A % Divisor));
    Out(T(A / 10));
    Out(T(A << N));
    Out(T(A >> N));
    Out(T((A << 3) + B));
    Out(T((A + B) << N));
    Out(T((A << N) | B));
    Out(T((A & B) | (~A & C)));
    Out(T((A ^ B) + C));
    Out(T(~(A ^ B)));
    Out(T(A | ~B));
    Out(T(A ^ B ^ C));
    Out(T(A >> 3 & 15));
    Out(min(min(A, B), C));
    Out(max(max(A, C), T(9)));
    Out(max(min(B, C), A));
    Out(min(max(A, T(3)), T(100)));
    Out(T(A < 0 ? -A : A));
    Out((A < B) + 2 * (A <= C) + 4 * (B == C) + 8 * (A > 1234) + 16 * (B != 1));
    Out(A >= B ? C : T(5));
    Out(__builtin_elementwise_add_sat(Vec<T, 2>{A, B}, Vec<T, 2>{B, C}));
    Out(__builtin_elementwise_sub_sat(Vec<T, 2>{A, B}, Vec<T, 2>{B, C}));
    T Exact;
    Out(int(__builtin_add_overflow(A, B, &Exact)));
    Out(int(__builtin_sub_overflow(A, B, &Exact)));
    Out(int(__builtin_mul_overflow(A, B, &Exact)));
    Out(float(A));
    Out(double(A));
  }
};

struct Bits {
  template <typename T> BOTH static void run(Results &Out, T A, T B, T C) {
    Out(__builtin_popcountg(A) + int(B));
    Out(__builtin_clzg(A, -1));
    Out(__builtin_ctzg(A, -1));
    Out(__builtin_clrsbll(A));
    Out(__builtin_elementwise_bitreverse(A));
    Out(__builtin_elementwise_fshl(A, B, C));
    Out(__builtin_elementwise_fshr(A, B, C));
    Out(__builtin_bswap64(A));
    Out(int8_t(A >> 8) * int16_t(B >> 16));
    Out(uint8_t(A >> 16) + uint16_t(B));
    Out(float(uint8_t(A >> 8)));
    Out((int(A) << 8 >> 8) * (int(B) << 8 >> 8) + int(C));
    Out(uint64_t(A & 0xffffff) * (B & 0xffffff));
    Out(int64_t(int(A)) * int(B) + int64_t(C));
    Out(T(A & ((T(1) << (B & 31)) - 1)));
    auto Bytes = __builtin_shufflevector(as<Vec<uint8_t, 4>>(A),
                                         as<Vec<uint8_t, 4>>(B), 6, 1, 3, 4);
    Out(as<uint32_t>(Bytes));
    Out(as<uint32_t>(Bytes + as<Vec<uint8_t, 4>>(C)));
  }
};

template <typename T> struct Packed {
  BOTH static void run(Results &Out, uint32_t X, uint32_t Y, uint32_t Z) {
    using V = Vec<T, 2>;
    V A = as<V>(X), B = as<V>(Y), C = as<V>(Z);
    Out(as<uint32_t>(A + B.yx));
    Out(as<uint32_t>(A.xx - B));
    Out(as<uint32_t>(A * B.yy + C));
    Out(as<uint32_t>(A << (B & 15)));
    Out(as<uint32_t>(A >> 3));
    Out(as<uint32_t>(min(A, B) + max(B, V{T(-3), 1000})));
  }
};

template <int Bits, bool Signed> BOTH int64_t dot(uint32_t A, uint32_t B) {
  int64_t Sum = 0;
  for (int Top = 32 - Bits; Top >= 0; Top -= Bits) {
    auto Element = [&](uint32_t X) -> int64_t {
      return Signed ? int32_t(X << Top) >> (32 - Bits)
                    : int(X << Top >> (32 - Bits));
    };
    Sum += Element(A) * Element(B);
  }
  return Sum;
}

struct Builtins {
  BOTH static void run(Results &Out, uint32_t A, uint32_t B, uint32_t C) {
    Out(EITHER(__builtin_amdgcn_udot4(A, B, C, false),
               uint32_t(dot<8, false>(A, B) + C)));
    Out(EITHER(__builtin_amdgcn_udot8(A, B, C, true),
               uint32_t(min<int64_t>(dot<4, false>(A, B) + C, UINT32_MAX))));
#if defined(__GFX11__) || defined(__GFX12__)
#define SIGNED_DOT __builtin_amdgcn_sudot4(true, A, true, B, C, false)
#else
#define SIGNED_DOT __builtin_amdgcn_sdot4(A, B, C, false)
#endif
    Out(EITHER(SIGNED_DOT, int(dot<8, true>(A, B) + C)));
    uint32_t Distance = C, Means = 0;
    for (int Shift = 0; Shift != 32; Shift += 8) {
      int X = A >> Shift & 255, Y = B >> Shift & 255;
      Distance += max(X, Y) - min(X, Y);
      Means |= (X + Y + (C >> Shift & 1)) / 2 << Shift;
    }
    Out(EITHER(__builtin_amdgcn_sad_u8(A, B, C), Distance));
    Out(EITHER(__builtin_amdgcn_lerp(A, B, C), Means));
    Out(EITHER(__builtin_amdgcn_alignbyte(A, B, C % 4),
               uint32_t((uint64_t(A) << 32 | B) >> C % 4 * 8)));
    // The signs of bytes 7 and 1, zero and all ones.
    Out(EITHER(__builtin_amdgcn_perm(A, B, 0x0b080c0d),
               (A >> 31) * 0xff000000 | (B >> 15 & 1) * 0xff0000 | 0xff));
    unsigned Offset = B % 16, Width = C % 16 + 1;
    Out(EITHER(int(__builtin_amdgcn_sbfe(A, Offset, Width)),
               int(A << (32 - Offset - Width)) >> (32 - Width)));
  }
};

int main() {
  compare<Arithmetic, uint16_t>();
  compare<Arithmetic, int16_t>();
  compare<Arithmetic, uint32_t>();
  compare<Arithmetic, int32_t>();
  compare<Arithmetic, uint64_t>();
  compare<Arithmetic, int64_t>();
  compare<Bits, uint32_t>();
  compare<Bits, uint64_t>();
  compare<Packed<uint16_t>, uint32_t>();
  compare<Packed<int16_t>, uint32_t>();
  compare<Builtins, uint32_t>();
}
