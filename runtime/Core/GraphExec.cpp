//===- GraphExec.cpp - Executable graphs ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/GraphExec.h"
#include "Core/Capture.h"
#include "Core/Device.h"

#include <algorithm>
#include <queue>

using namespace heddle;
using namespace heddle::runtime;

//--- Planning

static Result<Plan> makePlan(const Graph &G) {
  const std::vector<Node::Ref> &Nodes = G.nodes();
  std::unordered_map<const Node *, size_t> Indices;
  for (const Node::Ref &N : Nodes)
    Indices.emplace(N.get(), Indices.size());

  Plan P;
  P.Conditions = G.Conditions;
  for (const auto &[Handle, Held] : G.UserObjects)
    P.UserObjects.push_back(Held.Share);

  // Of the steps that are ready, the one that was added first runs first.
  std::priority_queue<size_t, std::vector<size_t>, std::greater<>> Ready;
  std::vector<size_t> Awaited;
  for (const Node::Ref &N : Nodes) {
    Plan::Step S = {N->handle(), N->Op};
    for (const Graph::Ref &Body : N->Bodies)
      S.Bodies.push_back(HEDDLE_TRY(makePlan(*Body)));
    for (const Node *Dependency : N->Dependencies)
      S.Dependencies.push_back(Indices[Dependency]);
    std::ranges::sort(S.Dependencies);
    if (S.Dependencies.empty())
      Ready.push(P.Steps.size());
    Awaited.push_back(S.Dependencies.size());
    P.Steps.push_back(std::move(S));
  }
  while (!Ready.empty()) {
    P.Order.push_back(Ready.top());
    Ready.pop();
    for (const Node *Dependent : Nodes[P.Order.back()]->Dependents)
      if (size_t Index = Indices[Dependent]; --Awaited[Index] == 0)
        Ready.push(Index);
  }
  HEDDLE_REQUIRE(P.Order.size() == Nodes.size());
  return P;
}

Result<Plan> runtime::snapshot(cudaGraph_t Handle) {
  return makePlan(*HEDDLE_TRY(lock<Graph>(Handle)));
}

void GraphExec::index(Plan &P) {
  Resources->insert(Resources->end(), P.UserObjects.begin(),
                    P.UserObjects.end());
  for (const auto &C : P.Conditions) {
    Conditions.push_back(C.get());
    Resources->push_back(C);
  }
  for (Step &S : P.Steps) {
    StepsBySource[S.Source] = &S;
    if (const auto *Op = std::get_if<Allocate>(&S.Op)) {
      Allocations.push_back(Op->Memory.get());
      Resources->push_back(Op->Memory);
    } else if (const auto *Op = std::get_if<Free>(&S.Op)) {
      Resources->push_back(Op->Memory);
    }
    for (Plan &Body : S.Bodies)
      index(Body);
  }
}

void GraphExec::reindex() {
  StepsBySource.clear();
  Allocations.clear();
  Conditions.clear();
  Resources = std::make_shared<std::vector<std::shared_ptr<void>>>();
  index(Root);
}

Result<GraphExec::Ref> GraphExec::create(Plan Root, uint64_t Flags) {
  if (Flags & cudaGraphInstantiateFlagDeviceLaunch)
    return unsupported("launching a graph from the device");
  HEDDLE_REQUIRE(!(Flags & ~uint64_t(cudaGraphInstantiateFlagAutoFreeOnLaunch |
                                     cudaGraphInstantiateFlagUpload |
                                     cudaGraphInstantiateFlagUseNodePriority)));
  auto Made = std::make_shared<GraphExec>(Flags);
  Made->Root = std::move(Root);
  Made->reindex();
  return Made;
}

GraphExec::~GraphExec() {
  for (const auto &[D, Side] : SideStreams)
    if (Stream::Ref S = Side.lock())
      S->markDestroyed();
}

//--- Updating

/// Checks that \p New can stand for \p Old, and gives it the latter's identity.
static cudaGraphExecUpdateResultInfo match(const Plan &Old, Plan &New) {
  if (Old.Steps.size() != New.Steps.size())
    return {cudaGraphExecUpdateErrorTopologyChanged};
  for (size_t I = 0; I < Old.Steps.size(); ++I) {
    const Plan::Step &Before = Old.Steps[I];
    Plan::Step &After = New.Steps[I];
    if (Before.Op.index() != After.Op.index())
      return {cudaGraphExecUpdateErrorNodeTypeChanged, After.Source};
    if (Before.Dependencies != After.Dependencies ||
        Before.Bodies.size() != After.Bodies.size())
      return {cudaGraphExecUpdateErrorTopologyChanged, After.Source};
    for (size_t Body = 0; Body < Before.Bodies.size(); ++Body)
      if (auto Info = match(Before.Bodies[Body], After.Bodies[Body]);
          Info.result != cudaGraphExecUpdateSuccess)
        return Info;
    After.Source = Before.Source;
    After.IsEnabled = Before.IsEnabled;
  }
  return {cudaGraphExecUpdateSuccess};
}

Error GraphExec::update(Plan New, cudaGraphExecUpdateResultInfo &Info) {
  std::scoped_lock Lock(Mutex);
  Info = match(Root, New);
  HEDDLE_REQUIRE(Info.result == cudaGraphExecUpdateSuccess,
                 cudaErrorGraphExecUpdateFailure);
  Root = std::move(New);
  reindex();
  return {};
}

