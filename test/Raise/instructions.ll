; Instructions get the meaning that nvcc gives them.
; RUN: %{opt} -passes=heddle-raise %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

@tile = addrspace(3) global [8 x i32] undef

; Narrow results saturate to 32 bits, and then wrap around.
; CHECK-LABEL: @casts(
; CHECK: [[WORD:%.*]] = call i32 @llvm.fptoui.sat.i32.f32(float %x)
; CHECK: trunc i32 [[WORD]] to i8
; CHECK: @llvm.fptosi.sat.v2i64.v2f64(
define void @casts(float %x, <2 x double> %v) {
  fptoui float %x to i8
  fptosi <2 x double> %v to <2 x i64>
  ret void
}

; CHECK-LABEL: @division(
; CHECK-NEXT: fdiv float
; CHECK-NEXT: @__heddle_div_approx_f32(
; CHECK-NEXT: fdiv arcp float %x, 3.0
; CHECK-NEXT: fdiv arcp afn double
; CHECK-NEXT: @__heddle_sqrt_approx_f32(
; CHECK-NEXT: @__heddle_fmod_f64(
define void @division(float %x, double %y) {
  fdiv float %x, %x
  fdiv afn float %x, %x
  fdiv arcp float %x, 3.0
  fdiv afn arcp double %y, %y
  call afn float @llvm.sqrt(float %x)
  frem double %y, %y
  ret void
}

; CHECK-LABEL: @shared_addresses(
; CHECK: call ptr @__heddle_shared_pointer(
; CHECK: call i32 @__heddle_shared_address({{.*}}@tile
; CHECK-NOT: ptrtoint
define i32 @shared_addresses(i64 %address) {
  inttoptr i64 %address to ptr addrspace(3)
  ret i32 add (i32 ptrtoint (ptr addrspace(3) @tile to i32), i32 4)
}
