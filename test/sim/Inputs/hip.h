// The few parts of HIP that these tests use. AMD's own headers would take ten
// times as long to compile as the tests do.
#pragma once
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))

struct dim3 {
  constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1)
      : x(x), y(y), z(z) {}
  unsigned x, y, z;
};
using hipStream_t = struct ihipStream_t *;
using hipEvent_t = struct ihipEvent_t *;
enum hipMemcpyKind { hipMemcpyDeviceToHost = 2, hipMemcpyDefault = 4 };
enum hipLimit_t { hipLimitStackSize = 0 };

extern "C" {
int __hipPushCallConfiguration(dim3, dim3, size_t = 0, hipStream_t = nullptr);
int hipLaunchKernel(const void *, dim3, dim3, void **, size_t, hipStream_t);
int hipGetLastError();
int hipGetDeviceCount(int *);
int hipSetDevice(int);
int hipDeviceSynchronize();
int hipDeviceSetLimit(hipLimit_t, size_t);
int hipDeviceEnablePeerAccess(int, unsigned);
int hipMalloc(void **, size_t);
int hipFree(void *);
int hipHostMalloc(void **, size_t, unsigned);
int hipHostRegister(void *, size_t, unsigned);
int hipHostGetDevicePointer(void **, void *, unsigned);
int hipMemcpy(void *, const void *, size_t, hipMemcpyKind);
int hipMemcpy2D(void *, size_t, const void *, size_t, size_t, size_t,
                hipMemcpyKind);
int hipMemcpyFromSymbol(void *, const void *, size_t, size_t, hipMemcpyKind);
int hipMemset(void *, int, size_t);
int hipStreamCreateWithFlags(hipStream_t *, unsigned);
int hipStreamWaitEvent(hipStream_t, hipEvent_t, unsigned);
int hipLaunchHostFunc(hipStream_t, void (*)(void *), void *);
int hipEventCreate(hipEvent_t *);
int hipEventRecord(hipEvent_t, hipStream_t);
int hipEventElapsedTime(float *, hipEvent_t, hipEvent_t);
}

#define EXPECT(CONDITION)                                                      \
  do {                                                                         \
    if (!(CONDITION)) {                                                        \
      printf("%s:%d: failed: %s\n", __FILE__, __LINE__, #CONDITION);           \
      exit(1);                                                                 \
    }                                                                          \
  } while (0)
#define HIP(CALL) EXPECT((CALL) == 0)

inline void finish() {
  HIP(hipGetLastError());
  HIP(hipDeviceSynchronize());
}

template <typename T> T *deviceArray(size_t Count) {
  void *Bytes;
  HIP(hipMalloc(&Bytes, Count * sizeof(T)));
  return static_cast<T *>(Bytes);
}

/// Fine-grained memory, which both the host and the GPUs can use.
template <typename T> T *pinnedArray(size_t Count) {
  void *Bytes;
  HIP(hipHostMalloc(&Bytes, Count * sizeof(T), 0));
  return static_cast<T *>(memset(Bytes, 0, Count * sizeof(T)));
}

template <typename T> void copy(T *To, const T *From, size_t Count) {
  HIP(hipMemcpy(To, From, Count * sizeof(T), hipMemcpyDefault));
}

__device__ inline unsigned threadX() {
  return __builtin_amdgcn_workitem_id_x();
}
__device__ inline unsigned blockX() {
  return __builtin_amdgcn_workgroup_id_x();
}
__device__ inline unsigned globalX() {
  return blockX() * __builtin_amdgcn_workgroup_size_x() + threadX();
}
__device__ inline void syncThreads() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}
