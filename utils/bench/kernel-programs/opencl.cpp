// Runs the kernels on the first OpenCL device. KERNEL_FOLDER holds kernels.h.

#define CL_TARGET_OPENCL_VERSION 300
#include "device.h"
#include <CL/cl.h>

static void check(cl_int Status) {
  if (Status)
    device::fail("OpenCL error " + std::to_string(Status));
}

/// Calls a function whose last parameter receives its status.
template <typename Function, typename... Ts>
static auto create(Function Create, Ts... Arguments) {
  cl_int Status;
  auto Result = Create(Arguments..., &Status);
  check(Status);
  return Result;
}

static const struct Runtime {
  Runtime() {
    cl_platform_id Platform;
    cl_device_id Device;
    check(clGetPlatformIDs(1, &Platform, nullptr));
    check(clGetDeviceIDs(Platform, CL_DEVICE_TYPE_CPU, 1, &Device, nullptr));
    Context = create(clCreateContext, nullptr, 1, &Device, nullptr, nullptr);
    Queue =
        create(clCreateCommandQueueWithProperties, Context, Device, nullptr);
    const char *Source = "#include \"kernels.h\"\n";
    Program = create(clCreateProgramWithSource, Context, 1, &Source, nullptr);
    if (clBuildProgram(Program, 1, &Device,
                       "-cl-std=CL3.0 -cl-uniform-work-group-size "
                       "-cl-mad-enable -I " KERNEL_FOLDER,
                       nullptr, nullptr)) {
      std::vector<char> Log(1 << 20);
      check(clGetProgramBuildInfo(Program, Device, CL_PROGRAM_BUILD_LOG,
                                  Log.size(), Log.data(), nullptr));
      device::fail(Log.data());
    }
  }

  cl_context Context;
  cl_command_queue Queue;
  cl_program Program;
} CL;

void *device::upload(const void *From, size_t Bytes) {
  return create(clCreateBuffer, CL.Context, CL_MEM_COPY_HOST_PTR, Bytes,
                const_cast<void *>(From));
}

void device::download(void *To, void *Buffer, size_t Bytes) {
  check(clEnqueueReadBuffer(CL.Queue, static_cast<cl_mem>(Buffer), CL_TRUE, 0,
                            Bytes, To, 0, nullptr, nullptr));
}

void device::release(void *Buffer) {
  check(clReleaseMemObject(static_cast<cl_mem>(Buffer)));
}

void *device::prepare(const std::string &Name, const Launch &How) {
  cl_kernel Kernel = create(clCreateKernel, CL.Program, Name.c_str());
  cl_uint Index = 0;
  for (Argument Arg : How.Arguments)
    check(clSetKernelArg(Kernel, Index++, Arg.Size, Arg.Address));
  return Kernel;
}

void device::run(void *Kernel, const Launch &How) {
  size_t Local[] = {How.Block.X, How.Block.Y};
  size_t Global[] = {How.Grid.X * Local[0], How.Grid.Y * Local[1]};
  check(clEnqueueNDRangeKernel(CL.Queue, static_cast<cl_kernel>(Kernel),
                               Global[1] > 1 ? 2 : 1, nullptr, Global, Local, 0,
                               nullptr, nullptr));
  check(clFinish(CL.Queue));
}
