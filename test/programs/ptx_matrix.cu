// Checks mma, wmma, ldmatrix and movmatrix against the ISA's fragment layouts.
// FLAGS: -std=c++17
#include "Inputs/check.h"
#include <string.h>

enum Type { F16, BF16, TF32, F32, F64, S32, S8, U8, S4, U4, B1 };
static const int WIDTH[] = {16, 16, 32, 32, 64, 32, 8, 8, 4, 4, 1};

/// A lane's registers. Every element is a small integer, so results are exact.
struct alignas(16) Lane {
  unsigned a[4], b[4], c[8], d[8];
};

static uint64_t encode(Type type, int value) {
  float single = value;
  double wide = value;
  uint64_t bits = 0;
  type == F64 ? memcpy(&bits, &wide, 8) : memcpy(&bits, &single, 4);
  if (type == F16)
    return value
               ? (bits >> 16 & 0x8000) | ((bits >> 13 & 0x3ffff) - (112 << 10))
               : 0;
  if (type >= S32)
    return value & ((1ull << WIDTH[type]) - 1);
  return type == BF16 ? bits >> 16 : bits;
}

static int draw(Type type) {
  return type == B1   ? random64() % 2
         : type == U8 ? random64() % 256
         : type == U4 ? random64() % 16
                      : int(random64() % 9) - 4;
}

static void put(void *array, Type type, int index, int value) {
  int bit = index * WIDTH[type];
  uint64_t bits = encode(type, value) << bit % 8;
  for (int i = 0; i < (WIDTH[type] + 7) / 8; i++)
    ((uint8_t *)array)[bit / 8 + i] |= bits >> 8 * i;
}

static uint64_t get(const void *array, Type type, int index) {
  uint64_t bits = 0;
  memcpy(&bits, (const char *)array + index * WIDTH[type] / 8, WIDTH[type] / 8);
  return bits;
}

/// Random factors and their product.
struct Problem {
  int a[32][256], b[256][32], c[32][32], d[32][32];

  Problem(int m, int n, int k, Type aType, Type bType) {
    for (int i = 0; i < 32 * 256; i++)
      a[i / 256][i % 256] = draw(aType), b[i % 256][i / 256] = draw(bType);
    for (int row = 0; row < m; row++)
      for (int column = 0; column < n; column++) {
        d[row][column] = c[row][column] = draw(S32);
        for (int i = 0; i < k; i++)
          d[row][column] +=
              aType == B1 ? a[row][i] ^ b[i][column] : a[row][i] * b[i][column];
      }
  }
};

#define A1 "{%8}"
#define A2 "{%8, %9}"
#define A4 "{%8, %9, %10, %11}"
#define B1_ "{%12}"
#define B2 "{%12, %13}"
#define D2 "{%0, %1}"
#define D4 "{%0, %1, %2, %3}"
#define D8 "{%0, %1, %2, %3, %4, %5, %6, %7}"
#define MMA(name, d, a, b)                                                     \
  "mma.sync.aligned." name " " d ", " a ", " b ", " d ";"

// The instruction, its m and k, and the types of a, b and c.
#define PRODUCTS(X)                                                            \
  X(MMA("m16n8k8.row.col.f16.f16.f16.f16", D2, A2, B1_), 16, 8, F16, F16, F16) \
  X(MMA("m16n8k8.row.col.f32.f16.f16.f32", D4, A2, B1_), 16, 8, F16, F16, F32) \
  X(MMA("m16n8k16.row.col.f16.f16.f16.f16", D2, A4, B2), 16, 16, F16, F16,     \
    F16)                                                                       \
  X(MMA("m16n8k16.row.col.f32.f16.f16.f32", D4, A4, B2), 16, 16, F16, F16,     \
    F32)                                                                       \
  X(MMA("m16n8k16.row.col.f32.bf16.bf16.f32", D4, A4, B2), 16, 16, BF16, BF16, \
    F32)                                                                       \
  X(MMA("m16n8k8.row.col.f32.tf32.tf32.f32", D4, A4, B2), 16, 8, TF32, TF32,   \
    F32)                                                                       \
  X(MMA("m8n8k16.row.col.s32.s8.s8.s32", D2, A1, B1_), 8, 16, S8, S8, S32)     \
  X(MMA("m16n8k16.row.col.s32.s8.s8.s32", D4, A2, B1_), 16, 16, S8, S8, S32)   \
  X(MMA("m16n8k32.row.col.s32.s8.s8.s32", D4, A4, B2), 16, 32, S8, S8, S32)    \
  X(MMA("m8n8k16.row.col.satfinite.s32.u8.s8.s32", D2, A1, B1_), 8, 16, U8,    \
    S8, S32)                                                                   \
  X(MMA("m8n8k32.row.col.s32.s4.u4.s32", D2, A1, B1_), 8, 32, S4, U4, S32)     \
  X(MMA("m16n8k128.row.col.s32.b1.b1.s32.xor.popc", D4, A2, B1_), 16, 128, B1, \
    B1, S32)                                                                   \
  X("{ .reg .f64 a, b, c<2>; mov.b64 a, {%8, %9}; mov.b64 b, {%12, %13};"      \
    "mov.b64 c0, {%0, %1}; mov.b64 c1, {%2, %3};" MMA(                         \
        "m8n8k4.row.col.f64.f64.f64.f64", "{c0, c1}", "{a}",                   \
        "{b}") "mov.b64 {%0, %1}, c0; mov.b64 {%2, %3}, c1; }",                \
    8, 4, F64, F64, F64)

