// The calls that take a node of any kind, and graphs within graphs.
// OPTIMIZE: -O0
#include "../Inputs/graphs.h"

static cudaGraphNode_t last;

static cudaGraphNodeParams ofType(cudaGraphNodeType type) {
  cudaGraphNodeParams params = {};
  params.type = type;
  return params;
}

static cudaGraphNodeParams holding(cudaGraph_t child) {
  cudaGraphNodeParams params = ofType(cudaGraphNodeTypeGraph);
  params.graph.graph = child;
  return params;
}

static cudaGraph_t ofDigit(int digit) {
  cudaGraph_t graph = newGraph();
  addDigit(graph, digit);
  return graph;
}

static cudaGraphNode_t chain(cudaGraph_t graph, cudaGraphNodeParams &params) {
  cudaGraphNode_t before = last;
  OK(cudaGraphAddNode(&last, graph, &before, before != nullptr, &params));
  cudaGraphNodeType type;
  OK(cudaGraphNodeGetType(last, &type));
  EQUAL(type, params.type);
  return last;
}

// Works on a number in the graph's own memory, and copies that out.
static void everyKind() {
  cudaGraph_t graph = newGraph();
  auto params = ofType(cudaGraphNodeTypeMemAlloc);
  params.alloc.poolProps.allocType = cudaMemAllocationTypePinned;
  params.alloc.poolProps.location = {cudaMemLocationTypeDevice, 0};
  params.alloc.bytesize = sizeof(int);
  chain(graph, params);
  void *memory = params.alloc.dptr;

  params = ofType(cudaGraphNodeTypeMemset);
  params.memset = {memory, 0, 4, sizeof(int), 1, 1};
  chain(graph, params);
  int digit = 5;
  void *arguments[] = {&memory, &digit};
  params = ofType(cudaGraphNodeTypeKernel);
  params.kernel = {(void *)append, {1, 1, 1}, {1, 1, 1}, 0, arguments};
  chain(graph, params);
  params = ofType(cudaGraphNodeTypeMemcpy);
  params.memcpy.copyParams = {.srcPtr = {memory, 4, 4, 1},
                              .dstPtr = {number, 4, 4, 1},
                              .extent = {4, 1, 1},
                              .kind = OnDevice};
  chain(graph, params);
  params = ofType(cudaGraphNodeTypeMemFree);
  params.free.dptr = memory;
  chain(graph, params);

  cudaEvent_t event;
  OK(cudaEventCreate(&event));
  params = ofType(cudaGraphNodeTypeEventRecord);
  params.eventRecord.event = event;
  chain(graph, params);
  params = ofType(cudaGraphNodeTypeWaitEvent);
  params.eventWait.event = event;
  chain(graph, params);
  int calls = 0;
  params = ofType(cudaGraphNodeTypeHost);
  params.host = {[](void *count) { ++*(int *)count; }, &calls};
  chain(graph, params);
  chain(graph, params = ofType(cudaGraphNodeTypeEmpty));
  chain(graph, params = holding(ofDigit(6)));
  EQUAL(run(graph), 456);
  EQUAL(calls, 1);

  params = ofType(cudaGraphNodeTypeExtSemaphoreWait);
  FAILS(NotSupported, cudaGraphAddNode(&last, graph, nullptr, 0, &params));
  params = ofType(cudaGraphNodeTypeCount);
  FAILS(InvalidValue, cudaGraphAddNode(&last, graph, nullptr, 0, &params));
}

static void nested() {
  cudaGraph_t graph = newGraph(), clone;
  cudaGraphNode_t child;
  auto params = holding(ofDigit(1));
  OK(cudaGraphAddNode(&child, graph, nullptr, 0, &params));
  cudaGraphNode_t middle = addDigit(graph, 2, child);
  addDigit(graph, 3, middle);
  cudaGraphExec_t exec = instantiate(graph);
  OK(cudaGraphClone(&clone, graph));

  // The graph, its clone and its instance each have their own child.
  OK(cudaGraphNodeSetParams(child, &(params = holding(ofDigit(4)))));
  OK(cudaGraphExecNodeSetParams(exec, child, &(params = holding(ofDigit(5)))));
  EQUAL(run(clone), 123);
  EQUAL(run(graph), 423);
  EQUAL(run(exec), 523);

  // An update looks into children, and changes nothing if one differs.
  cudaGraph_t other = newGraph();
  cudaGraphNode_t node;
  OK(cudaGraphAddEmptyNode(&node, other, nullptr, 0));
  OK(cudaGraphNodeSetParams(child, &(params = holding(other))));
  cudaGraphExecUpdateResultInfo info;
  FAILS(GraphExecUpdateFailure, cudaGraphExecUpdate(exec, graph, &info));
  EQUAL(info.result, cudaGraphExecUpdateErrorNodeTypeChanged);
  EQUAL(run(exec), 523);

  // A node takes its edges with it.
  OK(cudaGraphDestroyNode(middle));
  size_t edges;
  OK(cudaGraphGetEdges(graph, nullptr, nullptr, &edges));
  EQUAL(edges, 0);
  EQUAL(run(graph), 3);
}

int main() {
  number = newCounter();
  everyKind();
  nested();
  puts("PASS");
}
