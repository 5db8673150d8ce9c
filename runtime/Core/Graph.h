//===- Graph.h - Graphs, as programs build them ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_RUNTIME_CORE_GRAPH_H
#define HEDDLE_RUNTIME_CORE_GRAPH_H

#include "Core/Operation.h"

namespace heddle::runtime {

/// One lock guards all graphs, nodes and captures. It comes after the mutex of
/// an executable graph, and an ordinary launch does not take it.
Result<std::unique_lock<std::mutex>> lockGraphs();

/// A graph or a node, with that lock held.
template <typename T> struct Locked {
  T &operator*() const { return *Object; }
  T *operator->() const { return Object.get(); }

  std::unique_lock<std::mutex> Lock;
  std::shared_ptr<T> Object;
};

template <typename T, typename Handle> Result<Locked<T>> lock(Handle H) {
  auto Lock = HEDDLE_TRY(lockGraphs());
  auto Object = HEDDLE_TRY(T::find(H));
  return Locked<T>{std::move(Lock), std::move(Object)};
}

class Graph;

class Node : public HandleObject<Node, cudaGraphNode_t, cudaErrorInvalidValue> {
public:
  Node(Graph &Parent, Operation Op) : Parent(Parent), Op(std::move(Op)) {}
  ~Node();

  /// Makes \p Body a graph that the node runs, and that goes with it.
  void adopt(std::shared_ptr<Graph> Body);
  void dropBodies();

  Graph &Parent;
  Operation Op;
  std::vector<std::shared_ptr<Graph>> Bodies;
  std::vector<Node *> Dependencies, Dependents;
  /// The node that this is a clone of.
  cudaGraphNode_t Original = nullptr;
  AttributeHints Hints;

  /// Arrays that the program has been given, which must stay valid.
  std::vector<void *> ArgumentPointers;
  std::vector<cudaGraph_t> BodyHandles;
};

class Graph : public HandleObject<Graph, cudaGraph_t, cudaErrorInvalidValue> {
public:
  ~Graph();

  /// Fails for nodes of another graph.
  Result<std::vector<Node *>> findNodes(const cudaGraphNode_t *Handles,
                                        size_t Count) const;
  /// In the order in which they were added.
  const std::vector<Node::Ref> &nodes() const { return Nodes; }

  Result<Node *> add(Operation Op, std::span<Node *const> Dependencies);
  Error remove(Node &N);
  static Error connect(Node &From, Node &To);
  static Error disconnect(Node &From, Node &To);
  Result<Ref> clone() const;

  Result<cudaGraphConditionalHandle>
  addCondition(Device &D, std::optional<unsigned> Initial);
  /// Also looks in the graphs around this one.
  Result<std::shared_ptr<Condition>>
  findCondition(cudaGraphConditionalHandle Handle) const;

  /// In Graphviz's language.
  std::string describe() const;

  /// The node that runs this graph, if one does.
  Node *Owner = nullptr;
  std::vector<std::shared_ptr<Condition>> Conditions;

  struct Retained {
    std::shared_ptr<void> Share;
    uint64_t Count = 0;
  };
  std::map<cudaUserObject_t, Retained> UserObjects;

private:
  bool hasMemoryNodes() const;
  void describeNodes(std::string &Out) const;

  std::vector<Node::Ref> Nodes;
};

} // namespace heddle::runtime

#endif // HEDDLE_RUNTIME_CORE_GRAPH_H
