// RUN: %{hip} -O1 --offload-arch=gfx942
// RUN: heddle-sim --stats gfx942 %t 2>&1 | FileCheck %s
// CHECK:      launches total valu salu matrix vmem smem lds branch other fma kernel
// CHECK-NEXT:        2    48   16    8      0    0    0   8      8     8   0 mix
// CHECK-NEXT:        2    48   16    8      0    0    0   8      8     8   0 (all)

// The program gets its arguments, and its status is the launcher's.
// RUN: heddle-sim gfx942 sh -c 'echo "$0"' '--stats a  b' | grep -x -e '--stats a  b'
// RUN: sh -c 'heddle-sim gfx942 sh -c "exit 3"; test $? = 3'

// RUN: not heddle-sim gfx942 2> %t.errors
// RUN: not heddle-sim gfx942,gfx9000 %t 2>> %t.errors
// RUN: not heddle-sim gfx1100:xnack+ %t 2>> %t.errors
// RUN: not heddle-sim --hip=5.7 gfx942 %t 2>> %t.errors
// RUN: not heddle-sim --hip=6.1 gfx1201 %t 2>> %t.errors
// RUN: not heddle-sim --patience=soon gfx942 %t 2>> %t.errors
// RUN: not heddle-sim gfx942 %t.missing 2>> %t.errors
// RUN: FileCheck %s --check-prefix=ERROR < %t.errors
// ERROR:      error: expected a target and a program
// ERROR-NEXT: error: unknown target 'gfx9000'; the targets are gfx906, gfx90a,
// ERROR-NEXT: error: gfx1100 has no feature 'xnack+'
// ERROR-NEXT: error: unknown HIP version '5.7'
// ERROR-NEXT: error: HIP 6.1 is older than gfx1201
// ERROR-NEXT: error: --patience takes a number of milliseconds
// ERROR-NEXT: error: cannot run '{{.*}}.missing': No such file or directory

#include "hip.h"

extern "C" __global__ void mix() {
  asm volatile("v_mov_b32 v0, 1\n v_add_u32 v0, v0, v0\n s_mov_b32 s0, 0\n"
               "ds_swizzle_b32 v0, v0\n s_branch 0" ::
                   : "v0", "s0");
}

int main() {
  // Eight waves in all.
  mix<<<3, 128>>>();
  mix<<<1, 65>>>();
  finish();
}
