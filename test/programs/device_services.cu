// printf against the host's, the heap, and the sticky errors of assert and
// trap.
#include "../Runtime/Inputs/check.h"
#include <cassert>

// The host prints the same lines first.
__host__ __device__ int formats(const char *text, void *pointer) {
  const char unterminated[3] = {text[0], text[1], text[2]};
  printf("[%d %5i|%-5u|%05x %#X %#o %+d % d %c%%]\n", -1, 2, 3u, 255, 255, 8, 4,
         5, 'c');
  printf("[%hhd %hu %ld %llx %zu %p]\n", 384, 65537, -1L << 40, ~0ull,
         size_t(1) << 33, pointer);
  printf("[%d %f %.2e %g %10.3lf %a %G %f]\n", 1, 1.5f, 1e10, 1e-5, -2.0, 0.75,
         1e20, 1 / 0.0);
  return printf("[%s|%8s|%.2s|%.*s|%*d|%.*f]\n", text, text, text, 3,
                unterminated, -4, 7, -1, 0.5);
}
// OUTPUT:      [[INTEGERS:\[-1 .*c%\]]]
// OUTPUT-NEXT: [[WIDTHS:\[-128 1 .*\]]]
// OUTPUT-NEXT: [[FLOATS:\[1 1.500000 .*\]]]
// OUTPUT-NEXT: [[STRINGS:\[text.*\]]]
// OUTPUT-NEXT: [[INTEGERS]]
// OUTPUT-NEXT: [[WIDTHS]]
// OUTPUT-NEXT: [[FLOATS]]
// OUTPUT-NEXT: [[STRINGS]]
// OUTPUT-NEXT: (null) %y %n 100%

__global__ void print(int *results, const char *null) {
  results[0] = formats("text", (void *)0x1230);
  results[1] = printf(null, 0);
  const char *volatile odd = "%s %y %n 100%\n";
  results[2] = printf(odd, null);
}

// OUTPUT-COUNT-210: {{^}}thread {{[0-9]+}} says hello{{$}}
// OUTPUT-NEXT: counted
__global__ void greet() { printf("thread %d says %s\n", threadIdx.x, "hello"); }

// Prints many times what the buffer holds, and two texts that alone exceed it.
__global__ void flood(const char *longText) {
  unsigned id = blockIdx.x * blockDim.x + threadIdx.x;
  if (id % 100 == 50)
    printf("%s %u\n", longText, id);
  for (unsigned i = 0; i < 3; ++i)
    printf("%u %u\n", id, i);
}

static void losesNothing() {
  constexpr unsigned Threads = 192, Length = 9000;
  char *longText, line[Length + 20];
  OK(cudaMallocManaged(&longText, Length + 1));
  for (unsigned i = 0; i <= Length; ++i)
    longText[i] = i < Length ? 'a' + i % 23 : 0;
  FILE *captured = tmpfile();
  fflush(stdout);
  int original = dup(1);
  dup2(fileno(captured), 1);
  flood<<<3, Threads / 3>>>(longText);
  cudaError_t outcome = cudaDeviceSynchronize();
  dup2(original, 1);
  OK(outcome);

  rewind(captured);
  unsigned printed[Threads] = {}, longLines = 0, id, i;
  while (fgets(line, sizeof line, captured)) {
    if (!strncmp(line, longText, Length)) {
      EQUAL(atoi(line + Length) % 100, 50);
      ++longLines;
    } else {
      HOLDS(sscanf(line, "%u %u", &id, &i) == 2 && id < Threads);
      EQUAL(i, printed[id]++);
    }
  }
  EQUAL(longLines, 2);
  for (unsigned count : printed)
    EQUAL(count, 3);
}

// Each thread keeps blocks of several sizes while the others come and go.
__global__ void churn(int *faults) {
  unsigned id = blockIdx.x * blockDim.x + threadIdx.x;
  for (unsigned round = 0; round < 3; ++round) {
    unsigned last = (id * 37 + round * 101) % 300;
    auto *block = (volatile unsigned *)malloc(4 * last + 4);
    if (!block || size_t(block) % 16) {
      atomicAdd(faults, 1);
      return;
    }
    block[0] = block[last / 2] = block[last] = id;
    __syncthreads();
    atomicAdd(faults,
              block[0] != id || block[last / 2] != id || block[last] != id);
    free((void *)block);
  }
}

// Freed blocks join up, so nearly the whole heap can be had again.
__global__ void takeAll(int *results, size_t size) {
  void *volatile most = malloc(size - 1024), *volatile more = malloc(size / 2),
                 *volatile absurd = malloc(~size_t(0));
  results[0] = most && !more && !absurd;
  free(most);
  free(more);
}

__global__ void fail(int *after, bool byAssertion) {
  if (threadIdx.x == 37) {
    assert(!byAssertion);
    __trap();
    *after = 1;
  }
}

static void sticks(bool byAssertion, cudaError_t code) {
  int *after;
  OK(cudaMallocHost(&after, sizeof(int)));
  *after = 0;
  fail<<<1, 64>>>(after, byAssertion);
  EQUAL(cudaDeviceSynchronize(), code);
  EQUAL(*after, 0);
  EQUAL(cudaGetLastError(), code);
  EQUAL(cudaMalloc(&after, 4), code);
  greet<<<1, 1>>>();
  EQUAL(cudaGetLastError(), code);
  OK(cudaDeviceReset());
}

int main() {
  // With a small ring, the records go round its end.
  constexpr size_t HeapBytes = 256 << 10;
  OK(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 8192));
  OK(cudaDeviceSetLimit(cudaLimitMallocHeapSize, HeapBytes));
  int *results;
  OK(cudaMallocManaged(&results, 3 * sizeof(int)));

  formats("text", (void *)0x1230);
  print<<<1, 1>>>(results, nullptr);
  OK(cudaDeviceSynchronize());
  HOLDS(results[0] == 9 && results[1] == -1 && results[2] == 1);
  for (int i = 0; i < 3; ++i) {
    greet<<<1, 70>>>();
    OK(cudaStreamSynchronize(nullptr));
  }
  puts("counted");
  losesNothing();

  results[0] = 0;
  churn<<<2, 96>>>(results);
  EQUAL(fetch(results), 0);
  takeAll<<<1, 1>>>(results, HeapBytes);
  EQUAL(fetch(results), 1);
  FAILS(InvalidValue,
        cudaDeviceSetLimit(cudaLimitMallocHeapSize, 2 * HeapBytes));

  sticks(true, cudaErrorAssert);
  sticks(false, cudaErrorLaunchFailure);
  puts("PASS");
}
