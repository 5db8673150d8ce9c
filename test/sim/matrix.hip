// MFMA and WMMA multiply matrices that are laid out as the tables and examples
// in AMD's manuals say.
//
// RUN: %{hip} -O2 --offload-arch=gfx90a,gfx942,gfx1100,gfx1201
// RUN: heddle-sim gfx90a %t && heddle-sim gfx942 %t
// RUN: heddle-sim gfx1100 %t && heddle-sim gfx1201 %t

#include "compare.h"

// Small integers, so that every type holds them and their sums exactly.
BOTH inline int elementA(int Block, int I, int K) {
  return (I * 5 + K * 3 + Block) % 7 - 3;
}
BOTH inline int elementB(int Block, int K, int J) {
  return (K * K + J * 2 + Block) % 5 - 2;
}
BOTH inline int elementC(int Block, int I, int J) { return I - 2 * J + Block; }

struct Product {
  int Line, Size, Depth, Blocks;
  /// The blocks of A that are used are those of this mask, plus Chosen.
  int Mask, Chosen;
  int D[32 * 32];
};

struct Position {
  int Block, Line, Along;
};

template <typename T> __device__ T fromInteger(int Value) {
  // Shorts stand for bfloat16.
  if constexpr (__is_same(T, short))
    return as<uint32_t>(float(Value)) >> 16;
  return T(Value);
}

/// \p Input and \p Output say what a lane's element of each index is.
template <typename In, int NumIn, typename Sum, int NumSums>
__device__ void multiply(Product *&Next, Product Shape, auto Input, auto Output,
                         auto Instruction, int Line = __builtin_LINE()) {
  Vec<In, NumIn> A, B;
  Vec<Sum, NumSums> C;
  for (int E = 0; E != NumIn; ++E) {
    auto [Block, Index, K] = Input(E);
    A[E] = fromInteger<In>(elementA(Block, Index, K));
    B[E] = fromInteger<In>(elementB(Block, K, Index));
  }
  for (int E = 0; E != NumSums; ++E) {
    auto [Block, I, J] = Output(E);
    C[E] = elementC(Block, I, J);
  }
  Vec<Sum, NumSums> D = Instruction(A, B, C);
  for (int E = 0; E != NumSums; ++E) {
    auto [Block, I, J] = Output(E);
    Next->D[(Block * Shape.Size + I) * Shape.Size + J] = D[E];
  }
  __builtin_memcpy(Next, &Shape, offsetof(Product, D));
  Next++->Line = Line;
}

