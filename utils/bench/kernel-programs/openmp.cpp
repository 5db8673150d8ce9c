// The streaming kernels as OpenMP loops.

#include "device.h"
#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <map>

using device::Launch;

template <typename T> static T argument(const Launch &How, int Index) {
  return *static_cast<T *>(How.Arguments[Index].Address);
}

template <typename Function> static void forEach(int N, Function Body) {
#pragma omp parallel for simd firstprivate(Body)
  for (int I = 0; I < N; ++I)
    Body(I);
}

static void copy(const Launch &How) {
  auto *Out = argument<float *>(How, 0), *X = argument<float *>(How, 1);
  forEach(argument<int>(How, 2), [=](int I) { Out[I] = X[I]; });
}

static void saxpy(const Launch &How) {
  auto *Y = argument<float *>(How, 0), *X = argument<float *>(How, 1);
  auto A = argument<float>(How, 2);
  forEach(argument<int>(How, 3), [=](int I) { Y[I] += A * X[I]; });
}

static void triad(const Launch &How) {
  auto *Out = argument<double *>(How, 0), *X = argument<double *>(How, 1),
       *Y = argument<double *>(How, 2);
  forEach(argument<int>(How, 3), [=](int I) { Out[I] = X[I] + 3.0 * Y[I]; });
}

static void relu4(const Launch &How) {
  auto *Out = argument<float *>(How, 0), *X = argument<float *>(How, 1);
  forEach(4 * argument<int>(How, 2),
          [=](int I) { Out[I] = std::max(X[I], 0.0f); });
}

using Loop = void (*)(const Launch &);

void *device::upload(const void *From, size_t Bytes) {
  return std::memcpy(std::aligned_alloc(64, Bytes), From, Bytes);
}

void device::download(void *To, void *Buffer, size_t Bytes) {
  std::memcpy(To, Buffer, Bytes);
}

void device::release(void *Buffer) { std::free(Buffer); }

void *device::prepare(const std::string &Name, const Launch &) {
  static const std::map<std::string, Loop> Loops = {
      {"copy", copy}, {"saxpy", saxpy}, {"triad", triad}, {"relu4", relu4}};
  return reinterpret_cast<void *>(Loops.at(Name));
}

void device::run(void *Kernel, const Launch &How) {
  reinterpret_cast<Loop>(Kernel)(How);
}
