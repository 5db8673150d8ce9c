// Integer, SIMD and dynamic-programming intrinsics, against their definitions.
#include "Inputs/cases.h"

#include <algorithm>

using U = unsigned;
using Long = long long;
using ULong = unsigned long long;

struct Words {
  U A, B, C;
};

std::string describe(Words In) {
  char Text[40];
  snprintf(Text, sizeof(Text), "(%#x, %#x, %#x)", In.A, In.B, In.C);
  return Text;
}

/// Element \p I of a word of Ts.
template <typename T> Long element(U Word, int I) {
  return T(Word >> 8 * sizeof(T) * I);
}

/// Applies \p F to the elements at each place, and packs or sums the results.
template <typename T, typename Function>
U each(Words In, Function F, bool Sum = false) {
  U Result = 0;
  for (U I = 0; I < 4 / sizeof(T); ++I) {
    Long One = F(element<T>(In.A, I), element<T>(In.B, I), element<T>(In.C, I));
    Result += Sum ? One : U(std::make_unsigned_t<T>(One)) << 8 * sizeof(T) * I;
  }
  return Result;
}

template <typename T> Long saturate(Long X) {
  return std::clamp<Long>(X, std::numeric_limits<T>::min(),
                          std::numeric_limits<T>::max());
}

/// The number of places, from \p First in steps of \p Step, up to a set bit.
int distanceToBit(ULong X, int Width, int First, int Step) {
  int Count = 0;
  while (Count < Width && !(X >> (First + Step * Count) & 1))
    ++Count;
  return Count;
}

ULong reversed(ULong X, int Width) {
  return Width ? (X & 1) << (Width - 1) | reversed(X >> 1, Width - 1) : 0;
}

U permuted(ULong Bytes, U Selector, int Count = 4) {
  return Count ? (Bytes >> 8 * (Selector & 7) & 0xff) |
                     permuted(Bytes, Selector >> 4, Count - 1) << 8
               : 0;
}

U nthBit(U Mask, int Base, int Offset) {
  if (Base < 0 || Base > 31)
    return ~0u;
  int Step = Offset < 0 ? -1 : 1;
  if (Mask >> Base & 1)
    return abs(Offset) <= 1 ? Base : nthBit(Mask, Base + Step, Offset - Step);
  return Offset ? nthBit(Mask, Base + Step, Offset) : ~0u;
}

#define EACH(...) [&](Long a, Long b, Long c) -> Long { return __VA_ARGS__; }
#define SIMD(T, expression, ...)                                               \
  CASE(U, expression, each<T>(In, EACH(__VA_ARGS__)))