#define CALL(NAME, ...)                                                        \
  [](auto A, auto B, auto C) { return __builtin_amdgcn_##NAME(__VA_ARGS__); }
#define AT(...) [=](int E) { return Position{__VA_ARGS__}; }

__global__ void multiplyAll(Product *Next) {
  int L = threadX();
  if (L >= __builtin_amdgcn_wavefrontsize())
    return;
  Product Square = {0, 16, 16, 1, -1};
#if defined(__GFX9__)
  auto In16 = AT(0, L % 16, L / 16 * 4 + E);
  auto Out16 = AT(0, L / 16 * 4 + E, L % 16);
  multiply<half, 4, float, 4>(Next, Square, In16, Out16,
                              CALL(mfma_f32_16x16x16f16, A, B, C, 0, 0, 0));
  multiply<short, 4, float, 4>(
      Next, Square, In16, Out16,
      CALL(mfma_f32_16x16x16bf16_1k, A, B, C, 0, 0, 0));
  multiply<half, 4, float, 16>(Next, {0, 32, 8, 1, -1},
                               AT(0, L % 32, L / 32 * 4 + E),
                               AT(0, E / 4 * 8 + L / 32 * 4 + E % 4, L % 32),
                               CALL(mfma_f32_32x32x8f16, A, B, C, 0, 0, 0));
  multiply<double, 1, double, 4>(
      Next, {0, 16, 4, 1, -1}, AT(0, L % 16, L / 16),
      AT(0, 4 * E + L / 16, L % 16),
      CALL(mfma_f64_16x16x4f64, A.x, B.x, C, 0, 0, 0));
  multiply<half, 4, float, 16>(Next, {0, 16, 4, 4, -1}, AT(L / 16, L % 16, E),
                               AT(E / 4, L / 16 * 4 + E % 4, L % 16),
                               CALL(mfma_f32_16x16x4f16, A, B, C, 0, 0, 0));
  multiply<int8_t, 4, int, 4>(
      Next, {0, 4, 4, 16, ~3, 1}, AT(L / 4, L % 4, E), AT(L / 4, E, L % 4),
      CALL(mfma_i32_4x4x4i8, as<int>(A), as<int>(B), C, 2, 1, 0));
#ifdef __gfx942__
  multiply<int8_t, 8, int, 4>(
      Next, {0, 16, 32, 1, -1}, AT(0, L % 16, L / 16 * 8 + E), Out16,
      CALL(mfma_i32_16x16x32_i8, as<long>(A), as<long>(B), C, 0, 0, 0));
#else
  multiply<int8_t, 4, int, 4>(
      Next, Square, In16, Out16,
      CALL(mfma_i32_16x16x16i8, as<int>(A), as<int>(B), C, 0, 0, 0));
#endif
#elif defined(__GFX11__)
  auto In = AT(0, L % 16, E);
  auto Out = AT(0, 2 * E + L / 16, L % 16);
  using Words = Vec<int, 4>;
  multiply<half, 16, float, 8>(Next, Square, In, Out,
                               CALL(wmma_f32_16x16x16_f16_w32, A, B, C));
  multiply<short, 16, float, 8>(Next, Square, In, Out,
                                CALL(wmma_f32_16x16x16_bf16_w32, A, B, C));
  multiply<int8_t, 16, int, 8>(Next, Square, In, Out,
                               CALL(wmma_i32_16x16x16_iu8_w32, true,
                                    as<Words>(A), true, as<Words>(B), C,
                                    false));
  multiply<half, 16, half, 8>(
      Next, Square, In, Out, [](auto A, auto B, auto C) {
        Vec<half, 16> Spread = 0;
        Spread.odd = C;
        Spread = __builtin_amdgcn_wmma_f16_16x16x16_f16_w32(A, B, Spread, true);
        return Vec<half, 8>(Spread.odd);
      });
#elif defined(__GFX12__)
  auto In = AT(0, L % 16, E / 4 * 8 + L / 16 * 4 + E % 4);
  auto Out = AT(0, L / 16 * 8 + E, L % 16);
  using Words = Vec<int, 2>;
  multiply<half, 8, float, 8>(Next, Square, In, Out,
                              CALL(wmma_f32_16x16x16_f16_w32_gfx12, A, B, C));
  multiply<short, 8, float, 8>(Next, Square, In, Out,
                               CALL(wmma_f32_16x16x16_bf16_w32_gfx12, A, B, C));
  multiply<half, 8, half, 8>(Next, Square, In, Out,
                             CALL(wmma_f16_16x16x16_f16_w32_gfx12, A, B, C));
  multiply<int8_t, 8, int, 8>(Next, Square, AT(0, L % 16, L / 16 * 8 + E), Out,
                              CALL(wmma_i32_16x16x16_iu8_w32_gfx12, true,
                                   as<Words>(A), true, as<Words>(B), C, false));
#endif
}

int main() {
  Product *All = pinnedArray<Product>(8), *P = All;
  multiplyAll<<<1, 64>>>(All);
  finish();
  for (; P->Line; ++P)
    for (int E = 0; E != P->Blocks * P->Size * P->Size; ++E) {
      int Block = E / P->Size / P->Size, I = E / P->Size % P->Size,
          J = E % P->Size;
      int Sum = elementC(Block, I, J);
      for (int K = 0; K != P->Depth; ++K)
        Sum += elementA((Block & P->Mask) + P->Chosen, I, K) *
               elementB(Block, K, J);
      if (P->D[E] != Sum) {
        printf("line %d: D[%d][%d] of block %d is %d, not %d\n", P->Line, I, J,
               Block, P->D[E], Sum);
        return 1;
      }
    }
  EXPECT(P - All >= 4);
}
