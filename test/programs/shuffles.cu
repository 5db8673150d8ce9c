// Checks shuffles whose pattern is known when compiling, for which GPUs have
// their own instructions, and the same with operands known only at run time.
#include "Inputs/check.h"
#include <utility>

constexpr int THREADS = 64, FORMS = 4, PATTERNS = 3 * 32;

__host__ __device__ constexpr int widthOf(int pattern) {
  return 32 >> pattern / 32;
}

__device__ __forceinline__ void shuffle(int *out, int operand, int width) {
  int t = threadIdx.x;
  out[0] = __shfl_sync(~0u, t, operand, width);
  out[1] = __shfl_up_sync(~0u, t, operand, width);
  out[2] = __shfl_down_sync(~0u, t, operand, width);
  out[3] = __shfl_xor_sync(~0u, t, operand, width);
}

template <int... Patterns>
__global__ void known(int *out, std::integer_sequence<int, Patterns...>) {
  out += FORMS * PATTERNS * threadIdx.x;
  (shuffle(out + FORMS * Patterns, Patterns % 32, widthOf(Patterns)), ...);
}

__global__ void unknown(int *out, int patterns) {
  for (int i = 0; i < patterns; i++)
    shuffle(out + FORMS * (PATTERNS * threadIdx.x + i), i % 32, widthOf(i));
}

static void check(const int *got) {
  finishKernels();
  for (int t = 0; t < THREADS; t++)
    for (int i = 0; i < PATTERNS; i++, got += FORMS) {
      int operand = i % 32, width = widthOf(i), first = t / width * width;
      EXPECT(i, got[0], first + operand % width);
      EXPECT(i, got[1], t - operand >= first ? t - operand : t);
      EXPECT(i, got[2], t + operand < first + width ? t + operand : t);
      EXPECT(i, got[3], (t ^ operand) < first + width ? t ^ operand : t);
    }
}

int main() {
  int *got = shared<int>(THREADS * PATTERNS * FORMS);
  known<<<1, THREADS>>>(got, std::make_integer_sequence<int, PATTERNS>());
  check(got);
  got = shared<int>(THREADS * PATTERNS * FORMS);
  unknown<<<1, THREADS>>>(got, PATTERNS);
  check(got);
  return verdict();
}
