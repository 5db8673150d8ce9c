//===- API.cpp - OpenCL, loaded at run time -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OpenCL/API.h"
#include "Backend/Log.h"

#include <dlfcn.h>

using namespace heddle::backend;

Error cl::translate(cl_int Status, const char *Action) {
  ErrorCode Code = ErrorCode::Unknown;
  switch (Status) {
  case CL_MEM_OBJECT_ALLOCATION_FAILURE:
  case CL_OUT_OF_HOST_MEMORY:
    return ErrorCode::OutOfMemory;
  case CL_OUT_OF_RESOURCES:
  case CL_INVALID_WORK_GROUP_SIZE:
    Code = ErrorCode::LaunchOutOfResources;
    break;
  case CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST:
    Code = ErrorCode::LaunchFailed;
    break;
  case CL_INVALID_VALUE:
  case CL_MEM_COPY_OVERLAP:
    Code = ErrorCode::InvalidValue;
    break;
  default:
    break;
  }
  return {Code, format("OpenCL cannot %s: error %d", Action, Status)};
}

#define BIND(Holder, name, Address)                                            \
  Holder name = reinterpret_cast<decltype(Holder name)>(Address);              \
  if (!Holder name)                                                            \
    return Error(ErrorCode::InsufficientDriver, "OpenCL lacks " #name);

Error cl::load() {
  void *Library = dlopen("libOpenCL.so.1", RTLD_LAZY);
  if (!Library)
    return {ErrorCode::InsufficientDriver,
            format("OpenCL is not installed (%s)", dlerror())};
#define HEDDLE_CL(name) BIND(cl::, name, dlsym(Library, #name))
#include "OpenCL/API.def"
  return {};
}

Result<cl::Extensions> cl::loadExtensions(cl_platform_id Platform) {
  Extensions Found;
#define HEDDLE_CL_EXTENSION(name)                                              \
  BIND(Found., name,                                                           \
       cl::clGetExtensionFunctionAddressForPlatform(Platform, #name))
#include "OpenCL/API.def"
  return Found;
}
