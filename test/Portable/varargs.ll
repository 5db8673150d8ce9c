; Variable arguments travel in a buffer.
; RUN: %{opt} -passes=heddle-simplify,heddle-legalize,heddle-round-trip -heddle-save-spirv=%t.spv %s | FileCheck %s
; RUN: %{spirv-val} %t.spv

; CHECK-NOT: ...
; CHECK:     call i32 @local.first_extra(
; CHECK-NOT: ...
define ptx_kernel void @kernel(ptr %out, i32 %x) {
  %v = call i32 (i32, ...) @first_extra(i32 1, i32 %x, double 2.0)
  store i32 %v, ptr %out
  ret void
}

define i32 @first_extra(i32 %count, ...) noinline {
  %list = alloca ptr
  call void @llvm.va_start(ptr %list)
  %first = load ptr, ptr %list
  %v = load volatile i32, ptr %first
  call void @llvm.va_end(ptr %list)
  ret i32 %v
}
