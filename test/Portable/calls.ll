; Function pointers become numbers, and indirect calls a switch.
; RUN: %{round-trip}

; A function's address in an initialiser needs no relocation.
; CHECK:     ; data 16 = {{([0-9A-F]{32})$}}
; CHECK-NOT: ; relocation
@table = addrspace(1) global [2 x ptr] [ptr @first, ptr @_Z3absi]

; CHECK-LABEL: @indirect(
; CHECK:       [[NUMBER:%.*]] = ptrtoint ptr %{{.*}} to i64
; CHECK:       call i32 @local.dispatch(i64 [[NUMBER]], i32 5)
; CHECK-DAG:   define internal i32 @local.dispatch(
; CHECK-DAG:   call i32 @local.first(
; The program's own function keeps its meaning, though OpenCL has its name.
; CHECK-DAG:   call i32 @local._Z3absi(
; CHECK-DAG:   call void @__heddle_trap()
define ptx_kernel void @indirect(ptr %f, ptr %out) {
  %v = call i32 %f(i32 5)
  store i32 %v, ptr %out
  ret void
}

define i32 @first(i32 %x) {
  ret i32 1
}

define weak i32 @_Z3absi(i32 %x) {
  ret i32 2
}
