// A libamdhip64 that runs nothing, and prints what it is asked to launch. It is
// built twice: -DDEFAULTS gives a function that just succeeds for each name.

#ifdef DEFAULTS

#define SUCCEED(Name)                                                          \
  __attribute__((weak)) int Name(void) { return 0; }
#define HEDDLE_DRIVER(Name, InHIP, ...) SUCCEED(InHIP)
#include "GPU/Driver.def"
#define HEDDLE_HIP(Name, InHIP, ...) SUCCEED(InHIP)
#include "AMD/HIP.def"

#else

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const Archs[] = {"gfx803", "gfx1100",
                                    "gfx942:sramecc+:xnack-"};
static _Thread_local int Current;

const char *hipGetErrorName(int Status) { return "hipErrorMock"; }
int hipGetDeviceCount(int *Count) { return *Count = 3, 0; }
int hipSetDevice(int Device) { return Current = Device, 0; }

int hipGetDevicePropertiesR0600(char *Properties, int Device) {
  strcpy(Properties + 1160, Archs[Device]);
  return 0;
}

int hipDeviceGetAttribute(int *Value) { return *Value = 65536, 0; }
int hipFuncGetAttribute(int *Value, int Attribute) {
  return *Value = Attribute == 0 ? 1024 : Attribute == 3 ? 400 : 0, 0;
}

int hipDeviceSetLimit(int Limit, size_t Bytes) {
  return printf("stack %zu\n", Bytes), 0;
}

int hipMalloc(void **Memory, size_t Bytes) {
  return *Memory = calloc(Bytes, 1), 0;
}
int hipHostMalloc(void **Memory, size_t Bytes) {
  return hipMalloc(Memory, Bytes);
}

// Like a later driver, it can refuse the first image.
int hipModuleLoadData(void) {
  static int Count;
  return getenv("REFUSE") && Count++ == 0 ? 209 : 0;
}

int hipModuleGetFunction(char **Function, void *Module, const char *Name) {
  if (strstr(Name, ".small") && !strstr(Name, "twinned"))
    return 500;
  return *Function = strdup(Name), 0;
}

// The kernels have no parameters, so the buffer starts with the launch header.
int hipModuleLaunchKernel(const char *Function, unsigned GridX, unsigned GridY,
                          unsigned GridZ, unsigned BlockX, unsigned BlockY,
                          unsigned BlockZ, unsigned Shared, void *Stream,
                          void **Parameters, unsigned **Extras) {
  printf("%s on %s: %u x %u blocks of %u, from %u of %u\n", Function,
         Archs[Current], GridX, GridY, BlockX * BlockY * BlockZ, Extras[1][0],
         Extras[1][4]);
  return 0;
}

#endif
