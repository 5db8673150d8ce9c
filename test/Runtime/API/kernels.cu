// The ways to launch, kernel attributes and occupancy.
// OPTIMIZE: -O1
#include "../Inputs/check.h"
#include <cooperative_groups.h>

extern "C" __global__ void __launch_bounds__(128)
    touch(char, int *out, int last) {
  __shared__ volatile int fixed[256];
  extern __shared__ volatile int dynamic[];
  dynamic[last] = fixed[last % 256] = last;
  *out = dynamic[last] + fixed[last % 256];
}

__global__ void meet(int *arrived, int *total) {
  atomicAdd(arrived, 1);
  cooperative_groups::this_grid().sync();
  atomicAdd(total, *(volatile int *)arrived);
}

static void notAKernel() {}

static int launchAndGive(int *number, int digit) {
  append<<<1, 1>>>(number, digit);
  return digit + 1;
}

static void launches() {
  int *number = newCounter(), digit = 1;
  void *arguments[] = {&number, &digit};
  OK(cudaLaunchKernel(append, 1, 1, arguments));
  append<<<1, 1>>>(number, launchAndGive(number, 2));

  cudaEvent_t done;
  OK(cudaEventCreate(&done));
  cudaLaunchAttribute attribute = {cudaLaunchAttributeLaunchCompletionEvent};
  attribute.val.launchCompletionEvent.event = done;
  cudaLaunchConfig_t config = {1, 1, 0, 0, &attribute, 1};
  OK(cudaLaunchKernelEx(&config, append, number, 4.5));
  cudaKernel_t handle;
  OK(cudaGetKernel(&handle, append));
  OK(cudaLaunchKernelExC(&config, handle, arguments));
  EQUAL(fetch(number), 12341);

  FAILS(InvalidConfiguration, cudaLaunchKernel(append, 0, 1, arguments));
  FAILS(InvalidConfiguration,
        cudaLaunchKernel(append, 1, dim3(32, 32, 2), arguments));
  FAILS(InvalidValue, cudaLaunchKernel(append, 1, 1, nullptr));
  FAILS(InvalidDeviceFunction, cudaLaunchKernel(notAKernel, 1, 1, arguments));
  FAILS(InvalidResourceHandle,
        cudaLaunchKernel(append, 1, 1, arguments, 0, bogus));
  FAILS(InvalidDeviceFunction, cudaGetKernel(&handle, notAKernel));
  attribute.id = cudaLaunchAttributeClusterDimension;
  attribute.val.clusterDim = {2, 1, 1};
  FAILS(NotSupported, cudaLaunchKernelExC(&config, handle, arguments));

  double value = 1.5;
  OK(cudaSetDoubleForDevice(&value));
  OK(cudaSetDoubleForHost(&value));
  HOLDS(value == 1.5);
  FAILS(InvalidValue, cudaSetDoubleForDevice(nullptr));
  FAILS(InvalidValue, cudaSetDoubleForHost(nullptr));
}

