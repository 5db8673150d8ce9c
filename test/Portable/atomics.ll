; Atomics keep their order and scope.
; RUN: %{round-trip}

; CHECK-LABEL: @atomics(
; CHECK: atomicrmw add ptr %{{.*}}, i32 1 syncscope("block") monotonic
; CHECK: atomicrmw uinc_wrap ptr %{{.*}}, i32 9 syncscope("device") acq_rel
; CHECK: atomicrmw fadd ptr %{{.*}}, float 1.000000e+00 seq_cst
; CHECK: cmpxchg ptr %{{.*}}, i64 0, i64 1 syncscope("device") acquire acquire
; CHECK: load atomic i32, ptr %{{.*}} syncscope("device") acquire
; CHECK: store atomic i32 %{{.*}}, ptr %{{.*}} release
; CHECK: fence syncscope("block") seq_cst
define ptx_kernel void @atomics(ptr %p) {
  atomicrmw add ptr %p, i32 1 syncscope("block") monotonic
  atomicrmw uinc_wrap ptr %p, i32 9 syncscope("device") acq_rel
  atomicrmw fadd ptr %p, float 1.0 seq_cst
  cmpxchg ptr %p, i64 0, i64 1 syncscope("device") acquire monotonic
  %v = load atomic float, ptr %p syncscope("device") acquire, align 4
  store atomic float %v, ptr %p release, align 4
  fence syncscope("block") seq_cst
  ret void
}

; Updates that have no operation are retried with compare-and-swap.
; CHECK-LABEL: @retried(
; CHECK: cmpxchg ptr %{{.*}}, i32 %{{.*}}, i32 %{{.*}} syncscope("device") monotonic
; CHECK: fadd half
; CHECK: fadd half
; CHECK: cmpxchg ptr %{{.*}}, i32
define ptx_kernel void @retried(ptr %p) {
  atomicrmw nand ptr %p, i32 3 syncscope("device") monotonic
  atomicrmw fadd ptr %p, <2 x half> <half 1.0, half 2.0> monotonic
  ret void
}
