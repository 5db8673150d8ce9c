// Runs the kernels through CUDA's or HIP's runtime.

#include "device.h"
#include <map>

#ifdef __HIP__
#define API(Name) hip##Name
#else
#define API(Name) cuda##Name
#endif

static std::map<std::string, void *> Kernels;

#define KERNEL(Name, ...)                                                      \
  extern "C" __global__ void Name(__VA_ARGS__);                                \
  static auto Name##Entry = Kernels.emplace(#Name, (void *)Name);              \
  extern "C" __global__ void Name(__VA_ARGS__)
#include "kernels.h"
#ifdef TENSOR
#include "tensor.h"
#endif

static void check(API(Error_t) Status) {
  if (Status)
    device::fail(API(GetErrorString)(Status));
}

void *device::upload(const void *From, size_t Bytes) {
  void *Buffer;
  check(API(Malloc)(&Buffer, Bytes));
  check(API(Memcpy)(Buffer, From, Bytes, API(MemcpyHostToDevice)));
  return Buffer;
}

void device::download(void *To, void *Buffer, size_t Bytes) {
  check(API(Memcpy)(To, Buffer, Bytes, API(MemcpyDeviceToHost)));
}

void device::release(void *Buffer) { check(API(Free)(Buffer)); }

static std::vector<void *> Addresses;

void *device::prepare(const std::string &Name, const Launch &How) {
  Addresses.clear();
  for (Argument Arg : How.Arguments)
    Addresses.push_back(Arg.Address);
  return Kernels.at(Name);
}

void device::run(void *Kernel, const Launch &How) {
  check(API(LaunchKernel)(Kernel, dim3(How.Grid.X, How.Grid.Y),
                          dim3(How.Block.X, How.Block.Y), Addresses.data(), 0,
                          nullptr));
  check(API(DeviceSynchronize)());
}