static void attributes(const cudaDeviceProp &device) {
  cudaFuncAttributes a;
  OK(cudaFuncGetAttributes(&a, touch));
  HOLDS(a.sharedSizeBytes == 1024 && a.maxThreadsPerBlock == 128 &&
        a.ptxVersion == 80);
  EQUAL(a.maxDynamicSharedSizeBytes, 47 * 1024);

  int *out = newCounter(), most = device.sharedMemPerBlockOptin - 1024,
      last = most / 4 - 1;
  touch<<<1, 129, 4>>>(0, out, 0);
  EQUAL(cudaGetLastError(), cudaErrorInvalidValue);
  touch<<<1, 1, most>>>(0, out, last);
  EQUAL(cudaGetLastError(), cudaErrorInvalidValue);
  FAILS(InvalidValue,
        cudaFuncSetAttribute(touch, cudaFuncAttributeMaxDynamicSharedMemorySize,
                             most + 1));
  OK(cudaFuncSetAttribute(touch, cudaFuncAttributeMaxDynamicSharedMemorySize,
                          most));
  touch<<<1, 1, most>>>(0, out, last);
  EQUAL(fetch(out), 2 * last);

  cudaFunction_t function;
  const char *name;
  size_t offset, size;
  OK(cudaGetFuncBySymbol(&function, (void *)touch));
  OK(cudaFuncGetName(&name, function));
  HOLDS(!strcmp(name, "touch"));
  OK(cudaFuncGetParamInfo((void *)touch, 1, &offset, &size));
  HOLDS(offset == 8 && size == 8);
  OK(cudaKernelSetAttributeForDevice(
      (cudaKernel_t)function, cudaFuncAttributePreferredSharedMemoryCarveout,
      50, 0));
  OK(cudaFuncGetAttributes(&a, touch));
  EQUAL(a.preferredShmemCarveout, 50);
  OK(cudaFuncSetCacheConfig(touch, cudaFuncCachePreferL1));
  OK(cudaFuncSetSharedMemConfig(touch, cudaSharedMemBankSizeFourByte));

  FAILS(InvalidValue, cudaFuncGetParamInfo((void *)touch, 3, &offset, &size));
  FAILS(InvalidValue,
        cudaKernelSetAttributeForDevice(
            (cudaKernel_t)function,
            cudaFuncAttributePreferredSharedMemoryCarveout, 101, 0));
  FAILS(InvalidDeviceFunction, cudaFuncGetAttributes(&a, notAKernel));
  FAILS(InvalidDeviceFunction, cudaFuncGetName(&name, notAKernel));
  FAILS(InvalidDeviceFunction, cudaGetFuncBySymbol(&function, nullptr));
  FAILS(InvalidDeviceFunction,
        cudaFuncSetCacheConfig(notAKernel, cudaFuncCachePreferL1));
  FAILS(InvalidValue,
        cudaFuncSetSharedMemConfig(touch, cudaSharedMemConfig(3)));
}

static void occupancy(const cudaDeviceProp &device) {
  int blocks, grid, threads;
  size_t room;
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, touch, 128, 0));
  HOLDS(blocks >= 1 && blocks * 128 <= device.maxThreadsPerMultiProcessor);
  OK(cudaOccupancyAvailableDynamicSMemPerBlock(&room, touch, 1, 128));
  EQUAL(room, device.sharedMemPerBlockOptin - 1024);
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&blocks, touch, 128,
                                                            room + 1, 0));
  EQUAL(blocks, 0);
  OK(cudaOccupancyMaxPotentialBlockSize(&grid, &threads, touch));
  HOLDS(threads > 0 && threads <= 128 && grid >= device.multiProcessorCount);
  OK(cudaOccupancyMaxPotentialBlockSizeVariableSMem(
      &grid, &threads, touch, [&](int n) { return n > 32 ? room + 1 : 0; }));
  EQUAL(threads, 32);
  FAILS(InvalidValue,
        cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, touch, 0, 0));
  FAILS(InvalidValue, cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
                          &blocks, touch, 32, 0, 2));
  FAILS(InvalidValue,
        cudaOccupancyAvailableDynamicSMemPerBlock(&room, touch, 1 << 20, 128));
}

static void cooperative(const cudaDeviceProp &device) {
  int blocks, *arrived = newCounter(), *total = newCounter();
  void *arguments[] = {&arrived, &total};
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, meet, 40, 0));
  blocks *= device.multiProcessorCount;
  FAILS(CooperativeLaunchTooLarge,
        cudaLaunchCooperativeKernel(meet, blocks + 1, 40, arguments));
  blocks = blocks < 3 ? blocks : 3;
  // The second launch reuses the first one's barrier.
  OK(cudaLaunchCooperativeKernel(meet, blocks, 40, arguments));
  OK(cudaLaunchCooperativeKernel(meet, blocks, 40, arguments));
  EQUAL(fetch(total), 3 * (blocks * 40) * (blocks * 40));
}

int main() {
  cudaDeviceProp device;
  OK(cudaGetDeviceProperties(&device, 0));
  launches();
  attributes(device);
  occupancy(device);
  cooperative(device);
  puts("PASS");
}
