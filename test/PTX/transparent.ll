; Inline PTX leaves nothing behind that the optimiser cannot see through.
; RUN: %{opt} -passes=heddle-raise %s | opt -S -O2 | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @field(
; CHECK-NEXT: lshr i32 %x, 8
; CHECK-NEXT: and i32 %{{.*}}, 15
; CHECK-NEXT: ret
define i32 @field(i32 %x) {
  %r = call i32 asm "bfe.u32 $0, $1, $2, $3;", "=r,r,r,n"(i32 %x, i32 8, i32 4)
  ret i32 %r
}

; CHECK-LABEL: @predicated(
; CHECK-NEXT: @llvm.umax.i32(
; CHECK-NEXT: ret
define i32 @predicated(i32 %x, i32 %y) {
  %r = call i32 asm "{ .reg .pred p; setp.lt.u32 p, $0, $1; @p mov.u32 $0, $1; }", "=r,r,0"(i32 %y, i32 %x)
  ret i32 %r
}

; CHECK-LABEL: @chained(
; CHECK-NEXT: ret i32 %x
define i32 @chained(i32 %x) {
  %once = call i32 asm "brev.b32 $0, $1;", "=r,r"(i32 %x)
  %twice = call i32 asm "brev.b32 $0, $1;", "=r,r"(i32 %once)
  ret i32 %twice
}

; A pointer does not pass through an integer.
; CHECK-LABEL: @pointer(
; CHECK-NEXT: [[AT:%.*]] = getelementptr i8, ptr %p, i64 8
; CHECK-NEXT: load float, ptr [[AT]]
; CHECK-NEXT: ret
define float @pointer(ptr %p) {
  %r = call float asm "ld.global.f32 $0, [$1 + 8];", "=f,l"(ptr %p)
  ret float %r
}

; The carry goes from one function to the next, and ends up in no memory.
; CHECK-LABEL: @chain(
; CHECK-NEXT: ret i32 8
define i32 @chain() {
  call i32 @low(i32 -1, i32 1)
  %r = call i32 @high(i32 3, i32 4)
  ret i32 %r
}
define internal i32 @low(i32 %a, i32 %b) {
  %r = call i32 asm sideeffect "add.cc.u32 $0, $1, $2;", "=r,r,r"(i32 %a, i32 %b)
  ret i32 %r
}
define internal i32 @high(i32 %a, i32 %b) {
  %r = call i32 asm sideeffect "addc.u32 $0, $1, $2;", "=r,r,r"(i32 %a, i32 %b)
  ret i32 %r
}

; A copy of all or nothing needs no loop over bytes.
; CHECK-LABEL: @copy(
; CHECK-NOT: memcpy
; CHECK: ret void
define void @copy(i32 %to, ptr %from, i1 %p) {
  %size = select i1 %p, i32 16, i32 0
  call void asm sideeffect "cp.async.cg.shared.global [$0], [$1], 16, $2;", "r,l,r"(i32 %to, ptr %from, i32 %size)
  ret void
}

; CHECK-LABEL: @escapes(
; CHECK: ret i32 5
define i32 @escapes() {
  %r = call i32 asm "$( .reg .u32 %r$$<2>; bra L${:uid}; L${:uid}: mov.u32 %r$$$1, 5; mov.u32 ${0}, %r$$1; $)", "=r,n"(i32 1)
  ret i32 %r
}
