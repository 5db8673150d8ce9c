// Devices, their properties and settings, errors, and reset.
// OPTIMIZE: -O0
#include "../Inputs/check.h"
#include <cuda_profiler_api.h>
#include <nvml.h>
#include <nvtx3/nvToolsExtCudaRt.h>
#include <thread>

__device__ int variable = 7;

static void errors() {
  int version;
  OK(cudaDriverGetVersion(&version));
  EQUAL(version, 12080);
  OK(cudaRuntimeGetVersion(&version));
  EQUAL(version, CUDART_VERSION);
  FAILS(InvalidValue, cudaDriverGetVersion(nullptr));
  FAILS(InvalidValue, cudaRuntimeGetVersion(nullptr));
  HOLDS(!strcmp(cudaGetErrorName(cudaErrorNotReady), "cudaErrorNotReady"));
  HOLDS(
      !strcmp(cudaGetErrorString(cudaErrorMemoryAllocation), "out of memory"));
  HOLDS(!strcmp(cudaGetErrorName(cudaError_t(10)), "unrecognized error code"));

  // Each thread has its own last error.
  cudaSetDevice(-1);
  std::thread([] { OK(cudaPeekAtLastError()); }).join();
  FAILS(InvalidDevice, cudaPeekAtLastError());
  OK(cudaGetLastError());
  FAILS(NotSupported, cudaDestroyExternalMemory(nullptr));
}

static void properties() {
  int count, value;
  cudaDeviceProp p;
  OK(cudaGetDeviceCount(&count));
  OK(cudaGetDeviceProperties(&p, 0));
  HOLDS(p.name[0] && p.multiProcessorCount > 0 && p.totalGlobalMem > 0 &&
        p.clockRate > 0);
  HOLDS(p.major == 8 && p.minor == 0 && p.warpSize == 32);
  HOLDS(p.sharedMemPerBlock == 48 << 10 &&
        p.sharedMemPerBlockOptin >= p.sharedMemPerBlock);
  OK(cudaDeviceGetAttribute(&value, cudaDevAttrMultiProcessorCount, 0));
  EQUAL(value, p.multiProcessorCount);
  OK(cudaDeviceGetAttribute(&value, cudaDevAttrMaxGridDimY, 0));
  EQUAL(value, 65535);
  FAILS(InvalidValue, cudaGetDeviceCount(nullptr));
  FAILS(InvalidDevice, cudaGetDeviceProperties(&p, count));
  FAILS(InvalidValue, cudaDeviceGetAttribute(&value, cudaDevAttrMax, 0));

  char bus[16];
  OK(cudaDeviceGetPCIBusId(bus, sizeof bus, 0));
  OK(cudaDeviceGetByPCIBusId(&value, bus));
  EQUAL(value, 0);
  FAILS(InvalidValue, cudaDeviceGetPCIBusId(bus, 4, 0));
  FAILS(InvalidDevice, cudaDeviceGetByPCIBusId(&value, "ffff:ff:1f.0"));

  OK(cudaChooseDevice(&value, &p));
  OK(cudaSetValidDevices(&value, 1));
  OK(cudaSetDevice(value));
  OK(cudaGetDevice(&value));
  EQUAL(value, 0);
  FAILS(InvalidValue, cudaChooseDevice(&value, nullptr));
  FAILS(InvalidDevice, cudaSetValidDevices(&count, 1));
  FAILS(InvalidDevice, cudaSetDevice(count));
  FAILS(InvalidValue, cudaGetDevice(nullptr));

  OK(cudaDeviceCanAccessPeer(&value, 0, 0));
  EQUAL(value, 0);
  FAILS(InvalidDevice, cudaDeviceCanAccessPeer(&value, 0, count));
  FAILS(InvalidDevice, cudaDeviceEnablePeerAccess(0, 0));
  FAILS(InvalidDevice, cudaDeviceDisablePeerAccess(count));
  FAILS(InvalidDevice,
        cudaDeviceGetP2PAttribute(&value, cudaDevP2PAttrAccessSupported, 0, 0));
}

