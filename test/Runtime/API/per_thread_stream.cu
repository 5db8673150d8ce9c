// With per-thread default streams, a null stream is the thread's own.
// OPTIMIZE: -O0
// FLAGS: -DCUDA_API_PER_THREAD_DEFAULT_STREAM
#include "../Inputs/check.h"

int main() {
  unsigned long long null, own, legacy;
  OK(cudaStreamGetId(0, &null));
  OK(cudaStreamGetId(cudaStreamPerThread, &own));
  OK(cudaStreamGetId(cudaStreamLegacy, &legacy));
  HOLDS(null == own && null != legacy);

  // On the legacy stream, the launch and the copy would wait at the gate.
  int *number = newCounter();
  append<<<1, 1>>>(number, 1);
  cudaStream_t other;
  OK(cudaStreamCreate(&other));
  Gate gate(other);
  append<<<1, 1>>>(number, 2);
  EQUAL(fetch(number), 12);
  puts("PASS");
}
