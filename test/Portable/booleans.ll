; i1 takes part only in logic. random.test checks the values of such code.
; RUN: %{round-trip}

; True is -1 as a signed number.
; CHECK-LABEL: @signed(
; CHECK:       [[HIGH:%.*]] = shl i8 %{{.*}}, 7
; CHECK:       [[WIDE:%.*]] = ashr i8 [[HIGH]], 7
; CHECK:       sitofp i8 [[WIDE]] to float
; CHECK:       add i8
define ptx_kernel void @signed(ptr %p, i32 %x) {
  %b = icmp eq i32 %x, 0
  %f = sitofp i1 %b to float
  store float %f, ptr %p
  %sum = add i1 %b, true
  store i1 %sum, ptr %p
  ret void
}

; CHECK-LABEL: @vectors(
; CHECK-NOT:   x i1>
; CHECK-NOT:   x ptr>
; CHECK:       ret void
define ptx_kernel void @vectors(ptr %p, i8 %x) {
  %bits = bitcast i8 %x to <8 x i1>
  %offsets = zext <8 x i1> %bits to <8 x i64>
  %pointers = getelementptr i32, ptr %p, <8 x i64> %offsets
  store <8 x ptr> %pointers, ptr %p
  ret void
}

; What a loop that sums 0 to n optimises to.
; CHECK-LABEL: @odd_width(
; CHECK-NOT:   i33
; CHECK:       mul i64
; CHECK-NOT:   i33
define ptx_kernel void @odd_width(ptr %p, i32 %n) {
  %wide = zext i32 %n to i33
  %square = mul i33 %wide, %wide
  %half = lshr i33 %square, 1
  %sum = trunc i33 %half to i32
  store i32 %sum, ptr %p
  ret void
}
