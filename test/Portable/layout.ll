; Sizes and offsets stay the host's, whatever a target's data layout says.
; RUN: %{round-trip}

; CHECK: ; kernel parameters parameters 0+1 16+32 48+1 64+16 80+2 88+8 shared 0
; CHECK: ; kernel shared parameters 0+8 shared 96

; CHECK: @local.tile = {{.*}}addrspace(3) global [96 x i8] {{.*}}align 16
@tile = internal addrspace(3) global [3 x { i8, i128 }] undef, align 16
@dynamic = external addrspace(3) global [0 x i32], align 64

; CHECK-LABEL: @parameters(
; CHECK-SAME:  i8 %{{[^,]*}}, ptr byval([32 x i8]) align 16 %{{[^,]*}}, ptr byval([1 x i8]) align 1 %{{[^,]*}},
; CHECK-SAME:  ptr byval([16 x i8]) align 16 %{{[^,]*}}, half %{{[^,]*}}, ptr noalias %
define ptx_kernel void @parameters(i8 %a, ptr byval({ i8, i128 }) align 16 %b, i1 %c, i128 %d, half %e, ptr noalias %f) {
  ret void
}

; CHECK-LABEL: @shared(
; CHECK:       call ptr @__heddle_dynamic_shared(i32 64)
define ptx_kernel void @shared(ptr %out) {
  store ptr addrspacecast (ptr addrspace(3) @tile to ptr), ptr %out
  store i32 1, ptr addrspace(3) @dynamic
  ret void
}

; An array of no elements takes no room: the stride is 4 bytes.
; CHECK-LABEL: @empty_array(
; CHECK:       getelementptr i32, ptr %{{.*}}, i64 %
define ptx_kernel void @empty_array(ptr %p, i64 %i) {
  %at = getelementptr { i32, [0 x i32] }, ptr %p, i64 %i
  store i32 0, ptr %at
  ret void
}

; CHECK-LABEL: @wide_member(
; CHECK:       alloca [32 x i8], align 16
; CHECK:       getelementptr i8, ptr %{{.*}}, i64 16
define ptx_kernel void @wide_member(ptr %out) {
  %local = alloca { i8, i128 }, align 16
  %at = getelementptr { i8, i128 }, ptr %local, i64 0, i32 1
  store ptr %at, ptr %out
  ret void
}

; The callee may change its copy, so the caller makes one.
; CHECK-LABEL: @passes_by_value(
; CHECK:       [[COPY:%.*]] = alloca [6 x i8], align 1
; CHECK:       call void @llvm.memcpy{{.*}}(ptr align 1 [[TO:%[^,]*]], ptr align 1 %{{.*}}, i64 6, i1 false)
; CHECK:       call void @local.by_value(ptr [[TO]])
define ptx_kernel void @passes_by_value(ptr %p) {
  call void @by_value(ptr byval(<{ i16, i32 }>) align 1 %p)
  ret void
}
define internal void @by_value(ptr byval(<{ i16, i32 }>) align 1 %p) {
  store i8 0, ptr %p
  ret void
}
