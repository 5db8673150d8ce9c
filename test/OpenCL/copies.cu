// Checks that a warp loads all of a small structure before it stores any, as
// programs that permute them in place expect, and small fills and moves.
// RUN: heddle-clang++ -O2 %s -o %t && %{intel} %t
#include "../programs/Inputs/check.h"
#include <string.h>

__global__ void permute(int3 *out, const int *places) {
  __shared__ int3 items[16];
  int t = threadIdx.x;
  if (t < 16)
    items[t] = {t, 100 + t, 200 + t};
  __syncthreads();
  if (t < 16)
    items[places[t]] = items[t];
  __syncthreads();
  if (t < 16)
    out[t] = items[t];
}

struct alignas(8) Text {
  char bytes[64];
};

__host__ __device__ void edit(Text *text, char fill) {
  __builtin_memset(text->bytes + 8, fill, 24);
  __builtin_memset(text->bytes + 34, fill + 1, 6);
  __builtin_memmove(text->bytes + 4, text->bytes, 52);
}

__global__ void editAll(Text *text) { edit(text + threadIdx.x, -threadIdx.x); }

int main() {
  int3 *out = shared<int3>(16);
  int *places = shared<int>(16);
  for (int i = 0; i < 16; i++)
    places[i] = (5 * i + 3) % 16;
  Text *got = shared<Text>(4), want[4];
  for (int i = 0; i < 256; i++)
    got[i / 64].bytes[i % 64] = want[i / 64].bytes[i % 64] = random64();
  permute<<<1, 64>>>(out, places);
  editAll<<<1, 4>>>(got);
  finishKernels();
  for (int i = 0; i < 16; i++) {
    int3 item = out[places[i]];
    EXPECT(i, item.x == i && item.y == 100 + i && item.z == 200 + i, true);
  }
  for (int i = 0; i < 4; i++)
    edit(want + i, -i);
  EXPECT(0, memcmp(got, want, sizeof want), 0);
  return verdict();
}
