//===- Capture.cpp - Stream capture ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Capture.h"
#include "Core/Graph.h"

#include <algorithm>
#include <list>
#include <thread>
#include <unordered_set>

using namespace heddle;
using namespace heddle::runtime;

namespace {

/// A stream that takes part in a capture.
struct Member {
  void dependOn(std::span<const cudaGraphNode_t> Nodes) {
    for (cudaGraphNode_t N : Nodes)
      if (!std::ranges::count(Frontier, N))
        Frontier.push_back(N);
  }

  Stream::Ref S;
  /// The nodes that its next operation depends on.
  std::vector<cudaGraphNode_t> Frontier;
  /// What cudaStreamGetCaptureInfo_v3 last gave for them.
  std::vector<cudaGraphEdgeData> Edges;
  /// What its next operation can have, since it comes after the free.
  std::vector<GraphAllocation::Ref> Freed;
};

struct Capture {
  Member *find(const Stream &S) {
    auto Found = std::ranges::find(Members, &S,
                                   [](const Member &M) { return M.S.get(); });
    return Found == Members.end() ? nullptr : &*Found;
  }

  Member &join(const Stream::Ref &S) {
    S->IsCapturing = true;
    return Members.emplace_back(Member{S});
  }

  bool uses(const Device &D, bool OnlyBlocking = false) const {
    return std::ranges::any_of(Members, [&](const Member &M) {
      return &M.S->device() == &D &&
             (!OnlyBlocking || M.S->kind() == Stream::Blocking);
    });
  }

  /// Whether the legacy stream of \p D would have to wait for it.
  bool blocks(const Device &D) const { return uses(D, /*OnlyBlocking=*/true); }

  Error spoil(cudaError_t Code) {
    IsSpoiled = true;
    return Error(Code);
  }

  uint64_t Id = newSerial();
  cudaStreamCaptureMode Mode;
  std::thread::id Thread = std::this_thread::get_id();
  Graph::Ref Into;
  bool OwnsGraph;
  bool IsSpoiled = false;
  /// The first is the stream that began it.
  std::list<Member> Members;
  std::unordered_set<GraphAllocation::Ref> Allocated;
};

struct Membership {
  Capture &Whole;
  Member &Part;
};

} // namespace

/// Lets most calls skip the lock.
static std::atomic<unsigned> CaptureCount;

static std::list<Capture> &captures() { return immortal<std::list<Capture>>(); }

static Result<Membership> membershipOf(const Stream &S) {
  for (Capture &C : captures())
    if (Member *M = C.find(S))
      return Membership{C, *M};
  return refuse(cudaErrorIllegalState);
}

static Capture *captureOf(const Event &E) {
  auto Found = std::ranges::find(captures(), E.CaptureId.load(), &Capture::Id);
  return Found == captures().end() ? nullptr : &*Found;
}

/// Fails if the capture can take no more work.
static Result<Membership> activeMembershipOf(const Stream &S) {
  Membership M = HEDDLE_TRY(membershipOf(S));
  HEDDLE_REQUIRE(!M.Whole.IsSpoiled, cudaErrorStreamCaptureInvalidated);
  return M;
}

//--- Beginning and ending

Error runtime::beginCapture(const Stream::Ref &S, cudaStreamCaptureMode Mode,
                            cudaGraph_t Into,
                            const cudaGraphNode_t *Dependencies, size_t Count) {
  HEDDLE_REQUIRE(unsigned(Mode) <= cudaStreamCaptureModeRelaxed);
  HEDDLE_REQUIRE(S->kind() != Stream::Legacy,
                 cudaErrorStreamCaptureUnsupported);
  auto Lock = HEDDLE_TRY(lockGraphs());
  HEDDLE_REQUIRE(!S->IsCapturing, cudaErrorIllegalState);
  Graph::Ref G =
      Into ? HEDDLE_TRY(Graph::find(Into)) : std::make_shared<Graph>();
  HEDDLE_TRY(G->findNodes(Dependencies, Count));
  if (!Into)
    Graph::publish(G);
  captures().push_back({.Mode = Mode, .Into = G, .OwnsGraph = !Into});
  captures().back().join(S).dependOn({Dependencies, Count});
  ++CaptureCount;
  return {};
}

