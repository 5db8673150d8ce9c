; RUN: %{round-trip}

; CHECK-LABEL: @repeated_edges(
; CHECK:       switch i32
; CHECK:       phi i32 {{\[[^]]*\], \[[^]]*\]$}}
define ptx_kernel void @repeated_edges(ptr %p, i32 %x) {
entry:
  switch i32 %x, label %other [i32 1, label %join
                               i32 2, label %join]
join:
  %v = phi i32 [1, %entry], [1, %entry], [%y, %other]
  store i32 %v, ptr %p
  ret void
other:
  %y = add i32 %x, 1
  br label %join
}

; CHECK-LABEL: @irreducible(
; CHECK-COUNT-4: phi
define ptx_kernel void @irreducible(ptr %p, i32 %x) {
entry:
  %c = icmp eq i32 %x, 0
  br i1 %c, label %a, label %b
a:
  %in.a = phi { i32, ptr } [zeroinitializer, %entry], [%in.b, %b]
  br label %b
b:
  %in.b = phi { i32, ptr } [poison, %entry], [%in.a, %a]
  store volatile { i32, ptr } %in.b, ptr %p
  br label %a
}

; CHECK-LABEL: @survivors(
; CHECK:       load volatile half, ptr %{{.*}}, align 8
; CHECK:       fmul contract half
; CHECK:       fadd half
; CHECK:       store half {{.*}} !nontemporal
; CHECK:       br {{.*}} !llvm.loop ![[LOOP:[0-9]+]]
; CHECK:       ![[LOOP]] = distinct !{![[LOOP]], ![[COUNT:[0-9]+]]}
; CHECK:       ![[COUNT]] = !{!"llvm.loop.unroll.count", i32 4}
define ptx_kernel void @survivors(ptr %p) {
  br label %loop
loop:
  %v = load volatile half, ptr %p, align 8
  %square = fmul contract half %v, %v
  %sum = fadd half %square, %v
  store half %sum, ptr %p, !nontemporal !2
  %more = fcmp olt half %v, 1.0
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.count", i32 4}
!2 = !{i32 1}