static void settings() {
  unsigned flags;
  OK(cudaInitDevice(0, cudaDeviceScheduleSpin, cudaInitDeviceFlagsAreValid));
  OK(cudaSetDeviceFlags(cudaDeviceScheduleYield));
  OK(cudaGetDeviceFlags(&flags));
  EQUAL(flags, cudaDeviceScheduleYield | cudaDeviceMapHost);
  FAILS(InvalidValue, cudaInitDevice(0, 0, 2));
  FAILS(InvalidValue,
        cudaSetDeviceFlags(cudaDeviceScheduleSpin | cudaDeviceScheduleYield));
  FAILS(InvalidValue, cudaGetDeviceFlags(nullptr));

  size_t size;
  OK(cudaDeviceSetLimit(cudaLimitStackSize, 4096));
  OK(cudaThreadGetLimit(&size, cudaLimitStackSize));
  EQUAL(size, 4096);
  OK(cudaThreadSetLimit(cudaLimitMallocHeapSize, 1 << 20));
  OK(cudaDeviceGetLimit(&size, cudaLimitMallocHeapSize));
  EQUAL(size, 1 << 20);
  FAILS(MemoryAllocation,
        cudaDeviceSetLimit(cudaLimitMallocHeapSize, size_t(1) << 60));
  FAILS(UnsupportedLimit, cudaThreadSetLimit(cudaLimit(7), 1));
  FAILS(UnsupportedLimit, cudaDeviceGetLimit(&size, cudaLimit(7)));
  FAILS(InvalidValue, cudaThreadGetLimit(nullptr, cudaLimitStackSize));

  cudaFuncCache cache;
  OK(cudaDeviceSetCacheConfig(cudaFuncCachePreferL1));
  OK(cudaThreadGetCacheConfig(&cache));
  EQUAL(cache, cudaFuncCachePreferL1);
  OK(cudaThreadSetCacheConfig(cudaFuncCachePreferShared));
  OK(cudaDeviceGetCacheConfig(&cache));
  EQUAL(cache, cudaFuncCachePreferShared);
  FAILS(InvalidValue, cudaDeviceSetCacheConfig(cudaFuncCache(4)));
  FAILS(InvalidValue, cudaThreadSetCacheConfig(cudaFuncCache(4)));
  FAILS(InvalidValue, cudaDeviceGetCacheConfig(nullptr));
  FAILS(InvalidValue, cudaThreadGetCacheConfig(nullptr));

  cudaSharedMemConfig banks;
  OK(cudaDeviceSetSharedMemConfig(cudaSharedMemBankSizeEightByte));
  OK(cudaDeviceGetSharedMemConfig(&banks));
  EQUAL(banks, cudaSharedMemBankSizeFourByte);
  FAILS(InvalidValue, cudaDeviceSetSharedMemConfig(cudaSharedMemConfig(3)));
  FAILS(InvalidValue, cudaDeviceGetSharedMemConfig(nullptr));
  OK(cudaCtxResetPersistingL2Cache());

  OK(cudaProfilerStart());
  HOLDS(nvtxRangePushA("range") < 0 && nvtxRangePop() < 0);
  nvtxNameCudaDeviceA(0, "device");
  OK(cudaProfilerStop());
}

static void management() {
  cudaDeviceProp p;
  nvmlDevice_t first, onBus;
  nvmlMemory_t memory;
  unsigned count, rate;
  char text[256];
  OK(cudaGetDeviceProperties(&p, 0));
  OK(cudaDeviceGetPCIBusId(text, sizeof text, 0));
  EQUAL(nvmlDeviceGetCount(&count), NVML_ERROR_UNINITIALIZED);
  EQUAL(nvmlInit(), NVML_SUCCESS);
  HOLDS(!nvmlDeviceGetCount(&count) && !nvmlDeviceGetHandleByIndex(0, &first));
  HOLDS(!nvmlDeviceGetHandleByPciBusId(text, &onBus) && onBus == first);
  HOLDS(!nvmlDeviceGetName(first, text, sizeof text) && !strcmp(text, p.name));
  HOLDS(!nvmlDeviceGetMemoryInfo(first, &memory) &&
        memory.total == p.totalGlobalMem);
  HOLDS(!nvmlDeviceGetClockInfo(first, NVML_CLOCK_SM, &rate) &&
        rate == p.clockRate / 1000);
  EQUAL(nvmlDeviceGetHandleByIndex(count, &onBus), NVML_ERROR_INVALID_ARGUMENT);
  EQUAL(nvmlDeviceGetName(first, text, 1), NVML_ERROR_INSUFFICIENT_SIZE);
  EQUAL(nvmlDeviceGetMemoryInfo(bogus, &memory), NVML_ERROR_INVALID_ARGUMENT);
  EQUAL(nvmlShutdown(), NVML_SUCCESS);
  EQUAL(nvmlShutdown(), NVML_ERROR_UNINITIALIZED);
}

static void callbacksCannotCall() {
  OK(cudaLaunchHostFunc(
      0,
      [](void *) {
        FAILS(NotPermitted, cudaDeviceSynchronize());
        FAILS(NotPermitted, cudaThreadSynchronize());
        FAILS(NotPermitted, cudaDeviceReset());
        FAILS(NotPermitted, cudaThreadExit());
        FAILS(NotPermitted, cudaCtxResetPersistingL2Cache());
        FAILS(NotPermitted, cudaProfilerStart());
        FAILS(NotPermitted, cudaProfilerStop());
        FAILS(NotPermitted, cudaMemGetInfo(nullptr, nullptr));
        FAILS(NotPermitted, cudaDeviceGetStreamPriorityRange(nullptr, nullptr));
      },
      nullptr));
  OK(cudaThreadSynchronize());
}

static void reset() {
  int *counter = newCounter(), *address;
  cudaStream_t stream;
  cudaEvent_t event;
  OK(cudaStreamCreate(&stream));
  OK(cudaEventCreate(&event));
  OK(cudaGetSymbolAddress((void **)&address, variable));
  append<<<1, 1, 0, stream>>>(address, 1);
  EQUAL(fetch(address), 71);

  OK(cudaDeviceReset());
  FAILS(InvalidValue, cudaFree(counter));
  FAILS(InvalidResourceHandle, cudaStreamSynchronize(stream));
  FAILS(InvalidResourceHandle, cudaEventQuery(event));
  size_t size;
  OK(cudaDeviceGetLimit(&size, cudaLimitMallocHeapSize));
  EQUAL(size, 8 << 20);
  OK(cudaGetSymbolAddress((void **)&address, variable));
  append<<<1, 1>>>(address, 2);
  EQUAL(fetch(address), 72);
  OK(cudaThreadExit());
}

int main() {
  errors();
  properties();
  settings();
  management();
  callbacksCannotCall();
  reset();
  puts("PASS");
}