/// Whether the first stream has waited for all the work of the others.
static bool isJoined(const Capture &C) {
  std::unordered_set<cudaGraphNode_t> Reached;
  std::vector<cudaGraphNode_t> Pending = C.Members.front().Frontier;
  while (!Pending.empty()) {
    auto N = Node::find(Pending.back());
    Pending.pop_back();
    if (N && Reached.insert((*N)->handle()).second)
      for (const Node *Dependency : (*N)->Dependencies)
        Pending.push_back(Dependency->handle());
  }
  return std::ranges::all_of(C.Members, [&](const Member &M) {
    return std::ranges::all_of(
        M.Frontier, [&](cudaGraphNode_t N) { return Reached.contains(N); });
  });
}

static void finish(Capture &C) {
  for (Member &M : C.Members)
    M.S->IsCapturing = false;
  if (C.IsSpoiled && C.OwnsGraph)
    (void)Graph::withdraw(C.Into->handle());
  captures().remove_if([&](const Capture &Other) { return &Other == &C; });
  --CaptureCount;
}

Result<cudaGraph_t> runtime::endCapture(Stream &S) {
  auto Lock = HEDDLE_TRY(lockGraphs());
  auto [C, M] = HEDDLE_TRY(membershipOf(S));
  if (&M != &C.Members.front())
    return C.spoil(cudaErrorStreamCaptureUnmatched);
  if (C.Mode != cudaStreamCaptureModeRelaxed &&
      C.Thread != std::this_thread::get_id())
    return C.spoil(cudaErrorStreamCaptureWrongThread);

  Error Outcome = C.IsSpoiled   ? Error(cudaErrorStreamCaptureInvalidated)
                  : isJoined(C) ? Error()
                                : C.spoil(cudaErrorStreamCaptureUnjoined);
  cudaGraph_t Made = C.Into->handle();
  finish(C);
  HEDDLE_TRY(Outcome);
  return Made;
}

template <typename Predicate> static void abandonIf(Predicate Matches) {
  auto Lock = lockGraphs();
  if (!Lock)
    return;
  for (auto Next = captures().begin(); Next != captures().end();)
    if (Capture &C = *Next++; Matches(C)) {
      C.IsSpoiled = true;
      finish(C);
    }
}

void runtime::abandonCaptures(const Device &D) {
  abandonIf([&](const Capture &C) { return C.uses(D); });
}

void runtime::abandonCaptureFrom(const Stream &S) {
  abandonIf([&](const Capture &C) { return C.Members.front().S.get() == &S; });
}

//--- Recording

Result<CaptureInfo> runtime::captureInfo(Stream &S) {
  if (!CaptureCount)
    return CaptureInfo();
  auto Lock = HEDDLE_TRY(lockGraphs());
  if (!S.IsCapturing) {
    HEDDLE_REQUIRE(S.kind() != Stream::Legacy ||
                       std::ranges::none_of(captures(),
                                            [&](const Capture &C) {
                                              return C.blocks(S.device());
                                            }),
                   cudaErrorStreamCaptureImplicit);
    return CaptureInfo();
  }
  auto [C, M] = HEDDLE_TRY(membershipOf(S));
  if (C.IsSpoiled)
    return CaptureInfo{cudaStreamCaptureStatusInvalidated, C.Id};
  M.Edges.resize(M.Frontier.size());
  return CaptureInfo{cudaStreamCaptureStatusActive, C.Id, C.Into->handle(),
                     M.Frontier, M.Edges.data()};
}

Error runtime::updateCaptureDependencies(Stream &S,
                                         const cudaGraphNode_t *Dependencies,
                                         size_t Count, bool Replace) {
  auto Lock = HEDDLE_TRY(lockGraphs());
  auto [C, M] = HEDDLE_TRY(activeMembershipOf(S));
  HEDDLE_TRY(C.Into->findNodes(Dependencies, Count));
  // The program may be passing the frontier's own array back.
  std::vector Given(Dependencies, Dependencies + Count);
  if (Replace) {
    M.Frontier.clear();
    M.Freed.clear();
  }
  M.dependOn(Given);
  return {};
}

Error runtime::capture(Stream &S, Operation Op) {
  auto Lock = HEDDLE_TRY(lockGraphs());
  auto [C, M] = HEDDLE_TRY(activeMembershipOf(S));
  auto Dependencies =
      HEDDLE_TRY(C.Into->findNodes(M.Frontier.data(), M.Frontier.size()));
  const Node &Added = *HEDDLE_TRY(C.Into->add(std::move(Op), Dependencies));
  M.Frontier = {Added.handle()};
  if (const auto *Made = std::get_if<Allocate>(&Added.Op))
    C.Allocated.insert(Made->Memory);
  if (const auto *Gone = std::get_if<Free>(&Added.Op);
      Gone && C.Allocated.erase(Gone->Memory))
    M.Freed.push_back(Gone->Memory);
  return {};
}

