//===- API.h - OpenCL, loaded at run time ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_OPENCL_API_H
#define HEDDLE_RUNTIME_OPENCL_API_H

#include "Backend/Error.h"

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_ext.h>
#include <memory>
#include <string>
#include <vector>

namespace heddle::backend::cl {

// NOLINTBEGIN(readability-identifier-naming)
#define HEDDLE_CL(name) inline decltype(&::name) name;
#include "OpenCL/API.def"

/// A platform's own functions.
struct Extensions {
#define HEDDLE_CL_EXTENSION(name) decltype(&::name) name = nullptr;
#include "OpenCL/API.def"
};
// NOLINTEND(readability-identifier-naming)

/// Finds the ICD loader's functions, which may be called only afterwards.
Error load();
Result<Extensions> loadExtensions(cl_platform_id Platform);

Error translate(cl_int Status, const char *Action);

/// \p Action completes "OpenCL cannot".
inline Error check(cl_int Status, const char *Action) {
  return Status == CL_SUCCESS ? Error() : translate(Status, Action);
}

struct Release {
  void operator()(cl_command_queue Queue) const {
    cl::clReleaseCommandQueue(Queue);
  }
  void operator()(cl_context Context) const { cl::clReleaseContext(Context); }
  void operator()(cl_event Event) const { cl::clReleaseEvent(Event); }
  void operator()(cl_kernel Kernel) const { cl::clReleaseKernel(Kernel); }
  void operator()(cl_mem Buffer) const { cl::clReleaseMemObject(Buffer); }
  void operator()(cl_program Program) const { cl::clReleaseProgram(Program); }
};

template <typename Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release>;

template <typename Handle>
using Shared = std::shared_ptr<std::remove_pointer_t<Handle>>;

/// Asks one of the clGet...Info functions for a value; zero if it has none.
template <typename T, typename Query, typename... Keys>
T info(Query Ask, Keys... Key) {
  T Value = {};
  return Ask(Key..., sizeof(T), &Value, nullptr) == CL_SUCCESS ? Value : T{};
}

template <typename T, typename Query, typename... Keys>
std::vector<T> infoList(Query Ask, Keys... Key) {
  size_t Bytes = 0;
  Ask(Key..., 0, nullptr, &Bytes);
  std::vector<T> Values(Bytes / sizeof(T));
  Ask(Key..., Bytes, Values.data(), nullptr);
  return Values;
}

template <typename Query, typename... Keys>
std::string infoText(Query Ask, Keys... Key) {
  std::vector<char> Text = infoList<char>(Ask, Key...);
  Text.push_back(0);
  return Text.data();
}

inline bool isVersion2(cl_device_id Device) {
  return infoText(cl::clGetDeviceInfo, Device, CL_DEVICE_VERSION)
      .starts_with("OpenCL 2");
}

} // namespace heddle::backend::cl

#endif // HEDDLE_RUNTIME_OPENCL_API_H