Result<Plan::Step *> GraphExec::findStep(cudaGraphNode_t Source) {
  auto Found = StepsBySource.find(Source);
  HEDDLE_REQUIRE(Found != StepsBySource.end());
  return Found->second;
}

Error GraphExec::setOperation(cudaGraphNode_t Source, Operation Op) {
  std::scoped_lock Lock(Mutex);
  return replaceOperation(HEDDLE_TRY(findStep(Source))->Op, std::move(Op));
}

Error GraphExec::setChildGraph(cudaGraphNode_t Source, Plan New) {
  std::scoped_lock Lock(Mutex);
  Step &S = *HEDDLE_TRY(findStep(Source));
  HEDDLE_REQUIRE(std::holds_alternative<ChildGraph>(S.Op) &&
                 match(S.Bodies[0], New).result == cudaGraphExecUpdateSuccess);
  S.Bodies[0] = std::move(New);
  reindex();
  return {};
}

Result<Plan::Step *> GraphExec::findSwitchableStep(cudaGraphNode_t Source) {
  Step *S = HEDDLE_TRY(findStep(Source));
  cudaGraphNodeType Type = typeOf(S->Op);
  HEDDLE_REQUIRE(Type == cudaGraphNodeTypeKernel ||
                 Type == cudaGraphNodeTypeMemcpy ||
                 Type == cudaGraphNodeTypeMemset);
  return S;
}

Result<bool> GraphExec::isEnabled(cudaGraphNode_t Source) {
  std::scoped_lock Lock(Mutex);
  return HEDDLE_TRY(findSwitchableStep(Source))->IsEnabled;
}

Error GraphExec::setEnabled(cudaGraphNode_t Source, bool IsEnabled) {
  std::scoped_lock Lock(Mutex);
  HEDDLE_TRY(findSwitchableStep(Source))->IsEnabled = IsEnabled;
  return {};
}

//--- Launching

/// The one device that can run \p Op, or null if any can.
static Device *deviceOf(const Operation &Op) {
  if (const auto *Launch = std::get_if<KernelLaunch>(&Op))
    return Launch->On;
  if (const auto *Record = std::get_if<EventRecord>(&Op))
    return &Record->Target->device();
  return nullptr;
}

Error GraphExec::runElsewhere(Stream &S, Device &D, const Operation &Op) {
  Stream::Ref Side = SideStreams[&D].lock();
  if (!Side)
    SideStreams[&D] = Side = HEDDLE_TRY(D.createStream(Stream::NonBlocking, 0));
  HEDDLE_TRY(Side->waitFor(S));
  HEDDLE_TRY(runOperation(*Side, Op));
  HEDDLE_TRY(S.waitFor(*Side));
  // The wait must count as a command in the implicit order.
  return S.enqueue([](backend::Queue &) { return backend::Error(); });
}

/// The host chooses the body, so this waits for the stream.
Error GraphExec::runConditional(Stream &S, const Conditional &Op,
                                std::span<const Plan> Bodies) {
  for (;;) {
    unsigned Value = 0;
    HEDDLE_TRY(S.enqueue([&](backend::Queue &Q) {
      return Q.copy(linearCopy(&Value, Op.Tested->Word.data(), sizeof Value));
    }));
    HEDDLE_TRY(S.drain());
    size_t Chosen = Op.Type == cudaGraphCondTypeSwitch ? Value : !Value;
    if (Chosen >= Bodies.size())
      return {};
    HEDDLE_TRY(run(S, Bodies[Chosen]));
    if (Op.Type != cudaGraphCondTypeWhile)
      return {};
  }
}

Error GraphExec::run(Stream &S, const Plan &P) {
  for (size_t Index : P.Order) {
    const Step &Next = P.Steps[Index];
    if (!Next.IsEnabled)
      continue;
    if (const auto *Op = std::get_if<Conditional>(&Next.Op))
      HEDDLE_TRY(runConditional(S, *Op, Next.Bodies));
    else if (!Next.Bodies.empty())
      HEDDLE_TRY(run(S, Next.Bodies[0]));
    else if (Device *D = deviceOf(Next.Op); D && D != &S.device())
      HEDDLE_TRY(runElsewhere(S, *D, Next.Op));
    else
      HEDDLE_TRY(runOperation(S, Next.Op));
  }
  return {};
}

Error GraphExec::launch(const Stream::Ref &S) {
  HEDDLE_TRY(checkNotCapturing(*S));
  std::scoped_lock Lock(Mutex);
  HEDDLE_REQUIRE(Flags & cudaGraphInstantiateFlagAutoFreeOnLaunch ||
                 std::ranges::none_of(Allocations, &GraphAllocation::isLive));

  // Launches of one executable graph never overlap.
  if (Stream::Ref Previous = LastStream.lock())
    HEDDLE_TRY(S->waitFor(*Previous));
  LastStream = S;

  for (const Condition *C : Conditions)
    if (C->Initial)
      HEDDLE_TRY(
          runtime::run(*S, HEDDLE_TRY(planFill({C->Word.data(), 0, *C->Initial,
                                                sizeof(unsigned), 1, 1}))));
  Error Outcome = run(*S, Root);
  if (!Resources->empty())
    S->holdUntilDone(Resources);
  return Outcome;
}
