// Checks that kernels make themselves, each against a closed form.
#pragma once

#include <cstdio>

__device__ int FailedLine;

/// Costs little code, so that a kernel may hold hundreds.
#define EXPECT(...)                                                            \
  do                                                                           \
    if (!(__VA_ARGS__))                                                        \
      FailedLine = __LINE__;                                                   \
  while (0)

/// Kernels count themselves here, so that one that never ran cannot pass.
__device__ int Finished;

__device__ inline void finishThread() { atomicAdd(&Finished, 1); }

inline int finish(int Threads) {
  int Line = -1, Count = 0;
  cudaMemcpyFromSymbol(&Line, FailedLine, sizeof(Line));
  cudaMemcpyFromSymbol(&Count, Finished, sizeof(Count));
  if (Line || Count != Threads) {
    printf("line %d failed; %d of %d threads finished: %s\n", Line, Count,
           Threads, cudaGetErrorString(cudaGetLastError()));
    return 1;
  }
  puts("PASS");
  return 0;
}
