//===- Queue.cpp - HIP's streams and events -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMD/Queue.h"
#include "AMD/Program.h"
#include "Backend/Boxes.h"

#include <algorithm>

using namespace heddle;
using namespace heddle::backend;
using namespace heddle::backend::amd;

namespace {

class AMDEvent final : public Event {
public:
  AMDEvent(AMDDevice &D, hip::Event *Handle) : D(D), Handle(Handle) {}
  ~AMDEvent() override { (void)D.call(hip::hipEventDestroy, Handle); }

  static hip::Event *handleOf(Event &E) {
    return static_cast<AMDEvent &>(E).Handle;
  }

  Error query() override { return D.call(hip::hipEventQuery, Handle); }
  Error synchronize() override {
    return D.call(hip::hipEventSynchronize, Handle);
  }

  Result<float> millisecondsSince(Event &Start) override {
    float Time;
    if (Error Failure =
            D.call(hip::hipEventElapsedTime, &Time, handleOf(Start), Handle))
      return Failure;
    return Time;
  }

private:
  AMDDevice &D;
  hip::Event *const Handle;
};

class AMDQueue final : public Queue {
public:
  AMDQueue(AMDDevice &D, hip::Stream *Handle) : D(D), Handle(Handle) {}
  ~AMDQueue() override {
    (void)synchronize();
    (void)D.call(hip::hipStreamDestroy, Handle);
  }

  Error launch(Kernel &K, void *Arguments) override;
  Error copy(const Copy &Box) override;
  Error fill(const Fill &Box) override;

  Error callHost(void (*Function)(void *), void *Argument) override {
    return D.call(hip::hipLaunchHostFunc, Handle, Function, Argument);
  }
  Error record(Event &E) override {
    return D.call(hip::hipEventRecord, AMDEvent::handleOf(E), Handle);
  }
  Error wait(Event &E) override {
    return D.call(hip::hipStreamWaitEvent, Handle, AMDEvent::handleOf(E), 0);
  }
  Error query() override { return D.call(hip::hipStreamQuery, Handle); }
  Error synchronize() override {
    return D.call(hip::hipStreamSynchronize, Handle);
  }

private:
  Error dispatch(const AMDKernel &K, void *Arguments, abi::LaunchHeader &H);
  Error fillRow(void *To, const Fill &F);

  AMDDevice &D;
  hip::Stream *const Handle;
};

} // namespace

Error AMDQueue::dispatch(const AMDKernel &K, void *Arguments,
                         abi::LaunchHeader &H) {
  size_t Bytes = K.headerOffset() + sizeof(H);
  auto Key = [](uintptr_t Value) { return reinterpret_cast<void *>(Value); };
  void *Extras[] = {Key(hip::LaunchBuffer), Arguments,
                    Key(hip::LaunchBufferSize), &Bytes, Key(hip::LaunchEnd)};
  hip::Function *Function =
      K.functionFor(H.BlockDim[0] * H.BlockDim[1] * H.BlockDim[2]);

  // The hardware counts a dimension in threads, and in 32 bits.
  uint32_t MaxBlocks = UINT32_MAX / H.BlockDim[0];
  for (H.FirstBlockX = 0; H.FirstBlockX != H.GridDim[0];) {
    uint32_t Blocks = std::min(H.GridDim[0] - H.FirstBlockX, MaxBlocks);
    if (Error Failure =
            D.call(hip::hipModuleLaunchKernel, Function, Blocks, H.GridDim[1],
                   H.GridDim[2], H.BlockDim[0], H.BlockDim[1], H.BlockDim[2],
                   H.DynamicSharedBytes, Handle, nullptr, Extras))
      return Failure;
    H.FirstBlockX += Blocks;
  }
  H.FirstBlockX = 0;
  return {};
}

Error AMDQueue::launch(Kernel &Base, void *Arguments) {
  auto &K = static_cast<AMDKernel &>(Base);
  auto &H = *reinterpret_cast<abi::LaunchHeader *>(
      static_cast<char *>(Arguments) + K.headerOffset());
  if (!H.GridBarrier) [[likely]]
    return dispatch(K, Arguments, H);

  // The grid barrier is Heddle's own, so a grid that fits needs no more than an
  // ordinary dispatch. HIP's cooperative launch is missing on many GPUs.
  auto &[Mutex, LastLaunch] = D.cooperativeTurn();
  std::lock_guard Guard(Mutex);
  if (!LastLaunch) {
    auto Made = makeEvent(D, /*IsTimed=*/false);
    if (!Made)
      return Made.error();
    LastLaunch = std::move(*Made);
  }
  if (Error Failure = wait(*LastLaunch))
    return Failure;
  if (Error Failure = dispatch(K, Arguments, H))
    return Failure;
  return record(*LastLaunch);
}

Error AMDQueue::copy(const Copy &Box) {
  Copy C = flatten(Box);
  constexpr auto Kind = hip::CopyKind::FromPointers;
  for (size_t Z = 0; Z != C.Size.Depth; ++Z) {
    char *To = rowAt(C.To, C.ToPitch, 0, Z);
    const char *From = rowAt(C.From, C.FromPitch, 0, Z);
    if (Error Failure = C.Size.Height == 1
                            ? D.call(hip::hipMemcpyAsync, To, From,
                                     C.Size.Width, Kind, Handle)
                            : D.call(hip::hipMemcpy2DAsync, To, C.ToPitch.Row,
                                     From, C.FromPitch.Row, C.Size.Width,
                                     C.Size.Height, Kind, Handle))
      return Failure;
  }
  return {};
}

Error AMDQueue::fillRow(void *To, const Fill &F) {
  size_t Count = F.Size.Width / F.ValueBytes;
  if (F.ValueBytes == 2)
    return D.call(hip::hipMemsetD16Async, To, F.Value, Count, Handle);
  if (F.ValueBytes == 4)
    return D.call(hip::hipMemsetD32Async, To, F.Value, Count, Handle);
  return D.call(hip::hipMemsetAsync, To, F.Value, Count, Handle);
}

Error AMDQueue::fill(const Fill &Box) {
  Fill F = flatten(Box);
  // HIP fills many rows at once only with bytes.
  size_t Rows = F.ValueBytes == 1 ? F.Size.Height : 1;
  for (size_t Z = 0; Z != F.Size.Depth; ++Z) {
    for (size_t Y = 0; Y != F.Size.Height; Y += Rows) {
      char *To = rowAt(F.To, F.ToPitch, Y, Z);
      if (Error Failure = Rows == 1
                              ? fillRow(To, F)
                              : D.call(hip::hipMemset2DAsync, To, F.ToPitch.Row,
                                       F.Value, F.Size.Width, Rows, Handle))
        return Failure;
    }
  }
  return {};
}

Result<std::unique_ptr<Queue>> amd::makeQueue(AMDDevice &D, int Priority) {
  hip::Stream *Handle;
  if (Error Failure = D.call(hip::hipStreamCreateWithPriority, &Handle,
                             hip::StreamNonBlocking, Priority))
    return Failure;
  return std::make_unique<AMDQueue>(D, Handle);
}

Result<std::unique_ptr<Event>> amd::makeEvent(AMDDevice &D, bool IsTimed) {
  hip::Event *Handle;
  if (Error Failure = D.call(hip::hipEventCreateWithFlags, &Handle,
                             IsTimed ? 0 : hip::EventDisableTiming))
    return Failure;
  return std::make_unique<AMDEvent>(D, Handle);
}
