; Raising and lowering run in stock opt, among its own passes.
; RUN: %{opt} -passes='heddle-raise,heddle-lower<gfx1100>,instnamer' %s | FileCheck %s
; RUN: %{opt} -passes='heddle-raise,heddle-lower<cpu>' %s | FileCheck %s --check-prefix=CPU
; RUN: not %{opt} -passes='heddle-raise,heddle-lower<gfx110>' %s 2>&1 | FileCheck %s --check-prefix=TARGET
; RUN: not %{opt} -passes='heddle-legalize,heddle-round-trip' %s 2>&1 | FileCheck %s --check-prefix=UNRAISED

; CHECK: target triple = "amdgcn-amd-amdhsa"
; CHECK: define {{.*}}amdgpu_kernel void @count(
; CHECK: %i{{[0-9]*}} = {{.*}}call {{.*}} @llvm.amdgcn.workitem.id.x()

; CPU: target triple = "x86_64-unknown-linux-gnu"
; TARGET: error: {{.*}}gfx110{{.*}}gfx1100
; UNRAISED: error: {{.*}}llvm.nvvm.read.ptx.sreg.tid.x
define ptx_kernel void @count(ptr %out) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  store i32 %id, ptr %out
  ret void
}
