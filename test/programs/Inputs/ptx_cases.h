// Runs a list of cases, each some PTX and a C++ expression for its result, on
// many operands. The list is one function: on the device a case executes its
// PTX, and on the host it compares the result with its expression.
//
// Both see the same operands: x, y and z of 16 bits, a, b and c of 32 and A, B
// and C of 64. The PTX leaves its result in h, d, D or the predicate p; it may
// use t, T and q as it likes.
#pragma once
#include "check.h"

typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;
typedef int16_t s16;
typedef int32_t s32;
typedef int64_t s64;

struct Operands {
  u64 A, B, C;
  u32 a, b, c;
  u16 x, y, z;
};

constexpr int THREADS = 128, MAX_CASES = 256;

#ifdef __CUDA_ARCH__
#define BEGIN_CASES                                                            \
  asm volatile("{ .reg .b16 x, y, z, h; .reg .b32 a, b, c, d, t;"              \
               ".reg .b64 A, B, C, D, T; .reg .pred p, q;"                     \
               "mov.b64 A, %0; mov.b64 B, %1; mov.b64 C, %2;"                  \
               "mov.b32 a, %3; mov.b32 b, %4; mov.b32 c, %5;"                  \
               "mov.b16 x, %6; mov.b16 y, %7; mov.b16 z, %8;" ::"l"(in.A),     \
               "l"(in.B), "l"(in.C), "r"(in.a), "r"(in.b), "r"(in.c),          \
               "h"(in.x), "h"(in.y), "h"(in.z));
#define END_CASES asm volatile("}");
#define CASE(text, copy, check) asm volatile(text ";" copy : "=l"(*result++));
#else
#define BEGIN_CASES auto [A, B, C, a, b, c, x, y, z] = in;
#define END_CASES
#define CASE(text, copy, check)                                                \
  {                                                                            \
    const char *what = text;                                                   \
    u64 got = *result++;                                                       \
    check;                                                                     \
  }
#endif

#define FROM_H "cvt.u64.u16 %0, h;"
#define FROM_D "cvt.u64.u32 %0, d;"
#define FROM_WIDE "mov.b64 %0, D;"
#define EXACT(text, copy, want)                                                \
  CASE(text, copy, expect(what, __LINE__, index, got, want))
#define R16(text, ...) EXACT(text, FROM_H, u16(__VA_ARGS__))
#define R32(text, ...) EXACT(text, FROM_D, u32(__VA_ARGS__))
#define R64(text, ...) EXACT(text, FROM_WIDE, u64(__VA_ARGS__))
#define PRED(text, ...) EXACT(text, "selp.u64 %0, 1, 0, p;", bool(__VA_ARGS__))

__host__ __device__ void cases(int index, Operands in, u64 *result);

__global__ void runCases(const Operands *in, u64 *results) {
  cases(threadIdx.x, in[threadIdx.x], results + threadIdx.x * MAX_CASES);
}

/// \p make gives an operand of the given number of bits.
static int testCases(u64 (*make)(int bits)) {
  Operands *in = shared<Operands>(THREADS);
  u64 *results = shared<u64>(THREADS * MAX_CASES);
  for (int i = 0; i < THREADS; i++) {
    in[i] = {make(64),      make(64),      make(64),
             u32(make(32)), u32(make(32)), u32(make(32)),
             u16(make(16)), u16(make(16)), u16(make(16))};
    if (i % 16 == 0)
      in[i].B = in[i].A, in[i].b = in[i].a, in[i].y = in[i].x;
  }
  runCases<<<1, THREADS>>>(in, results);
  finishKernels();
  for (int i = 0; i < THREADS; i++)
    cases(i, in[i], results + i * MAX_CASES);
  return verdict();
}
