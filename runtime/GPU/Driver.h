//===- Driver.h - What HIP and CUDA's driver have in common ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// HIP's module API is CUDA's driver API under other names, down to its flags
// and status codes. Declaring the little that Heddle uses lets it build without
// either.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_GPU_DRIVER_H
#define HEDDLE_RUNTIME_GPU_DRIVER_H

#include "Backend/Backend.h"

namespace heddle::backend::gpu {

struct RawStream;
struct RawEvent;
struct RawModule;
struct RawFunction;

enum class FunctionAttribute : int {
  MaxThreads = 0,
  SharedBytes = 1,
  LocalBytes = 3,
  Registers = 4,
  MaxDynamicSharedBytes = 8,
};
enum class Limit : int { StackSize = 0 };

inline constexpr unsigned StreamNonBlocking = 1;
inline constexpr unsigned EventDisableTiming = 2;
inline constexpr unsigned MemAttachGlobal = 1;
inline constexpr unsigned IPCLazyPeerAccess = 1;
inline constexpr unsigned HostPortable = 1, HostMapped = 2;
/// The keys of a launch's list of extras.
inline constexpr uintptr_t LaunchBuffer = 1, LaunchBufferSize = 2;

/// Gives the vendor's name for a status.
using StatusNamer = const char *(*)(int Status);

Error translate(int Status, const char *FunctionName, StatusNamer Namer);

/// A function of a vendor's library, which returns an Error.
template <typename... Parameters> struct Entry {
  Error operator()(Parameters... Arguments) const {
    int Status = Address(Arguments...);
    return Status ? translate(Status, Name, Namer) : Error();
  }

  int (*Address)(Parameters...) = nullptr;
  const char *Name = nullptr;
  StatusNamer Namer = nullptr;
};

/// Looks up the functions of one library.
class Binder {
public:
  Binder(void *Library, StatusNamer Namer) : Library(Library), Namer(Namer) {}

  template <typename T> void operator()(T *&Address, const char *Name) {
    Address = reinterpret_cast<T *>(find(Name));
  }
  template <typename... Parameters>
  void operator()(Entry<Parameters...> &E, const char *Name) {
    E = {nullptr, Name, Namer};
    (*this)(E.Address, Name);
  }

  /// Fails if \p LibraryName has lacked any function.
  Error finish(const char *LibraryName) const;

private:
  void *find(const char *Name);

  void *Library;
  StatusNamer Namer;
  const char *Missing = nullptr;
};

struct Driver {
#define HEDDLE_DRIVER(Name, InHIP, InCUDA, ...) Entry<__VA_ARGS__> Name;
#include "GPU/Driver.def"
};

} // namespace heddle::backend::gpu

#endif // HEDDLE_RUNTIME_GPU_DRIVER_H