struct Scalar {
  static CASES void cases(Results &R, Words In) {
    auto [A, B, C] = In;
    ULong P = ULong(B) << 32 | A, Q = ULong(A) << 32 | C;
    int X = A, Y = B, Offset = int(C % 9) - 4;
    CASE(int, __popc(A), __builtin_popcount(A))
    CASE(int, __popcll(P), __builtin_popcountll(P))
    CASE(int, __clz(A), distanceToBit(A, 32, 31, -1))
    CASE(int, __clzll(P), distanceToBit(P, 64, 63, -1))
    CASE(int, __ffs(A), (distanceToBit(A, 32, 0, 1) + 1) % 33)
    CASE(int, __ffsll(P), (distanceToBit(P, 64, 0, 1) + 1) % 65)
    CASE(U, __brev(A), reversed(A, 32))
    CASE(ULong, __brevll(P), reversed(P, 64))
    CASE(U, __fns(A, B % 32, Offset), nthBit(A, B % 32, Offset))
    CASE(U, __byte_perm(A, B, C), permuted(P, C))
    CASE(U, __byte_perm(A, B, 0x5140), permuted(P, 0x5140))
    CASE(U, __builtin_bswap32(A), permuted(A, 0x0123))
    CASE(U, U(__builtin_bswap64(P)), permuted(P, 0x4567))
    CASE(U, __nv_bswap32(A), permuted(A, 0x0123))
    CASE(U, __funnelshift_l(A, B, C), P << C % 32 >> 32)
    CASE(U, __funnelshift_r(A, B, C), P >> C % 32)
    CASE(U, __funnelshift_lc(A, B, C % 40), P << std::min(C % 40, 32u) >> 32)
    CASE(U, __funnelshift_rc(A, B, C % 40), P >> std::min(C % 40, 32u))
    CASE(int, __mul24(X, Y),
         (Long(ULong(A) << 40) >> 40) * (Long(ULong(B) << 40) >> 40))
    CASE(U, __umul24(A, B), ULong(A % (1 << 24)) * (B % (1 << 24)))
    CASE(int, __mulhi(X, Y), Long(X) * Y >> 32)
    CASE(U, __umulhi(A, B), ULong(A) * B >> 32)
    CASE(Long, __mul64hi(P, Q), __int128(Long(P)) * Long(Q) >> 64)
    CASE(ULong, __umul64hi(P, Q), (unsigned __int128)P * Q >> 64)
    CASE(int, __hadd(X, Y), (Long(X) + Y) >> 1)
    CASE(int, __rhadd(X, Y), (Long(X) + Y + 1) >> 1)
    CASE(U, __uhadd(A, B), (Long(A) + B) >> 1)
    CASE(U, __urhadd(A, B), (Long(A) + B + 1) >> 1)
    CASE(U, __sad(X, Y, C), llabs(Long(X) - Y) + C)
    CASE(U, __usad(A, B, C), llabs(Long(A) - B) + C)
    CASE(int, abs(X | 1), llabs(X | 1))
    CASE(Long, abs(Long(P | 1)), llabs(Long(P | 1)))
    CASE(int, min(X, Y), std::min(X, Y))
    CASE(U, max(X, B), std::max(A, B))
    CASE(ULong, min(Long(P), Q), std::min(P, Q))
    CASE(Long, llmax(P, Q), std::max<Long>(P, Q))
    CASE(int, __dp4a(X, Y, int(C)), C + each<int8_t>(In, EACH(a * b), true))
    CASE(U, __dp4a(A, B, C), C + each<uint8_t>(In, EACH(a * b), true))
#define DP2A(Short, Byte, I)                                                   \
  C + element<Short>(A, 0) * element<Byte>(B, I) +                             \
      element<Short>(A, 1) * element<Byte>(B, I + 1)
    CASE(int, __dp2a_lo(X, Y, int(C)), DP2A(int16_t, int8_t, 0))
    CASE(int, __dp2a_hi(X, Y, int(C)), DP2A(int16_t, int8_t, 2))
    CASE(U, __dp2a_lo(A, B, C), DP2A(uint16_t, uint8_t, 0))
    CASE(U, __dp2a_hi(A, B, C), DP2A(uint16_t, uint8_t, 2))
  }
};

