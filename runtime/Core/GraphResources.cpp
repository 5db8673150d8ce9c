//===- GraphResources.cpp - What graphs own besides nodes -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/GraphResources.h"

using namespace heddle;
using namespace heddle::runtime;

namespace {

struct GraphMemory {
  struct Usage {
    Gauge Used, Reserved;
  };

  std::mutex Mutex;
  std::map<const void *, GraphAllocation *> Allocations;
  std::map<const Device *, Usage> ByDevice;
};

} // namespace

Result<GraphAllocation::Ref> GraphAllocation::create(Device &D, size_t Size) {
  HEDDLE_REQUIRE(Size);
  auto Made = std::make_shared<GraphAllocation>(D, Size);
  HEDDLE_TRY(Made->Memory.allocate(D, Size, Origin::Graph));
  auto &All = immortal<GraphMemory>();
  std::scoped_lock Lock(All.Mutex);
  All.Allocations[Made->data()] = Made.get();
  All.ByDevice[&D].Reserved.add(Size);
  return Made;
}

GraphAllocation::~GraphAllocation() {
  auto &All = immortal<GraphMemory>();
  std::scoped_lock Lock(All.Mutex);
  if (All.Allocations.erase(data()))
    All.ByDevice[&Owner].Reserved.add(-Size);
}

Result<GraphAllocation::Ref> GraphAllocation::find(const void *Address) {
  auto &All = immortal<GraphMemory>();
  std::scoped_lock Lock(All.Mutex);
  auto Found = All.Allocations.find(Address);
  Ref Allocation = Found == All.Allocations.end()
                       ? nullptr
                       : Found->second->weak_from_this().lock();
  HEDDLE_REQUIRE(Allocation);
  return Allocation;
}

void GraphAllocation::freeAll(const Device &D) {
  std::vector<Ref> Live;
  {
    auto &All = immortal<GraphMemory>();
    std::scoped_lock Lock(All.Mutex);
    for (auto [Address, Allocation] : All.Allocations)
      if (&Allocation->Owner == &D && Allocation->Self)
        Live.push_back(Allocation->Self);
  }
  for (const Ref &Allocation : Live)
    Allocation->setLive(false);
}

bool GraphAllocation::isLive() const {
  std::scoped_lock Lock(immortal<GraphMemory>().Mutex);
  return Self != nullptr;
}

bool GraphAllocation::setLive(bool IsLive) {
  // The caller has a reference, so this never destroys the object.
  auto &All = immortal<GraphMemory>();
  std::scoped_lock Lock(All.Mutex);
  bool WasLive = Self != nullptr;
  Self = IsLive ? shared_from_this() : nullptr;
  All.ByDevice[&Owner].Used.add((IsLive - WasLive) * Size);
  return WasLive;
}

Result<uint64_t>
GraphAllocation::getAttribute(const Device &D,
                              cudaGraphMemAttributeType Attribute) {
  auto &All = immortal<GraphMemory>();
  std::scoped_lock Lock(All.Mutex);
  auto [Used, Reserved] = All.ByDevice[&D];
  const uint64_t Values[] = {Used.Current, Used.High, Reserved.Current,
                             Reserved.High};
  HEDDLE_REQUIRE(size_t(Attribute) < std::size(Values));
  return Values[Attribute];
}

Error GraphAllocation::resetAttribute(const Device &D,
                                      cudaGraphMemAttributeType Attribute) {
  HEDDLE_REQUIRE(Attribute == cudaGraphMemAttrUsedMemHigh ||
                 Attribute == cudaGraphMemAttrReservedMemHigh);
  auto &All = immortal<GraphMemory>();
  std::scoped_lock Lock(All.Mutex);
  auto &[Used, Reserved] = All.ByDevice[&D];
  (Attribute == cudaGraphMemAttrUsedMemHigh ? Used : Reserved).restart();
  return {};
}

Error UserObject::drop(unsigned Count) {
  uint64_t Before = References;
  do
    HEDDLE_REQUIRE(Count <= Before);
  while (!References.compare_exchange_weak(Before, Before - Count));
  if (Before == Count) {
    (void)withdraw(handle());
    ScopedFlag Calling(ThisThread.IsInCallback);
    Destroy(Pointer);
  }
  return {};
}

std::shared_ptr<void> UserObject::share(Ref Object) {
  Object->retain(1);
  return {Object.get(), [Object](void *) { (void)Object->drop(1); }};
}
