//===- SharedEvent.h - The progress of an event, for other processes ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Records are numbered. A host function marks each one as reached, in a page
// that the processes share, and other processes poll that page.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_CORE_SHAREDEVENT_H
#define HEDDLE_RUNTIME_CORE_SHAREDEVENT_H

#include "Core/Error.h"

#include <atomic>
#include <memory>

namespace heddle::runtime {

class SharedEvent {
public:
  using Ref = std::shared_ptr<SharedEvent>;

  SharedEvent(const SharedEvent &) = delete;
  ~SharedEvent();
  static Result<Ref> create();
  static Result<Ref> open(const cudaIpcEventHandle_t &Handle);
  cudaIpcEventHandle_t handle() const;

  /// Returns the new record's number.
  uint64_t beginRecord() { return ++Shared->Latest; }
  uint64_t latestRecord() const { return Shared->Latest; }
  void reach(uint64_t Record) { slotOf(Record) = Record; }
  bool isReached(uint64_t Record) const { return slotOf(Record) >= Record; }
  void waitFor(uint64_t Record) const;

private:
  struct Page {
    /// Tells the page from a later one with the same id.
    uint64_t Token;
    std::atomic<uint64_t> Latest;
    /// Records on different streams can be reached in any order.
    std::atomic<uint64_t> Reached[510];
  };

  SharedEvent(int Id, Page *Shared) : Id(Id), Shared(Shared) {}
  static Result<Ref> attach(int Id);
  std::atomic<uint64_t> &slotOf(uint64_t Record) const {
    return Shared->Reached[Record % std::size(Shared->Reached)];
  }

  const int Id;
  Page *const Shared;
};

} // namespace heddle::runtime

#endif // HEDDLE_RUNTIME_CORE_SHAREDEVENT_H
