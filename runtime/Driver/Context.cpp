//===- Context.cpp - The driver API's contexts ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Driver/Context.h"
#include "Core/Device.h"

using namespace heddle;
using namespace heddle::runtime;

namespace {

struct Context
    : HandleObject<Context, CUcontext, cudaErrorDeviceUninitialized> {
  Context(int Ordinal, bool IsPrimary)
      : Ordinal(Ordinal), IsPrimary(IsPrimary) {}

  const int Ordinal;
  /// The runtime API uses this one, so it is never destroyed and owns nothing.
  const bool IsPrimary;

  std::mutex Mutex;
  unsigned Retains = 0;
  std::unordered_map<const void *, std::function<void()>> Owned;
};

struct PrimaryContexts {
  std::mutex Mutex;
  std::map<int, Context::Ref> ByOrdinal;
};

struct ContextStack : std::vector<Context::Ref> {};

} // namespace

static Result<Context::Ref> primaryContext(int Ordinal) {
  HEDDLE_TRY(findDevice(Ordinal));
  auto &All = immortal<PrimaryContexts>();
  std::scoped_lock Lock(All.Mutex);
  Context::Ref &C = All.ByOrdinal[Ordinal];
  if (!C)
    Context::publish(C = std::make_shared<Context>(Ordinal, true));
  return C;
}

/// The thread's stack. As in CUDA, cudaSetDevice has replaced its top.
static Result<ContextStack *> contextStack() {
  int Ordinal = HEDDLE_TRY(currentDevice())->ordinal();
  auto &Stack = perThread<ContextStack>();
  if (!Stack.empty() && Stack.back()->Ordinal != Ordinal)
    Stack.back() = HEDDLE_TRY(primaryContext(Ordinal));
  return &Stack;
}

static Result<Context::Ref> currentContext() {
  ContextStack &Stack = *HEDDLE_TRY(contextStack());
  if (Stack.empty())
    return primaryContext(HEDDLE_TRY(currentDevice())->ordinal());
  return Stack.back();
}

void runtime::ownUntilReleased(const void *Object,
                               std::function<void()> Release) {
  if (auto C = currentContext(); C && !(*C)->IsPrimary) {
    std::scoped_lock Lock((*C)->Mutex);
    (*C)->Owned[Object] = std::move(Release);
  }
}

void runtime::noteReleased(const void *Object) {
  if (auto C = currentContext()) {
    std::scoped_lock Lock((*C)->Mutex);
    (*C)->Owned.erase(Object);
  }
}

//--- The stack

static Error push(CUcontext Handle) {
  ContextStack &Stack = *HEDDLE_TRY(contextStack());
  Stack.push_back(HEDDLE_TRY(Context::find(Handle)));
  ThisThread.DeviceOrdinal = Stack.back()->Ordinal;
  return {};
}

static Error pop(CUcontext *Popped) {
  ContextStack &Stack = *HEDDLE_TRY(contextStack());
  storeIfWanted(Popped, HEDDLE_TRY(currentContext())->handle());
  if (!Stack.empty())
    Stack.pop_back();
  if (!Stack.empty())
    ThisThread.DeviceOrdinal = Stack.back()->Ordinal;
  return {};
}

CUresult cuCtxPushCurrent(CUcontext Handle) { return forward(push, Handle); }

CUresult cuCtxPopCurrent(CUcontext *Handle) { return forward(pop, Handle); }

CUresult cuCtxSetCurrent(CUcontext Handle) {
  return forward([&]() -> Error {
    if (!Handle)
      return pop(nullptr);
    HEDDLE_TRY(Context::find(Handle));
    HEDDLE_TRY(pop(nullptr));
    return push(Handle);
  });
}

CUresult cuCtxGetCurrent(CUcontext *Handle) {
  return forward([&]() -> Error {
    return store(Handle, HEDDLE_TRY(currentContext())->handle());
  });
}

//--- Making and destroying

CUresult cuDevicePrimaryCtxRetain(CUcontext *Handle, CUdevice Ordinal) {
  return forward([&]() -> Error {
    Context::Ref C = HEDDLE_TRY(primaryContext(Ordinal));
    HEDDLE_TRY(store(Handle, C->handle()));
    std::scoped_lock Lock(C->Mutex);
    ++C->Retains;
    return {};
  });
}

CUresult cuDevicePrimaryCtxRelease(CUdevice Ordinal) {
  return forward([&]() -> Error {
    if (isShuttingDown())
      return {};
    Context::Ref C = HEDDLE_TRY(primaryContext(Ordinal));
    std::scoped_lock Lock(C->Mutex);
    HEDDLE_REQUIRE(C->Retains, cudaErrorDeviceUninitialized);
    --C->Retains;
    return {};
  });
}

CUresult cuDevicePrimaryCtxReset(CUdevice Ordinal) {
  return forward([&]() -> Error {
    HEDDLE_TRY(findDevice(Ordinal))->reset();
    return {};
  });
}

CUresult cuCtxCreate(CUcontext *Handle, unsigned Flags, CUdevice Ordinal) {
  return forward([&]() -> Error {
    HEDDLE_REQUIRE(Handle);
    HEDDLE_TRY(
        Error(cudaInitDevice(Ordinal, Flags, cudaInitDeviceFlagsAreValid)));
    *Handle = Context::publish(std::make_shared<Context>(Ordinal, false));
    return push(*Handle);
  });
}

CUresult cuCtxDestroy(CUcontext Handle) {
  return forward([&]() -> Error {
    if (isShuttingDown())
      return {};
    Context::Ref C = HEDDLE_TRY(Context::find(Handle));
    HEDDLE_REQUIRE(!C->IsPrimary, cudaErrorDeviceUninitialized);
    HEDDLE_TRY(Context::withdraw(Handle));
    decltype(C->Owned) Owned;
    {
      std::scoped_lock Lock(C->Mutex);
      Owned.swap(C->Owned);
    }
    for (auto &[Object, Release] : Owned)
      Release();
    return HEDDLE_TRY(currentContext()) == C ? pop(nullptr) : Error();
  });
}

//--- The current context's device

CUresult cuCtxGetDevice(CUdevice *Ordinal) {
  return forward(cudaGetDevice, Ordinal);
}

CUresult cuCtxSynchronize() { return forward(cudaDeviceSynchronize); }

CUresult cuCtxGetLimit(size_t *Value, CUlimit Limit) {
  return forward(cudaDeviceGetLimit, Value, cudaLimit(Limit));
}

CUresult cuCtxSetLimit(CUlimit Limit, size_t Value) {
  return forward(cudaDeviceSetLimit, cudaLimit(Limit), Value);
}

CUresult cuCtxEnablePeerAccess(CUcontext Peer, unsigned Flags) {
  return forward([&]() -> cudaError_t {
    return cudaDeviceEnablePeerAccess(HEDDLE_TRY(Context::find(Peer))->Ordinal,
                                      Flags);
  });
}

CUresult cuCtxDisablePeerAccess(CUcontext Peer) {
  return forward([&]() -> cudaError_t {
    return cudaDeviceDisablePeerAccess(
        HEDDLE_TRY(Context::find(Peer))->Ordinal);
  });
}
