// A layer for the ICD loader that takes unified shared memory from a device,
// and whatever LACKS names: fine-grain, denormals, or cpu to pass for a GPU. It
// enforces the rules of shared virtual memory that a CPU would let pass.

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>
#include <map>
#include <mutex>
#include <set>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static cl_icd_dispatch Next, Own;
// Never destroyed, since a program frees memory as it exits.
static struct State {
  std::mutex Mutex;
  std::set<void *> Live;
  std::map<cl_kernel, std::set<void *>> Listed;
} &S = *new State;

static void require(bool Holds, const char *Rule) {
  if (!Holds) {
    fprintf(stderr, "broken rule: %s\n", Rule);
    abort();
  }
}

static cl_int describe(cl_device_id Device, cl_device_info Key, size_t Size,
                       void *Value, size_t *Needed) {
  cl_int Status = Next.clGetDeviceInfo(Device, Key, Size, Value, Needed);
  if (Status || !Value)
    return Status;
  auto Clear = [&](cl_device_info In, cl_bitfield Bits, const char *Name) {
    if (const char *Lacks = getenv("LACKS");
        Key == In && Lacks && !strcmp(Lacks, Name))
      *static_cast<cl_bitfield *>(Value) &= ~Bits;
  };
  Clear(CL_DEVICE_SVM_CAPABILITIES, ~CL_DEVICE_SVM_COARSE_GRAIN_BUFFER,
        "fine-grain");
  Clear(CL_DEVICE_SINGLE_FP_CONFIG, CL_FP_DENORM, "denormals");
  Clear(CL_DEVICE_TYPE, CL_DEVICE_TYPE_CPU, "cpu");
  if (Key == CL_DEVICE_EXTENSIONS)
    while (char *Name = strstr(static_cast<char *>(Value), "unified_shared"))
      *Name = 'x';
  return Status;
}

cl_int clGetLayerInfo(cl_layer_info Key, size_t, void *Value, size_t *) {
  if (Key != CL_LAYER_API_VERSION || !Value)
    return CL_INVALID_VALUE;
  *static_cast<cl_layer_api_version *>(Value) = CL_LAYER_API_VERSION_100;
  return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint, const cl_icd_dispatch *Target, cl_uint *Count,
                   const cl_icd_dispatch **Layer) {
  Next = *Target;
  Own.clGetDeviceInfo = describe;
  Own.clSVMAlloc = [](auto... Arguments) {
    std::lock_guard Guard(S.Mutex);
    return *S.Live.insert(Next.clSVMAlloc(Arguments...)).first;
  };
  Own.clSVMFree = [](cl_context Context, void *Block) {
    std::lock_guard Guard(S.Mutex);
    require(S.Live.erase(Block), "only a live block is freed");
    Next.clSVMFree(Context, Block);
  };
  Own.clSetKernelExecInfo = [](cl_kernel Kernel, cl_kernel_exec_info Key,
                               size_t Size, const void *Value) {
    std::lock_guard Guard(S.Mutex);
    require(Key == CL_KERNEL_EXEC_INFO_SVM_PTRS, "no extension is used");
    auto *Blocks = static_cast<void *const *>(Value);
    S.Listed[Kernel] = {Blocks, Blocks + Size / sizeof(void *)};
    return Next.clSetKernelExecInfo(Kernel, Key, Size, Value);
  };
  Own.clEnqueueNDRangeKernel = [](cl_command_queue Queue, cl_kernel Kernel,
                                  auto... Rest) {
    std::lock_guard Guard(S.Mutex);
    require(!S.Live.empty() && S.Listed[Kernel] == S.Live,
            "a launch lists just the live blocks");
    return Next.clEnqueueNDRangeKernel(Queue, Kernel, Rest...);
  };
  *Count = sizeof Own / sizeof(void *);
  *Layer = &Own;
  return CL_SUCCESS;
}
