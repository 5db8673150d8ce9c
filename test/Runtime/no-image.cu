// A launch whose code cannot be compiled fails, and says why just once. Without
// the heddle tool beside it or on the PATH, the runtime has no compiler.
//
// RUN: heddle-clang++ %s -o %t
// RUN: rm -rf %t.dir && mkdir %t.dir && cp %{build}/lib/libheddle.so.1 %t.dir
// RUN: env PATH=%t.dir LD_LIBRARY_PATH=%t.dir HEDDLE_CACHE_DIR=%t.dir/cache %t 2>&1 | FileCheck %s

// CHECK:      heddle: cannot load the device code of {{.*}}no-image.cu on {{.+}}: {{.+}}
// CHECK-NEXT: PASS

#include "Inputs/check.h"

int main() {
  int *number = newCounter();
  for (int i = 0; i < 3; ++i) {
    append<<<1, 1>>>(number, 1);
    EQUAL(cudaGetLastError(), cudaErrorJitCompilerNotFound);
  }
  EQUAL(fetch(number), 0);
  puts("PASS");
}
