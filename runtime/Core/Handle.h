//===- Handle.h - Objects that programs name by handle --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A handle is a serial number, never a pointer and never used twice. So one
// that is stale, made up or of the wrong kind is an error, not a crash.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_CORE_HANDLE_H
#define HEDDLE_RUNTIME_CORE_HANDLE_H

#include "Core/Runtime.h"

#include <atomic>
#include <memory>
#include <mutex>
#include <shared_mutex>
#include <unordered_map>
#include <vector>

namespace heddle::runtime {

/// Starts above CUDA's special handles, and looks like an aligned pointer.
inline uintptr_t newSerial() {
  static std::atomic<uintptr_t> Next = 0x4ed0'0000'0000;
  return Next += 16;
}

/// \p Missing is the error for a handle that names no \p T.
template <typename T, typename Handle,
          cudaError_t Missing = cudaErrorInvalidResourceHandle>
class HandleObject {
public:
  using Ref = std::shared_ptr<T>;

  HandleObject() = default;
  HandleObject(const HandleObject &) = delete;

  Handle handle() const { return reinterpret_cast<Handle>(Serial); }

  /// Makes the object's handle valid. The table then shares the object.
  static Handle publish(Ref Object) {
    Table &All = immortal<Table>();
    std::scoped_lock Lock(All.Mutex);
    Handle H = Object->handle();
    All.Objects.emplace(H, std::move(Object));
    return H;
  }

  static Result<Ref> find(Handle H) {
    HEDDLE_TRY(checkCallable());
    Table &All = immortal<Table>();
    std::shared_lock Lock(All.Mutex);
    auto Found = All.Objects.find(H);
    HEDDLE_REQUIRE(Found != All.Objects.end(), Missing);
    return Found->second;
  }

  /// Makes the handle invalid.
  static Result<Ref> withdraw(Handle H) {
    Table &All = immortal<Table>();
    std::scoped_lock Lock(All.Mutex);
    auto Entry = All.Objects.extract(H);
    HEDDLE_REQUIRE(Entry, Missing);
    return std::move(Entry.mapped());
  }

  /// The same at the program's request, which may not be allowed just now.
  static Result<Ref> release(Handle H) {
    HEDDLE_TRY(checkCallable());
    return withdraw(H);
  }

  /// Withdraws every object whose device() is \p D.
  static void withdrawAll(const Device &D) {
    // Destructors run after the lock is released.
    std::vector<Ref> Withdrawn;
    Table &All = immortal<Table>();
    std::scoped_lock Lock(All.Mutex);
    std::erase_if(All.Objects, [&](const auto &Entry) {
      bool Matches = &Entry.second->device() == &D;
      if (Matches)
        Withdrawn.push_back(Entry.second);
      return Matches;
    });
  }

private:
  struct Table {
    std::shared_mutex Mutex;
    std::unordered_map<Handle, Ref> Objects;
  };

  const uintptr_t Serial = newSerial();
};

} // namespace heddle::runtime

#endif // HEDDLE_RUNTIME_CORE_HANDLE_H
