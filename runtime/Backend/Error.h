//===- Error.h - The runtime's error type ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_BACKEND_ERROR_H
#define HEDDLE_RUNTIME_BACKEND_ERROR_H

#include "FatBinary/Container.h"

#include <string>

namespace heddle::backend {

/// Each has the value of the cudaError_t that reports it.
enum class ErrorCode : int {
  Success = 0,
  InvalidValue = 1,
  OutOfMemory = 2,
  InitializationFailed = 3,
  InvalidConfiguration = 9,
  InsufficientDriver = 35,
  InvalidKernel = 98,
  NoDevice = 100,
  InvalidImage = 200,
  NoImageForDevice = 209,
  PeerAccessUnsupported = 217,
  JITFailed = 218,
  JITNotFound = 221,
  ImageTooNew = 222,
  OperatingSystem = 304,
  NotReady = 600,
  IllegalAddress = 700,
  LaunchOutOfResources = 701,
  StackOverflow = 714,
  IllegalInstruction = 715,
  MisalignedAddress = 716,
  LaunchFailed = 719,
  CooperativeLaunchTooLarge = 720,
  NotSupported = 801,
  Unknown = 999,
};

/// True if it is a failure, like llvm::Error.
struct [[nodiscard]] Error {
  Error() = default;
  Error(ErrorCode Code, std::string Message = {})
      : Code(Code), Message(std::move(Message)) {}
  Error(const fatbin::Error &Cause)
      : Code(Cause.Kind == fatbin::Error::TooNew ? ErrorCode::ImageTooNew
             : Cause.Kind == fatbin::Error::Foreign
                 ? ErrorCode::NoImageForDevice
                 : ErrorCode::InvalidImage),
        Message(Cause.Message) {}

  explicit operator bool() const { return Code != ErrorCode::Success; }

  ErrorCode Code = ErrorCode::Success;
  /// One line for the user, or empty if the code says it all. Back ends never
  /// print it; that is left to the caller.
  std::string Message;
};

template <typename T> using Result = BasicResult<T, Error>;

} // namespace heddle::backend

#endif // HEDDLE_RUNTIME_BACKEND_ERROR_H
