//===- Driver.cpp - What HIP and CUDA's driver have in common -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "GPU/Driver.h"
#include "Backend/Log.h"

#include <dlfcn.h>

using namespace heddle::backend;

Error gpu::translate(int Status, const char *FunctionName, StatusNamer Namer) {
  // Where they have an error of CUDA's runtime, both have its number for it.
  auto Code = ErrorCode(Status);
  switch (Code) {
  case ErrorCode::NotReady:
  case ErrorCode::OutOfMemory:
    return Code;
  case ErrorCode::InvalidValue:
  case ErrorCode::InitializationFailed:
  case ErrorCode::InvalidConfiguration:
  case ErrorCode::InsufficientDriver:
  case ErrorCode::InvalidKernel:
  case ErrorCode::NoDevice:
  case ErrorCode::InvalidImage:
  case ErrorCode::NoImageForDevice:
  case ErrorCode::PeerAccessUnsupported:
  case ErrorCode::JITFailed:
  case ErrorCode::ImageTooNew:
  case ErrorCode::StackOverflow:
  case ErrorCode::IllegalInstruction:
  case ErrorCode::MisalignedAddress:
  case ErrorCode::OperatingSystem:
  case ErrorCode::IllegalAddress:
  case ErrorCode::LaunchOutOfResources:
  case ErrorCode::LaunchFailed:
  case ErrorCode::NotSupported:
    break;
  default:
    Code = ErrorCode::Unknown;
  }
  return {Code, format("%s failed with %s", FunctionName, Namer(Status))};
}

void *gpu::Binder::find(const char *Name) {
  void *Address = dlsym(Library, Name);
  Missing = Address ? Missing : Name;
  return Address;
}

Error gpu::Binder::finish(const char *LibraryName) const {
  if (!Missing)
    return {};
  return {ErrorCode::InsufficientDriver,
          format("%s lacks %s, so it is too old; install a newer release",
                 LibraryName, Missing)};
}
