// What raising builds from several operations gives the right values.
// RUN: heddle-clang++ -std=c++17 -O0 -I%{source}/test/programs %s -o %t && %t
#include "Inputs/check.h"

struct alignas(256) Page {
  int word = 7;
};

struct Results {
  uint64_t offset, word, wrapped, saturated, rounded, pointed, remainder;
};

__global__ void probe(Results *r, float value, Page *none) {
  Page *page = new Page;
  r->offset = uintptr_t(page) % alignof(Page);
  r->word = page->word;
  delete page;
  operator delete(none, std::align_val_t(alignof(Page)));

  // nvcc converts to 32 bits, with saturation, and then truncates.
  r->wrapped = uint8_t(value);
  r->saturated = int(value * 1e10f);
  r->rounded = __builtin_lroundf(value / -40 - 1);
  float (*volatile function)(float) = exp2f;
  r->pointed = function(5);
  r->remainder = __builtin_fmod(value, 7);
}

int main() {
  Results *r = shared<Results>();
  probe<<<1, 1>>>(r, 300.0f, nullptr);
  finishKernels();
  EXPECT(0, r->offset, 0);
  EXPECT(0, r->word, 7);
  EXPECT(0, r->wrapped, 300 % 256);
  EXPECT(0, r->saturated, INT32_MAX);
  EXPECT(0, r->rounded, -9);
  EXPECT(0, r->pointed, 32);
  EXPECT(0, r->remainder, 300 % 7);
  return verdict();
}
