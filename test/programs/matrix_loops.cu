// Checks matrix products whose factors come straight from memory and whose sums
// go round loops, as targets that keep a layout of their own must get right.
#include "Inputs/check.h"

#include <mma.h>

using namespace nvcuda::wmma;

constexpr int WARPS = 3, DEPTH = 64, PITCH = DEPTH + 8, TILE = 16 * 16;

struct alignas(32) Factors {
  __half a[16][PITCH], b[16][PITCH];
};

// Step i is taken if bit i of `steps` is set. With `Apart`, each warp has its
// own bits, so that neighbours part.
template <bool Apart>
__global__ void chosen(float *out, const Factors *in, int outer, int inner,
                       unsigned steps) {
  fragment<matrix_a, 16, 16, 16, __half, row_major> a;
  fragment<matrix_b, 16, 16, 16, __half, col_major> b;
  fragment<accumulator, 16, 16, 16, float> c;
  int warp = threadIdx.x / 32;
  fill_fragment(c, 0);
#pragma unroll 1
  for (int i = 0; i < outer; i++)
#pragma unroll 1
    for (int j = 0; j < inner; j++)
      if (int step = i * inner + j; steps >> (step + Apart * warp) & 1) {
        load_matrix_sync(a, &in[warp].a[0][16 * step], PITCH);
        load_matrix_sync(b, &in[warp].b[0][16 * step], PITCH);
        mma_sync(c, a, b, c);
      }
  store_matrix_sync(out + warp * TILE, c, 16, mem_row_major);
}

// The same product from PTX, with b's tiles in another order than a's.
__global__ void byMatrices(float *out, const Factors *in) {
  __shared__ Factors all[WARPS];
  int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  Factors &own = all[warp];
  for (int i = lane; i < sizeof(own) / sizeof(int); i += 32)
    ((int *)&own)[i] = ((const int *)&in[warp])[i];
  __syncwarp();
  float c[2][4] = {};
  unsigned a[4], b[4];
  auto load = [](unsigned (&r)[4], const __half *row) {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
                 : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3])
                 : "r"(unsigned(__cvta_generic_to_shared(row))));
  };
#pragma unroll
  for (int k = 0; k < DEPTH; k += 32) {
    load(a, &own.a[lane % 16][k + lane / 16 * 8]);
    load(b, &own.b[lane % 8 + lane / 16 * 8][k + lane / 8 % 2 * 8]);
    for (int n = 0; n < 2; n++)
      asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, "
          "{%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
          : "+f"(c[n][0]), "+f"(c[n][1]), "+f"(c[n][2]), "+f"(c[n][3])
          : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[2 * n]),
            "r"(b[2 * n + 1]));
    load(a, &own.a[lane % 16][k + 16 + lane / 16 * 8]);
    load(b, &own.b[lane % 16][k + 16 + lane / 16 * 8]);
    for (int i = 0; i < 4; i++)
      asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, "
          "{%4,%5}, {%6}, {%0,%1,%2,%3};"
          : "+f"(c[i % 2][0]), "+f"(c[i % 2][1]), "+f"(c[i % 2][2]),
            "+f"(c[i % 2][3])
          : "r"(a[i / 2 * 2]), "r"(a[i / 2 * 2 + 1]), "r"(b[i]));
  }
  for (int i = 0; i < 8; i++)
    out[warp * TILE + (lane / 4 + i % 4 / 2 * 8) * 16 + i / 4 * 8 +
        lane % 4 * 2 + i % 2] = c[i / 4][i % 4];
}

void check(const float *out, const Factors *in, unsigned steps, int count,
           bool apart) {
  finishKernels();
  for (int i = 0; i < WARPS * TILE; i++) {
    int warp = i / TILE, want = 0;
    for (int k = 0; k < 16 * count; k++)
      if (steps >> (k / 16 + apart * warp) & 1)
        want +=
            float(in[warp].a[i / 16 % 16][k]) * float(in[warp].b[i % 16][k]);
    EXPECT(i, int(out[i]), want);
  }
}

int main() {
  Factors *in = shared<Factors>(WARPS);
  float *out = shared<float>(WARPS * TILE);
  for (int i = 0; i < WARPS * sizeof(Factors) / sizeof(__half); i++)
    ((__half *)in)[i] = int(random64() % 15) - 7;
  for (int inner : {2, 0, 1}) {
    chosen<false><<<1, 32 * WARPS>>>(out, in, 2, inner, 0b1101);
    check(out, in, 0b1101, 2 * inner, false);
    chosen<true><<<1, 32 * WARPS>>>(out, in, 2, inner, 0b101110);
    check(out, in, 0b101110, 2 * inner, true);
  }
  byMatrices<<<1, 32 * WARPS>>>(out, in);
  check(out, in, 0b1111, 4, false);
  return verdict();
}
