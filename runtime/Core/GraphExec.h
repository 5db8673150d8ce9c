//===- GraphExec.h - Executable graphs ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An executable graph is a snapshot of a graph, whose operations have all been
// checked. A launch enqueues them on one stream, each after its dependencies.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_CORE_GRAPHEXEC_H
#define HEDDLE_RUNTIME_CORE_GRAPHEXEC_H

#include "Core/Graph.h"

namespace heddle::runtime {

/// The snapshot of one graph.
struct Plan {
  struct Step {
    /// The node that it was first made from.
    cudaGraphNode_t Source;
    Operation Op;
    std::vector<Plan> Bodies;
    std::vector<size_t> Dependencies;
    bool IsEnabled = true;
  };

  /// In the order of the graph's nodes.
  std::vector<Step> Steps;
  /// Their indices, in the order to run them.
  std::vector<size_t> Order;
  std::vector<std::shared_ptr<Condition>> Conditions;
  std::vector<std::shared_ptr<void>> UserObjects;
};

/// Fails if the graph has a cycle.
Result<Plan> snapshot(cudaGraph_t Handle);

class GraphExec
    : public HandleObject<GraphExec, cudaGraphExec_t, cudaErrorInvalidValue> {
public:
  explicit GraphExec(uint64_t Flags) : Flags(Flags) {}
  ~GraphExec();
  static Result<Ref> create(Plan Root, uint64_t Flags);

  uint64_t flags() const { return Flags; }
  Error launch(const Stream::Ref &S);

  /// Takes over the parameters of a graph of the same shape.
  Error update(Plan New, cudaGraphExecUpdateResultInfo &Info);
  Error setOperation(cudaGraphNode_t Source, Operation Op);
  Error setChildGraph(cudaGraphNode_t Source, Plan New);
  Result<bool> isEnabled(cudaGraphNode_t Source);
  Error setEnabled(cudaGraphNode_t Source, bool IsEnabled);

private:
  using Step = Plan::Step;

  void reindex();
  void index(Plan &P);
  Result<Step *> findStep(cudaGraphNode_t Source);
  Result<Step *> findSwitchableStep(cudaGraphNode_t Source);
  Error run(Stream &S, const Plan &P);
  Error runConditional(Stream &S, const Conditional &Op,
                       std::span<const Plan> Bodies);
  Error runElsewhere(Stream &S, Device &D, const Operation &Op);

  const uint64_t Flags;
  std::mutex Mutex;
  Plan Root;
  std::weak_ptr<Stream> LastStream;
  /// For steps that belong to other devices than the launch's.
  std::map<Device *, std::weak_ptr<Stream>> SideStreams;

  // Gathered from all the plans.
  std::unordered_map<cudaGraphNode_t, Step *> StepsBySource;
  std::vector<GraphAllocation *> Allocations;
  std::vector<const Condition *> Conditions;
  /// What must outlive the launches.
  std::shared_ptr<std::vector<std::shared_ptr<void>>> Resources;
};

} // namespace heddle::runtime

#endif // HEDDLE_RUNTIME_CORE_GRAPHEXEC_H
