; Variables and their initialisers go to the data segment, not through SPIR-V.
; RUN: %{round-trip}

; CHECK:      ; symbol weights 0+8
; CHECK-NEXT: ; symbol inside 8+8
; CHECK-NEXT: ; symbol self 16+8
; CHECK-NEXT: ; symbol weak 24+4
; CHECK-NEXT: ; symbol mixed 32+32
; CHECK-NEXT: ; symbol zero 64+400
; CHECK-NEXT: ; data 464 =
; CHECK-SAME: {{ 0100000002000000}}
;   `inside` is byte 4 of `weights`, and `self` is its own offset.
; CHECK-SAME: {{^}}0400000000000000
; CHECK-SAME: {{^}}1000000000000000
; CHECK-SAME: {{^}}0700000000000000
;   An i128 is aligned to 16 bytes, as on the host.
; CHECK-SAME: {{^}}05000000000000000000000000000000
; CHECK-SAME: {{^}}06000000000000000100000000000000{{$}}
; CHECK-NEXT: ; relocation 8
; CHECK-NEXT: ; relocation 16
; CHECK-NOT:  global
@zero = addrspace(1) externally_initialized global [100 x i32] zeroinitializer
@weights = addrspace(4) externally_initialized constant [2 x i32] [i32 1, i32 2]
@inside = addrspace(1) externally_initialized global ptr getelementptr (i8, ptr addrspacecast (ptr addrspace(4) @weights to ptr), i64 4)
@self = addrspace(1) externally_initialized global ptr addrspacecast (ptr addrspace(1) @self to ptr)
@weak = weak_odr addrspace(1) externally_initialized global i32 7
@mixed = addrspace(1) externally_initialized global { i8, i128 } { i8 5, i128 18446744073709551622 }

; The host may change a __constant__ variable, so the read must stay.
; CHECK-LABEL: @reads_constant(
; CHECK:       [[DATA:%.*]] = call ptr @__heddle_constant_data()
; CHECK:       [[AT:%.*]] = getelementptr inbounds i8, ptr [[DATA]], i64 4
; CHECK:       load i32, ptr [[AT]]
define ptx_kernel void @reads_constant(ptr %out) {
  %v = load i32, ptr getelementptr inbounds (i8, ptr addrspacecast (ptr addrspace(4) @weights to ptr), i64 4)
  store i32 %v, ptr %out
  ret void
}

; CHECK-LABEL: @writes_variable(
; CHECK:       [[DATA:%.*]] = call ptr @__heddle_data()
; CHECK:       [[AT:%.*]] = getelementptr inbounds i8, ptr [[DATA]], i64 24
; CHECK:       store i32 1, ptr [[AT]]
define ptx_kernel void @writes_variable() {
  store i32 1, ptr addrspace(1) @weak
  ret void
}
