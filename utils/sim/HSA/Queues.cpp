//===- Queues.cpp - Processes AQL packets ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A queue runs its packets one after another, whatever their barrier bits say.
//
//===----------------------------------------------------------------------===//

#include "HSA/Engine.h"
#include "HSA/Signals.h"
#include "Machine/Clock.h"
#include "Machine/Dispatch.h"
#include "Machine/Stop.h"
#include <hsa/amd_hsa_queue.h>
#include <optional>
#include <unistd.h>

using namespace llvm;
using namespace heddle::sim;

namespace {
union Packet {
  uint16_t Header;
  hsa_kernel_dispatch_packet_t Kernel;
  hsa_barrier_and_packet_t Barrier;
  hsa_amd_barrier_value_packet_t BarrierValue;
};

/// Lies in memory that kernels can read. The packets follow it.
struct QueueHeader {
  amd_queue_t Queue;
  std::atomic<bool> Destroyed;
};

class QueueTask final : public Task {
public:
  QueueTask(const Target &GPU, RegionRef Memory)
      : GPU(GPU), Memory(Memory),
        Header(*reinterpret_cast<QueueHeader *>(Memory->Bytes)) {}
  ~QueueTask() override {
    hsa_signal_destroy(Header.Queue.hsa_queue.doorbell_signal);
    freeRegion(Memory->Base);
  }

  Status step() override;
  std::string describe() const override {
    return Running ? Running->describeWaves() : "";
  }

private:
  Status process(Packet &Next);
  Status runKernel(const hsa_kernel_dispatch_packet_t &Kernel);

  const Target &GPU;
  RegionRef Memory;
  QueueHeader &Header;
  std::optional<Dispatch> Running;
  uint64_t StartTime = 0;
};
} // namespace

static QueueHeader &headerOf(const hsa_queue_t *Queue) {
  return *reinterpret_cast<QueueHeader *>(const_cast<hsa_queue_t *>(Queue));
}

static std::atomic_ref<uint64_t> readIndex(const hsa_queue_t *Queue) {
  return std::atomic_ref(
      const_cast<uint64_t &>(headerOf(Queue).Queue.read_dispatch_id));
}

static std::atomic_ref<uint64_t> writeIndex(const hsa_queue_t *Queue) {
  return std::atomic_ref(
      const_cast<uint64_t &>(headerOf(Queue).Queue.write_dispatch_id));
}

Task::Status QueueTask::runKernel(const hsa_kernel_dispatch_packet_t &Kernel) {
  if (!Running)
    Running.emplace(
        GPU, DispatchRequest{
                 Kernel.kernel_object,
                 reinterpret_cast<uint64_t>(Kernel.kernarg_address),
                 reinterpret_cast<uint64_t>(&Kernel),
                 Memory->Base,
                 readIndex(&Header.Queue.hsa_queue),
                 {Kernel.grid_size_x, Kernel.grid_size_y, Kernel.grid_size_z},
                 {Kernel.workgroup_size_x, Kernel.workgroup_size_y,
                  Kernel.workgroup_size_z},
                 Kernel.group_segment_size,
                 Kernel.private_segment_size});
  Running->step();
  if (Running->takeInterrupt())
    noticeSignalChanges();
  if (!Running->isDone())
    return Running->isStuck() ? Status::Stuck : Status::Working;
  Running.reset();
  return Status::Finished;
}

Task::Status QueueTask::process(Packet &Next) {
  unsigned Type = std::atomic_ref(Next.Header) & 0xff;
  if (!Running)
    StartTime = nanoseconds();
  switch (Type) {
  case HSA_PACKET_TYPE_INVALID:
    return Status::Idle;
  case HSA_PACKET_TYPE_KERNEL_DISPATCH:
    return runKernel(Next.Kernel);
  case HSA_PACKET_TYPE_BARRIER_AND:
    return allComplete(Next.Barrier.dep_signal) ? Status::Finished
                                                : Status::Idle;
  case HSA_PACKET_TYPE_VENDOR_SPECIFIC:
    const hsa_amd_barrier_value_packet_t &Barrier = Next.BarrierValue;
    if (Barrier.header.AmdFormat != HSA_AMD_PACKET_TYPE_BARRIER_VALUE)
      break;
    return !Barrier.signal.handle ||
                   satisfies(hsa_signal_load_relaxed(Barrier.signal) &
                                 Barrier.mask,
                             Barrier.cond, Barrier.value)
               ? Status::Finished
               : Status::Polling;
  }
  stop("unknown packet of type " + Twine(Type));
}

