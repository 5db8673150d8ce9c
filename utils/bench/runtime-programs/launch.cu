// Prints the nanoseconds that launching a kernel takes, alone and with a wait
// for it. It builds as CUDA, and as HIP without AMD's headers.

#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#ifdef __HIP__
#define __global__ __attribute__((global))
#define API(Name) hip##Name
struct dim3 {
  constexpr dim3(unsigned X = 1) : Size{X, 1, 1} {}
  unsigned Size[3];
};
using hipStream_t = struct ihipStream_t *;
extern "C" {
int __hipPushCallConfiguration(dim3, dim3, size_t, hipStream_t);
int hipLaunchKernel(const void *, dim3, dim3, void **, size_t, hipStream_t);
int hipStreamCreateWithFlags(hipStream_t *, unsigned);
int hipStreamSynchronize(hipStream_t);
int hipGetLastError();
}
#else
#define API(Name) cuda##Name
#endif

__global__ void nothing(float *, const float *, float, int) {}

static double now(clockid_t Clock) {
  timespec Time;
  clock_gettime(Clock, &Time);
  return Time.tv_sec * 1e9 + Time.tv_nsec;
}

/// The median over batches, each of which fits in the device's queue.
template <typename Step>
static double measure(API(Stream_t) Stream, clockid_t Clock, Step Once) {
  constexpr int Batches = 31, BatchSize = 200;
  double Times[Batches];
  for (double &Time : Times) {
    double Start = now(Clock);
    for (int I = 0; I != BatchSize; ++I)
      Once();
    Time = (now(Clock) - Start) / BatchSize;
    if (API(StreamSynchronize)(Stream) || API(GetLastError)())
      exit(1);
  }
  qsort(Times, Batches, sizeof(double), [](const void *A, const void *B) {
    double Difference =
        *static_cast<const double *>(A) - *static_cast<const double *>(B);
    return (Difference > 0) - (Difference < 0);
  });
  return Times[Batches / 2];
}

int main() {
  API(Stream_t) Stream;
  if (API(StreamCreateWithFlags)(&Stream, 0))
    return 1;
  auto Launch = [&] { nothing<<<1, 32, 0, Stream>>>(nullptr, nullptr, 2, 3); };
  // The simulator runs on other threads, whose time is not the launch's cost.
  printf("%f\n", measure(Stream, CLOCK_THREAD_CPUTIME_ID, Launch));
  printf("%f\n", measure(Stream, CLOCK_MONOTONIC, [&] {
           Launch();
           (void)API(StreamSynchronize)(Stream);
         }));
}
