// Checks devices that have shared virtual memory in place of Intel's unified
// shared memory, and devices that lack what CUDA needs.
// RUN: clang++ -std=c++20 -shared -fPIC %S/Inputs/lesser-device.cpp -o %t.so
// RUN: heddle-clang++ -O2 %s -o %t
// RUN: %{intel} OPENCL_LAYERS=%t.so %t | FileCheck %s
// RUN: %{pocl} OPENCL_LAYERS=%t.so %t | FileCheck %s
// CHECK: the list holds 111
// CHECK: PASS

// RUN: not %{intel} OPENCL_LAYERS=%t.so LACKS=fine-grain %t 2>&1 | grep "unusable: it has neither"
// RUN: not %{intel} OPENCL_LAYERS=%t.so LACKS=denormals %t 2>&1 | grep "is refused: it was built without -ftz"
// RUN: heddle-clang++ -O2 -fgpu-flush-denormals-to-zero %s -o %t.ftz
// RUN: %{intel} OPENCL_LAYERS=%t.so LACKS=denormals %t.ftz | FileCheck %s
#include "../programs/Inputs/check.h"

struct Node {
  Node *next;
  float value;
};
__device__ float weight = 1;

__global__ void sum(Node *list, bool prints) {
  for (Node *n = list->next; n; n = n->next)
    list->value += weight * n->value;
  if (prints)
    printf("the list holds %d\n", int(list->value));
}

#define CALL(...) EXPECT(0, __VA_ARGS__, cudaSuccess)

int main() {
  Node *managed, *pinned, *device, last = {nullptr, 100};
  if (cudaMallocManaged(&managed, sizeof(Node)))
    return 1;
  CALL(cudaMallocHost(&pinned, sizeof(Node)));
  CALL(cudaMalloc(&device, sizeof(Node)));
  CALL(cudaMemcpy(device, &last, sizeof(Node), cudaMemcpyDefault));
  *pinned = {device, 10};
  *managed = {pinned, 1};
  sum<<<1, 1>>>(managed, true);
  finishKernels();

  // The same kernel, once blocks have come and gone.
  CALL(cudaFree(device));
  CALL(cudaMalloc(&pinned->next, 1 << 20));
  CALL(cudaMemset(pinned->next, 0, sizeof(Node)));
  sum<<<1, 1>>>(managed, false);
  finishKernels();
  EXPECT(0, managed->value, 121);
  return verdict();
}
