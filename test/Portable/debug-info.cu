// With -g the SPIR-V stays valid, and line tables reach the code object.
// RUN: heddle-clang++ -g -Xarch_device -g --offload-arch=gfx1100 -c %s -o %t.o
// RUN: rm -rf %t && heddle extract %t.o -o %t
// RUN: %{spirv-val} %t/0.portable.spv
// RUN: llvm-objdump -dl %t/0.gfx1100.bin | FileCheck %s

// They change no instruction.
// RUN: nvcc -lineinfo --offload-arch=gfx1100 -c %s -o %t.o && heddle extract %t.o -o %t
// RUN: llvm-objdump -dl %t/0.gfx1100.bin | FileCheck %s
// RUN: llvm-objcopy -O binary --only-section=.text %t/0.gfx1100.bin %t/with
// RUN: nvcc --offload-arch=gfx1100 -c %s -o %t.o && heddle extract %t.o -o %t
// RUN: llvm-objcopy -O binary --only-section=.text %t/0.gfx1100.bin %t/without
// RUN: test -s %t/with && cmp %t/with %t/without

struct Node {
  Node *Next;
  int Value;
};

__device__ __noinline__ int second(const Node *List) {
  return List->Next->Value * List->Value;
}

__global__ void kernel(Node *List) {
  // CHECK-DAG: debug-info.cu:[[#@LINE-4]]
  // CHECK-DAG: debug-info.cu:[[#@LINE+1]]
  List->Value = second(List) + threadIdx.x;
}