#define COMPARISON(T, name, op)                                                \
  SIMD(T, __vcmp##name(A, B), -(a op b))                                       \
  SIMD(T, __vset##name(A, B), a op b)
#define ORDERED(T, v)                                                          \
  COMPARISON(T, ge##v, >=)                                                     \
  COMPARISON(T, gt##v, >)                                                      \
  COMPARISON(T, le##v, <=)                                                     \
  COMPARISON(T, lt##v, <)                                                      \
  SIMD(T, __vmax##v(A, B), std::max(a, b))                                     \
  SIMD(T, __vmin##v(A, B), std::min(a, b))                                     \
  SIMD(T, __vabsdiff##v(A, B), llabs(a - b))                                   \
  SIMD(T, __vavg##v(A, B), llround((a + b) / 2.0))                             \
  CASE(U, __vsad##v(A, B), each<T>(In, EACH(llabs(a - b)), true))
#define VIDEO(S, T, n)                                                         \
  ORDERED(S, s##n)                                                             \
  ORDERED(T, u##n)                                                             \
  COMPARISON(T, eq##n, ==)                                                     \
  COMPARISON(T, ne##n, !=)                                                     \
  SIMD(T, __vadd##n(A, B), a + b)                                              \
  SIMD(T, __vsub##n(A, B), a - b)                                              \
  SIMD(S, __vaddss##n(A, B), saturate<S>(a + b))                               \
  SIMD(T, __vaddus##n(A, B), saturate<T>(a + b))                               \
  SIMD(S, __vsubss##n(A, B), saturate<S>(a - b))                               \
  SIMD(T, __vsubus##n(A, B), saturate<T>(a - b))                               \
  SIMD(T, __vhaddu##n(A, B), (a + b) / 2)                                      \
  SIMD(S, __vneg##n(A), -a)                                                    \
  SIMD(S, __vnegss##n(A), saturate<S>(-a))                                     \
  SIMD(S, __vabs##n(A), llabs(a))                                              \
  SIMD(S, __vabsss##n(A), saturate<S>(llabs(a)))

#define THREE_WAY(T, op, name)                                                 \
  SIMD(T, U(__vi##op##3_##name(A, B, C)), std::op({a, b, c}))                  \
  SIMD(T, U(__viadd##op##_##name(A, B, C)), std::op<Long>(T(a + b), c))
#define RELU(T, op, name)                                                      \
  SIMD(T, U(__vi##op##_##name##_relu(A, B)), std::max(std::op(a, b), 0ll))     \
  SIMD(T, U(__vi##op##3_##name##_relu(A, B, C)),                               \
       std::max(std::op({a, b, c}), 0ll))                                      \
  SIMD(T, U(__viadd##op##_##name##_relu(A, B, C)),                             \
       std::max(std::op<Long>(T(a + b), c), 0ll))
#define TELLING(T, Half, op, sign, holds)                                      \
  SIMD(T, U(__vib##op##_##sign##32(A, B, &Low)), std::op(a, b))                \
  SIMD(T, U(Low), a holds b)                                                   \
  SIMD(Half, __vib##op##_##sign##16x2(A, B, &High, &Low), std::op(a, b))       \
  SIMD(Half, U(High << 16 | Low), a holds b)
#define DYNAMIC(op, holds)                                                     \
  THREE_WAY(int, op, s32)                                                      \
  THREE_WAY(U, op, u32)                                                        \
  THREE_WAY(int16_t, op, s16x2)                                                \
  THREE_WAY(uint16_t, op, u16x2)                                               \
  RELU(int, op, s32)                                                           \
  RELU(int16_t, op, s16x2)                                                     \
  TELLING(int, int16_t, op, s, holds)                                          \
  TELLING(U, uint16_t, op, u, holds)

struct Packed {
  static CASES void cases(Results &R, Words In) {
    auto [A, B, C] = In;
    bool High, Low;
    VIDEO(int16_t, uint16_t, 2)
    VIDEO(int8_t, uint8_t, 4)
    DYNAMIC(max, >=)
    DYNAMIC(min, <=)
  }
};

int main(int Count, char **Arguments) {
  // Bytes at the edges of their ranges are common.
  auto Word = [] {
    const unsigned char Edges[] = {0, 0, 1, 0x7f, 0x80, 0xff};
    U Result = 0;
    for (int I = 0, Kind = Random() % 3; I < 4; ++I)
      Result = Result << 8 | (Kind ? Edges[Random() % 6] : Random() & 0xff);
    return Result;
  };
  std::vector<Words> Inputs{{0, 0, 0}, {~0u, ~0u, ~0u}};
  for (int I = samples(500, Count, Arguments); I; --I)
    Inputs.push_back({Word(), Word(), Word()});
  run<Scalar>(Inputs, 64);
  run<Packed>(Inputs, 200);
  return finish();
}