#define VOLTA_PRODUCTS(X)                                                      \
  X(MMA("m8n8k4.row.col.f32.f16.f16.f32", D8, A2, B2), false, F32)             \
  X(MMA("m8n8k4.row.row.f16.f16.f16.f16", D4, A2, B2), true, F16)

#define EXECUTE(text, ...)                                                     \
  {                                                                            \
    Lane l = *lane;                                                            \
    asm volatile(text                                                          \
                 : "+r"(l.c[0]), "+r"(l.c[1]), "+r"(l.c[2]), "+r"(l.c[3]),     \
                   "+r"(l.c[4]), "+r"(l.c[5]), "+r"(l.c[6]), "+r"(l.c[7])      \
                 : "r"(l.a[0]), "r"(l.a[1]), "r"(l.a[2]), "r"(l.a[3]),         \
                   "r"(l.b[0]), "r"(l.b[1]));                                  \
    memcpy(lane->d, l.c, sizeof l.c);                                          \
    lane += 32;                                                                \
  }

__global__ void multiply(Lane *lanes) {
  Lane *lane = lanes + threadIdx.x;
  PRODUCTS(EXECUTE)
  VOLTA_PRODUCTS(EXECUTE)
}

/// Fills in the operands, and what d must become in \p want.
static void prepare(Lane *lanes, Lane *want, int m, int k, Type aType,
                    Type bType, Type cType) {
  Problem p(m, 8, k, aType, bType);
  int run = aType == F64 ? 1 : 32 / WIDTH[aType];
  for (int lane = 0; lane < 32; lane++) {
    int group = lane / 4, start = lane % 4 * run;
    for (int i = 0; i < m * k / 32; i++)
      put(lanes[lane].a, aType, i,
          p.a[group + i / run % (m / 8) * 8]
             [i / run / (m / 8) * 4 * run + start + i % run]);
    for (int i = 0; i < k / 4; i++)
      put(lanes[lane].b, bType, i,
          p.b[i / run * 4 * run + start + i % run][group]);
    for (int i = 0; i < m / 4; i++) {
      put(lanes[lane].c, cType, i,
          p.c[group + i / 2 * 8][lane % 4 * 2 + i % 2]);
      put(want[lane].d, cType, i, p.d[group + i / 2 * 8][lane % 4 * 2 + i % 2]);
    }
  }
}

static void prepareVolta(Lane *lanes, Lane *want, bool bIsRowMajor,
                         Type cType) {
  for (int product = 0; product < 4; product++) {
    Problem p(8, 8, 4, F16, F16);
    for (int member = 0; member < 8; member++) {
      int low = member % 4, high = member & 4,
          lane = 4 * product + low + 4 * high;
      for (int i = 0; i < 4; i++) {
        put(lanes[lane].a, F16, i, p.a[member][i]);
        put(lanes[lane].b, F16, i,
            bIsRowMajor ? p.b[low][i + high] : p.b[i][member]);
      }
      for (int i = 0; i < 8; i++) {
        int row = cType == F16 ? member : (low & 1) + (i & 2) + high;
        int column = cType == F16 ? i : (i & 5) + (low & 2);
        put(lanes[lane].c, cType, i, p.c[row][column]);
        put(want[lane].d, cType, i, p.d[row][column]);
      }
    }
  }
}

static void testMma() {
  const int COUNT = 15 * 32;
  static Lane want[COUNT];
  Lane *lanes = shared<Lane>(COUNT);
  int next = 0;
#define PREPARE(text, ...)                                                     \
  prepare(lanes + next, want + next, __VA_ARGS__), next += 32;
#define PREPARE_VOLTA(text, ...)                                               \
  prepareVolta(lanes + next, want + next, __VA_ARGS__), next += 32;
  PRODUCTS(PREPARE)
  VOLTA_PRODUCTS(PREPARE_VOLTA)
  EXPECT(0, next, COUNT);
  multiply<<<1, 32>>>(lanes);
  finishKernels();
  for (int i = 0; i < COUNT; i++)
    for (int j = 0; j < 8; j++)
      EXPECT(i, lanes[i].d[j], want[i].d[j]);
}

struct alignas(32) Matrices {
  char a[2048], b[2048], c[2048], d[2048];
};

#define EIGHT(r)                                                               \
  "{" r "0, " r "1, " r "2, " r "3, " r "4, " r "5, " r "6, " r "7}"
#define POINTERS(m) "l"((m).a), "l"((m).b), "l"((m).c), "l"((m).d)