Result<GraphAllocation::Ref>
runtime::takeFreedMemory(Stream &S, const Device &D, size_t Size) {
  auto Lock = HEDDLE_TRY(lockGraphs());
  auto &Freed = HEDDLE_TRY(activeMembershipOf(S)).Part.Freed;
  auto Found = std::ranges::find_if(
      Freed, [&](const auto &Memory) { return Memory->suits(D, Size); });
  if (Found == Freed.end())
    return nullptr;
  GraphAllocation::Ref Taken = *Found;
  Freed.erase(Found);
  return Taken;
}

Error runtime::submit(Stream &S, Operation Op) {
  return S.IsCapturing ? capture(S, std::move(Op)) : runOperation(S, Op);
}

Error runtime::submitRecord(Stream &S, const Event::Ref &E, bool IsExternal) {
  if (!S.IsCapturing)
    return IsExternal ? refuse(cudaErrorIllegalState) : E->record(S);
  if (IsExternal)
    return capture(S, EventRecord{E});
  auto Lock = HEDDLE_TRY(lockGraphs());
  auto [C, M] = HEDDLE_TRY(activeMembershipOf(S));
  E->CaptureId = C.Id;
  E->CapturedNodes = M.Frontier;
  return {};
}

Error runtime::submitWait(const Stream::Ref &S, const Event::Ref &E,
                          bool IsExternal) {
  if (IsExternal)
    return S->IsCapturing ? capture(*S, EventWait{E})
                          : refuse(cudaErrorIllegalState);
  if (!E->CaptureId && !S->IsCapturing)
    return E->delay(*S);
  // An event that has been reached asks nothing of the graph.
  if (!E->CaptureId && !E->query())
    return {};

  auto Lock = HEDDLE_TRY(lockGraphs());
  if (!E->CaptureId)
    return HEDDLE_TRY(membershipOf(*S))
        .Whole.spoil(cudaErrorStreamCaptureIsolation);
  Capture *Source = captureOf(*E);
  HEDDLE_REQUIRE(Source, cudaErrorCapturedEvent);
  HEDDLE_REQUIRE(!Source->IsSpoiled, cudaErrorStreamCaptureInvalidated);
  if (S->kind() == Stream::Legacy)
    return Source->spoil(cudaErrorStreamCaptureImplicit);
  Member *M = S->IsCapturing ? Source->find(*S) : &Source->join(S);
  if (!M) {
    Source->IsSpoiled = true;
    return HEDDLE_TRY(membershipOf(*S))
        .Whole.spoil(cudaErrorStreamCaptureMerge);
  }
  M->dependOn(E->CapturedNodes);
  return {};
}

//--- Rules

/// Spoils the captures that \p Forbids a call, and fails if there are any.
template <typename Predicate>
static Error check(cudaError_t Code, Predicate Forbids) {
  if (!CaptureCount)
    return {};
  auto Lock = HEDDLE_TRY(lockGraphs());
  Error Outcome;
  for (Capture &C : captures())
    if (Forbids(C))
      Outcome = C.spoil(Code);
  return Outcome;
}

Error runtime::checkNotCapturing(Stream &S) {
  if (!S.IsCapturing)
    return {};
  return check(cudaErrorStreamCaptureUnsupported,
               [&](Capture &C) { return C.find(S); });
}

Error runtime::checkNotCaptured(const Event &E) {
  if (!E.CaptureId)
    return {};
  HEDDLE_TRY(check(cudaErrorCapturedEvent,
                   [&](const Capture &C) { return C.Id == E.CaptureId; }));
  return refuse(cudaErrorCapturedEvent);
}

Error runtime::checkNoCapture(const Device &D) {
  return check(cudaErrorStreamCaptureUnsupported,
               [&](const Capture &C) { return C.uses(D); });
}

Error runtime::checkLegacyStreamUse(const Device &D) {
  return check(cudaErrorStreamCaptureImplicit,
               [&](const Capture &C) { return C.blocks(D); });
}

Error runtime::checkCaptureModes() {
  cudaStreamCaptureMode Mine = ThisThread.CaptureMode;
  return check(cudaErrorStreamCaptureUnsupported, [&](const Capture &C) {
    if (C.Thread == std::this_thread::get_id())
      return Mine != cudaStreamCaptureModeRelaxed &&
             C.Mode != cudaStreamCaptureModeRelaxed;
    return Mine == cudaStreamCaptureModeGlobal &&
           C.Mode == cudaStreamCaptureModeGlobal;
  });
}
