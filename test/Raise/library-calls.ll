; Calls of the C and C++ libraries become operations or plain IR.
; RUN: %{opt} -passes=heddle-raise %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK: @table = global [2 x ptr] [ptr @sinf.raised, ptr @__cxa_pure_virtual.raised]
@table = global [2 x ptr] [ptr @sinf, ptr @__cxa_pure_virtual]

; CHECK-LABEL: @names(
; CHECK: @__heddle_exp_f32(float %x)
; CHECK: @__heddle_exp_f32(float %x)
; CHECK: @__heddle_erf_f64(double %y)
; CHECK: @__heddle_modf_f32(float %x, ptr %p)
; CHECK: @llvm.sqrt.f32(float %x)
; CHECK: [[ROUNDED:%.*]] = call float @llvm.round.f32(float %x)
; CHECK: @llvm.fptosi.sat.i64.f32(float [[ROUNDED]])
; CHECK: @llvm.abs.i32(i32 -1, i1 false)
; CHECK: afn float @__heddle_exp_approx_f32(float %x)
define void @names(float %x, double %y, ptr %p) {
  call float @expf(float %x)
  call float @__nv_expf(float %x)
  call double @erf(double %y)
  call float @modff(float %x, ptr %p)
  call float @sqrtf(float %x)
  call i64 @lroundf(float %x)
  call i32 @abs(i32 -1)
  call afn float @expf(float %x)
  ret void
}

; A program's own function of such a name stays, as do those that C lacks.
; CHECK-LABEL: @own(
; CHECK: call float @cosf(
; CHECK: call i32 @tanf(
; CHECK: call float @maximumf(
define void @own(float %x) {
  call float @cosf(float %x)
  call i32 @tanf(float %x)
  call float @maximumf(float %x, float %x)
  ret void
}
define float @cosf(float %x) {
  ret float %x
}

; CHECK-LABEL: @intrinsics(
; CHECK-COUNT-2: @__heddle_log_f32(
; CHECK: [[WIDE:%.*]] = fpext half %h to float
; CHECK: [[POWER:%.*]] = call float @__heddle_exp2_f32(float [[WIDE]])
; CHECK: fptrunc float [[POWER]] to half
; CHECK: @__heddle_sincos_f64(double %y, ptr [[SINE:%.*]], ptr [[COSINE:%.*]])
; CHECK: load double, ptr [[SINE]]
; CHECK: load double, ptr [[COSINE]]
; CHECK: @__heddle_frexp_f64(double %y, ptr [[EXPONENT:%.*]])
; CHECK: load i32, ptr [[EXPONENT]]
; CHECK: @__heddle_pow_f64(double %y, double 3.0
; CHECK: @llvm.fabs.f64(
define void @intrinsics(<2 x float> %v, half %h, double %y) {
  call <2 x float> @llvm.log(<2 x float> %v)
  call half @llvm.exp2(half %h)
  call {double, double} @llvm.sincos(double %y)
  call {double, i32} @llvm.frexp.f64.i32(double %y)
  call double @llvm.powi(double %y, i32 3)
  call double @llvm.fabs(double %y)
  ret void
}

; CHECK-LABEL: @services(
; CHECK: @__heddle_printf(ptr %p, ptr null)
; CHECK: @__heddle_malloc(i64 8)
; CHECK: @__heddle_free(ptr %p)
; CHECK: @llvm.memcpy
; CHECK: @__heddle_assert_fail(ptr %p, ptr %p, i32 7, ptr %p)
; CHECK: @__heddle_trap()
define void @services(ptr %p) {
  call i32 @vprintf(ptr %p, ptr null)
  call ptr @_Znam(i64 8)
  call void @_ZdlPvm(ptr %p, i64 8)
  call ptr @memcpy(ptr %p, ptr %p, i64 8)
  call void @__assertfail(ptr %p, ptr %p, i32 7, ptr %p, i64 1)
  call void @llvm.trap()
  ret void
}

; CHECK-LABEL: define internal float @sinf.raised(
; CHECK: @__heddle_sin_f32(
declare float @sinf(float)
declare float @expf(float)
declare float @__nv_expf(float)
declare double @erf(double)
declare float @modff(float, ptr)
declare float @sqrtf(float)
declare i64 @lroundf(float)
declare i32 @abs(i32)
declare i32 @tanf(float)
declare float @maximumf(float, float)
declare i32 @vprintf(ptr, ptr)
declare ptr @_Znam(i64)
declare void @_ZdlPvm(ptr, i64)
declare ptr @memcpy(ptr, ptr, i64)
declare void @__assertfail(ptr, ptr, i32, ptr, i64)
declare void @__cxa_pure_virtual()