__global__ void multiplyStored(Matrices *m) {
  asm volatile(
      "{ .reg .b32 a<8>, b<8>; .reg .f32 c<8>;"
      "wmma.load.a.sync.aligned.col.m32n8k16.f16 " EIGHT(
          "a") ", [%0];"
               "wmma.load.b.sync.aligned.row.m32n8k16.global.f16 " EIGHT(
                   "b") ", [%1], 16;"
                        "wmma.load.c.sync.aligned.row.m32n8k16.f32 " EIGHT(
                            "c") ", [%2];"
                                 "wmma.mma.sync.aligned.col.row.m32n8k16.f32."
                                 "f32 " EIGHT("c") ", " EIGHT("a") ", " EIGHT(
                                     "b") ", " EIGHT("c") ";"
                                                          "wmma.store.d.sync."
                                                          "aligned.col."
                                                          "m32n8k16.f32 "
                                                          "[%3], " EIGHT(
                                                              "c") "; }" ::
                                                              POINTERS(m[0])
      : "memory");
  asm volatile("{ .reg .b32 a<2>, b<2>, c<8>;"
               "wmma.load.a.sync.aligned.row.m16n16k16.s8 {a0, a1}, [%0];"
               "wmma.load.b.sync.aligned.col.m16n16k16.s8 {b0, b1}, [%1];"
               "wmma.load.c.sync.aligned.row.m16n16k16.s32 " EIGHT(
                   "c") ", [%2];"
                        "wmma.mma.sync.aligned.row.col.m16n16k16.s32.s8.s8."
                        "s32 " EIGHT("c") ", {a0, a1}, {b0, b1}, " EIGHT(
                            "c") ";"
                                 "wmma.store.d.sync.aligned.row.m16n16k16.s32 "
                                 "[%3], " EIGHT("c") "; }" ::POINTERS(m[1])
               : "memory");
}

static void testWmma() {
  Matrices *m = shared<Matrices>(2);
  static Problem tall(32, 8, 16, F16, F16), square(16, 16, 16, S8, S8);
  for (int i = 0; i < 32 * 16; i++)
    put(m[0].a, F16, i, tall.a[i % 32][i / 32]);
  for (int i = 0; i < 256; i++) {
    put(m[0].b, F16, i, tall.b[i / 16][i % 16]);
    put(m[0].c, F32, i, tall.c[i / 8][i % 8]);
    put(m[1].a, S8, i, square.a[i / 16][i % 16]);
    put(m[1].b, S8, i, square.b[i % 16][i / 16]);
    put(m[1].c, S32, i, square.c[i / 16][i % 16]);
  }
  multiplyStored<<<1, 32>>>(m);
  finishKernels();
  for (int i = 0; i < 256; i++) {
    EXPECT(i, get(m[0].d, F32, i), encode(F32, tall.d[i % 32][i / 32]));
    EXPECT(i, get(m[1].d, S32, i), encode(S32, square.d[i / 16][i % 16]));
  }
}

// Element (row, column) of matrix i is 64 * i + 8 * row + column.
__global__ void moveMatrices(Lane *lanes) {
  __shared__ __align__(16) uint16_t rows[32][8];
  unsigned t = threadIdx.x;
  for (int i = 0; i < 8; i++)
    rows[31 - t][i] = 8 * t + i;
  __syncthreads();
  Lane &l = lanes[t];
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(l.a[0]), "=r"(l.a[1]), "=r"(l.a[2]), "=r"(l.a[3])
               : "l"(rows[31 - t]));
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(l.b[0]), "=r"(l.b[1]), "=r"(l.b[2]), "=r"(l.b[3])
               : "l"(rows[31 - t]));
  asm volatile("ldmatrix.sync.aligned.m8n8.x2.b16 {%0, %1}, [%2];"
               : "=r"(l.c[0]), "=r"(l.c[1])
               : "l"(rows[31 - t]));
  asm volatile(
      "ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1 + 16];"
      : "=r"(l.c[2])
      : "r"(unsigned(__cvta_generic_to_shared(rows[15 - t % 8])) - 16));
  asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;"
               : "=r"(l.d[0])
               : "r"(l.a[0]));
}

static void testMoves() {
  Lane *lanes = shared<Lane>(32);
  moveMatrices<<<1, 32>>>(lanes);
  finishKernels();
  for (int t = 0; t < 32; t++) {
    auto plain = [&](int i) { return (64 * i + 2 * t) * 0x10001 + 0x10000; };
    auto transposed = [&](int i) {
      return (64 * i + t % 4 * 16 + t / 4) * 0x10001 + 0x80000;
    };
    for (int i = 0; i < 4; i++) {
      EXPECT(t, lanes[t].a[i], plain(i));
      EXPECT(t, lanes[t].b[i], transposed(i));
      EXPECT(t, lanes[t].c[i % 3], plain(i % 3));
    }
    EXPECT(t, lanes[t].d[0], transposed(0));
  }
}

int main() {
  testMma();
  testWmma();
  testMoves();
  return verdict();
}
