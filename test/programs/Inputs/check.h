// What the programs that test PTX and the C++ libraries check with.
#pragma once
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static int failures;

#define EXPECT(index, got, want) expect(#got, __LINE__, index, got, want)

static void expect(const char *what, int line, int index, uint64_t got,
                   uint64_t want) {
  if (got != want && ++failures < 40)
    printf("line %d: %s [%d]: got %#llx, want %#llx\n", line, what, index,
           (unsigned long long)got, (unsigned long long)want);
}

/// Zeroed memory that both sides can use.
template <typename T> T *shared(size_t count = 1) {
  T *memory;
  EXPECT(0, cudaMallocManaged(&memory, count * sizeof(T)), cudaSuccess);
  EXPECT(0, cudaMemset(memory, 0, count * sizeof(T)), cudaSuccess);
  EXPECT(0, cudaDeviceSynchronize(), cudaSuccess);
  return memory;
}

static void finishKernels() {
  EXPECT(0, cudaGetLastError(), cudaSuccess);
  EXPECT(0, cudaDeviceSynchronize(), cudaSuccess);
}

static uint64_t random64() {
  static uint64_t state = 0x9e3779b97f4a7c15;
  state ^= state << 13, state ^= state >> 7, state ^= state << 17;
  return state;
}

static int verdict() {
  puts(failures ? "FAIL" : "PASS");
  return failures != 0;
}
