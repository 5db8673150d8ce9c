// What the runtime's tests share. The table in docs/runtime-calls.md counts a
// call as tested by its uses in OK, FAILS and REFUSES.
#pragma once

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda.h>
#include <cuda_runtime.h>
#include <unistd.h>

static void expectAt(int line, const char *what, long long got,
                     long long want) {
  if (got == want)
    return;
  printf("line %d: %s is %lld, not %lld\n", line, what, got, want);
  fflush(stdout);
  _exit(1);
}

#define EQUAL(got, want)                                                       \
  expectAt(__LINE__, #got, (long long)(got), (long long)(want))
#define HOLDS(...) expectAt(__LINE__, #__VA_ARGS__, bool(__VA_ARGS__), true)
#define OK(...) expectAt(__LINE__, #__VA_ARGS__, (__VA_ARGS__), cudaSuccess)

// Also checks that the failure becomes the last error, and clears that.
#define FAILS(code, ...)                                                       \
  (expectAt(__LINE__, #__VA_ARGS__, (__VA_ARGS__), cudaError##code),           \
   expectAt(__LINE__, "the last error", cudaGetLastError(), cudaError##code))

// The same for the driver API, which leaves the last error alone.
#define REFUSES(code, ...)                                                     \
  (expectAt(__LINE__, #__VA_ARGS__, (__VA_ARGS__), CUDA_ERROR_##code),         \
   expectAt(__LINE__, "the last error", cudaGetLastError(), cudaSuccess))

// A handle or pointer that the runtime never gave out.
struct Bogus {
  template <class T> operator T *() const { return (T *)0x12340; }
};
static const Bogus bogus = {};

constexpr auto ToDevice = cudaMemcpyHostToDevice,
               ToHost = cudaMemcpyDeviceToHost,
               OnDevice = cudaMemcpyDeviceToDevice;

// Holds up a stream until it is opened.
struct Gate {
  explicit Gate(cudaStream_t stream) {
    OK(cudaLaunchHostFunc(
        stream,
        [](void *gate) {
          while (!((Gate *)gate)->isOpen)
            usleep(100);
          ((Gate *)gate)->isPassed = true;
        },
        this));
  }
  ~Gate() {
    open();
    while (!isPassed)
      usleep(100);
  }
  void open() { isOpen = true; }

  std::atomic<bool> isOpen{false}, isPassed{false};
};

template <class T> T fetch(const T *onDevice) {
  T value;
  OK(cudaMemcpy(&value, onDevice, sizeof value, ToHost));
  return value;
}

static inline int *newCounter() {
  int *counter;
  OK(cudaMalloc(&counter, sizeof(int)));
  OK(cudaMemset(counter, 0, sizeof(int)));
  OK(cudaDeviceSynchronize());
  return counter;
}

#ifdef __CUDACC__
// Appends a decimal digit, which records the order of launches.
static __global__ void append(int *number, int digit) {
  *number = *number * 10 + digit;
}
#endif