Task::Status QueueTask::step() {
  if (Header.Destroyed)
    return Status::Finished;
  const hsa_queue_t *Queue = &Header.Queue.hsa_queue;
  if (readIndex(Queue) == writeIndex(Queue))
    return Status::Idle;
  Packet &Next = static_cast<Packet *>(
      Queue->base_address)[readIndex(Queue) % Queue->size];
  if (Status Result = process(Next); Result != Status::Finished)
    return Result;

  // Every kind of packet keeps its signal in the same place.
  hsa_signal_t Done = Next.Kernel.completion_signal;
  std::atomic_ref(Next.Header) = HSA_PACKET_TYPE_INVALID;
  ++readIndex(Queue);
  complete(Done, StartTime);
  return Status::Working;
}

hsa_status_t hsa_queue_create(hsa_agent_t Agent, uint32_t Size,
                              hsa_queue_type32_t Type,
                              void (*)(hsa_status_t, hsa_queue_t *, void *),
                              void *, uint32_t, uint32_t, hsa_queue_t **Out) {
  static std::atomic<uint64_t> NextId;
  RegionRef Memory =
      allocateRegion(sizeof(QueueHeader) + Size * sizeof(Packet), nullptr,
                     /*FineGrained=*/true, HostAccess::Direct);
  hsa_signal_t Doorbell;
  if (!Memory || hsa_signal_create(0, 0, nullptr, &Doorbell))
    return HSA_STATUS_ERROR_OUT_OF_RESOURCES;
  signalOf(Doorbell).kind = AMD_SIGNAL_KIND_DOORBELL;

  auto *Header = new (Memory->Bytes) QueueHeader();
  auto *Packets = reinterpret_cast<Packet *>(Header + 1);
  for (Packet &Slot : MutableArrayRef(Packets, Size))
    Slot.Header = HSA_PACKET_TYPE_INVALID;
  Header->Queue.hsa_queue = {.type = Type,
                             .features = HSA_QUEUE_FEATURE_KERNEL_DISPATCH,
                             .base_address = Packets,
                             .doorbell_signal = Doorbell,
                             .size = Size,
                             .id = NextId++};
  Header->Queue.group_segment_aperture_base_hi = SharedAperture >> 32;
  Header->Queue.private_segment_aperture_base_hi = PrivateAperture >> 32;
  *Out = &Header->Queue.hsa_queue;
  startTask(std::make_unique<QueueTask>(*gpuOf(Agent), Memory));
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_queue_destroy(hsa_queue_t *Queue) {
  headerOf(Queue).Destroyed = true;
  wakeEngine();
  return HSA_STATUS_SUCCESS;
}

// Queues take equal turns.
hsa_status_t hsa_amd_queue_set_priority(hsa_queue_t *,
                                        hsa_amd_queue_priority_t) {
  return HSA_STATUS_SUCCESS;
}

uint64_t hsa_queue_load_read_index_relaxed(const hsa_queue_t *Queue) {
  return readIndex(Queue);
}

uint64_t hsa_queue_load_read_index_scacquire(const hsa_queue_t *Queue) {
  // HIP spins on this while the queue is full.
  if (writeIndex(Queue) - readIndex(Queue) >= Queue->size)
    usleep(1000);
  return readIndex(Queue);
}

uint64_t hsa_queue_load_write_index_relaxed(const hsa_queue_t *Queue) {
  return writeIndex(Queue);
}

uint64_t hsa_queue_add_write_index_screlease(const hsa_queue_t *Queue,
                                             uint64_t Count) {
  return writeIndex(Queue).fetch_add(Count);
}
