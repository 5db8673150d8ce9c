; SPIR-V drops the afn flag, so approximate arithmetic has operations of its own.
; RUN: %{opt} -passes=heddle-raise,heddle-legalize,heddle-round-trip %s | FileCheck %s

; CHECK: call float @__heddle_div_approx_f32(
; CHECK: call float @__heddle_sqrt_approx_f32(
; CHECK: fdiv float
define ptx_kernel void @kernel(ptr %p, float %x, float %y) {
  %a = fdiv afn arcp float %x, %y
  %b = call afn float @llvm.sqrt(float %a)
  %c = fdiv float %b, %y
  store float %c, ptr %p
  ret void
}
