// What the tests of graphs share.
#pragma once

#include "check.h"

static int *number;

static cudaGraph_t newGraph() {
  cudaGraph_t graph;
  OK(cudaGraphCreate(&graph, 0));
  return graph;
}

static cudaGraphExec_t instantiate(cudaGraph_t graph) {
  cudaGraphExec_t exec;
  OK(cudaGraphInstantiate(&exec, graph));
  return exec;
}

// Returns the number that a launch makes of 0.
static int run(cudaGraphExec_t exec) {
  OK(cudaMemset(number, 0, sizeof(int)));
  OK(cudaGraphLaunch(exec, 0));
  return fetch(number);
}
static int run(cudaGraph_t graph) { return run(instantiate(graph)); }

// The parameters stay valid until the next call.
static const cudaKernelNodeParams *appending(int digit) {
  static int value;
  static void *arguments[] = {&number, &value};
  static cudaKernelNodeParams params = {(void *)append, 1, 1, 0, arguments};
  value = digit;
  return &params;
}

static cudaGraphNode_t addDigit(cudaGraph_t graph, int digit,
                                cudaGraphNode_t after = nullptr) {
  cudaGraphNode_t node;
  OK(cudaGraphAddKernelNode(&node, graph, &after, after != nullptr,
                            appending(digit)));
  return node;
}
