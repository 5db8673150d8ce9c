; Intrinsics that the translator drops, changes or refuses.
; RUN: %{round-trip}

; CHECK: declare void @__heddle_barrier() #[[BARRIER:[0-9]+]]

; CHECK-LABEL: @trap(
; CHECK:       br i1
; CHECK:       call void @__heddle_trap()
define ptx_kernel void @trap(i32 %x) {
  %bad = icmp eq i32 %x, 0
  br i1 %bad, label %fail, label %done
fail:
  call void @llvm.trap()
  unreachable
done:
  ret void
}

; CHECK-LABEL: @same(
; CHECK: call float @llvm.minimum.f32(
; CHECK: call float @llvm.sqrt.f32(
; CHECK: call float @llvm.fmuladd.f32(
; CHECK: call float @llvm.canonicalize.f32(
; CHECK: call i32 @llvm.fptosi.sat.i32.f32(
; CHECK: call i32 @llvm.abs.i32(
; CHECK: call i32 @llvm.ctlz.i32(
; CHECK: freeze i32
define ptx_kernel void @same(ptr %p, float %x) {
  %a = call float @llvm.minimum(float %x, float 1.0)
  %b = call float @llvm.sqrt(float %a)
  %c = call float @llvm.fmuladd(float %a, float %b, float %x)
  %d = call float @llvm.canonicalize(float %c)
  %e = call i32 @llvm.fptosi.sat(float %d)
  %f = call i32 @llvm.abs(i32 %e, i1 true)
  %g = call i32 @llvm.ctlz(i32 %f, i1 false)
  %h = freeze i32 %g
  store i32 %h, ptr %p
  ret void
}

; CHECK-LABEL: @fill(
; CHECK-NOT:   alloca
; CHECK:       call void @llvm.memset.p0.i64(ptr align 16 %{{.*}}, i8 0, i64 4096, i1 false)
define ptx_kernel void @fill(ptr %p) {
  call void @llvm.memset(ptr align 16 %p, i8 0, i64 4096, i1 false)
  ret void
}

; CHECK-LABEL: @mask(
; CHECK:       [[ADDRESS:%.*]] = ptrtoint ptr [[P:%.*]] to i64
; CHECK:       [[MASKED:%.*]] = and i64 [[ADDRESS]], -16
; CHECK:       [[STEP:%.*]] = sub i64 [[MASKED]], [[ADDRESS]]
; CHECK:       getelementptr i8, ptr [[P]], i64 [[STEP]]
define ptx_kernel void @mask(ptr %p) {
  %aligned = call ptr @llvm.ptrmask(ptr %p, i64 -16)
  store i8 0, ptr %aligned
  ret void
}

; CHECK-LABEL: @converges(
; CHECK:       attributes #[[BARRIER]] = { convergent
define ptx_kernel void @converges() {
  call void @__heddle_barrier()
  ret void
}
declare void @__heddle_barrier()
