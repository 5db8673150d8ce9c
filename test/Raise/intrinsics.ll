; NVVM's intrinsics mean what their PTX instructions do.
; RUN: %{opt} -passes=heddle-raise %s > %t.ll
; RUN: opt -S -passes='sroa,early-cse,instcombine<no-verify-fixpoint>' %t.ll \
; RUN:   | FileCheck %s --implicit-check-not=heddle.unsupported

target triple = "nvptx64-nvidia-cuda"

declare void @use(...)

; CHECK-LABEL: @registers(
; CHECK: @__heddle_thread_id_y()
; CHECK: [[LANE:%.*]] = call i32 @__heddle_lane_id()
; CHECK: shl {{.*}}i32 -1, [[LANE]]
; CHECK: @__heddle_clock()
; CHECK: @use({{.*}}, i32 32, i32 800)
define void @registers() "target-cpu"="sm_80" {
  %a = call i32 @llvm.nvvm.read.ptx.sreg.tid.y()
  %b = call i32 @llvm.nvvm.read.ptx.sreg.lanemask.ge()
  %c = call i64 @llvm.nvvm.read.ptx.sreg.clock64()
  %d = call i32 @llvm.nvvm.read.ptx.sreg.warpsize()
  %e = call i32 @llvm.nvvm.reflect(ptr @question)
  call void (...) @use(i32 %a, i32 %b, i64 %c, i32 %d, i32 %e)
  ret void
}
@question = constant [12 x i8] c"__CUDA_ARCH\00"

; CHECK-LABEL: @warps(
; CHECK: @__heddle_shuffle_xor(i32 %mask, i32 %v, i32 1, i32 32)
; CHECK: @__heddle_shuffle_down(i32 %mask, i32 %v, i32 2, i32 32)
; CHECK: @__heddle_ballot(i32 %mask, i1 %p)
; CHECK: @__heddle_vote_all(i32 %mask, i1 %p)
; CHECK: @__heddle_match_all_i64(i32 %mask, i64 7)
; CHECK: @__heddle_reduce_umin(i32 %mask, i32 %v)
; CHECK: @__heddle_warp_barrier(i32 %mask)
define void @warps(i32 %mask, i32 %v, i1 %p) {
  call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 %mask, i32 %v, i32 1, i32 31)
  call {i32, i1} @llvm.nvvm.shfl.sync.down.i32p(i32 %mask, i32 %v, i32 2, i32 31)
  call i32 @llvm.nvvm.vote.ballot.sync(i32 %mask, i1 %p)
  call i1 @llvm.nvvm.vote.all.sync(i32 %mask, i1 %p)
  call {i32, i1} @llvm.nvvm.match.all.sync.i64p(i32 %mask, i64 7)
  call i32 @llvm.nvvm.redux.sync.umin(i32 %v, i32 %mask)
  call void @llvm.nvvm.bar.warp.sync(i32 %mask)
  ret void
}

; CHECK-LABEL: @memory(
; CHECK: @__heddle_barrier()
; CHECK: @__heddle_barrier_count(i1 %p)
; CHECK: @__heddle_named_barrier({{.*}}, i32 64, i1 false, i1 true)
; CHECK: fence syncscope("device") seq_cst
; CHECK: atomicrmw fadd ptr %global, float 1.0{{.*}} syncscope("block") monotonic
; CHECK: cmpxchg ptr %global, i32 1, i32 2 monotonic
; CHECK: @__heddle_mbarrier_init({{.*}}, i32 32)
; CHECK: @__heddle_mbarrier_arrive({{.*}}, i32 1, i1 true)
; CHECK: load <2 x i32>, ptr %global
; CHECK: @__heddle_is_shared(ptr {{.*}}%global)
define i1 @memory(ptr %global, ptr addrspace(3) %shared, i1 %p) {
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  call i32 @llvm.nvvm.barrier.cta.red.popc.aligned.all(i32 0, i1 %p)
  call void @llvm.nvvm.barrier.cta.sync.count(i32 1, i32 64)
  call void @llvm.nvvm.membar.gl()
  call float @llvm.nvvm.atomic.add.gen.f.cta(ptr %global, float 1.0)
  call i32 @llvm.nvvm.atomic.cas.gen.i.sys(ptr %global, i32 1, i32 2)
  call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) %shared, i32 32)
  call i64 @llvm.nvvm.mbarrier.arrive.drop.shared(ptr addrspace(3) %shared)
  %source = addrspacecast ptr %global to ptr addrspace(1)
  call void @llvm.nvvm.cp.async.ca.shared.global.8(ptr addrspace(3) %shared, ptr addrspace(1) %source)
  %is = call i1 @llvm.nvvm.isspacep.shared(ptr %global)
  ret i1 %is
}

; CHECK-LABEL: @arithmetic(
; CHECK: @__heddle_add_rounded_f32(float %x, float %x, i32 1)
; CHECK: @__heddle_exp2_approx_f32(float %x)
; CHECK: @use({{.*}}, i32 -3, i32 -1, i32 1072693248, float 1.0
define void @arithmetic(float %x) {
  %a = call float @llvm.nvvm.add.rz.f(float %x, float %x)
  %b = call float @llvm.nvvm.ex2.approx.ftz(float %x)
  %c = call i32 @llvm.nvvm.f2i.rm(float -2.5)
  %d = call i32 @llvm.nvvm.mulhi.i(i32 -2, i32 3)
  %e = call i32 @llvm.nvvm.d2i.hi(double 1.0)
  %f = call float @llvm.nvvm.saturate.f(float 7.0)
  call void (...) @use(float %a, float %b, i32 %c, i32 %d, i32 %e, float %f)
  ret void
}

; CHECK-LABEL: @texture(
; CHECK: load i64, {{.*}}@handle
define i64 @texture() {
  %handle = call i64 @llvm.nvvm.texsurf.handle.internal(ptr addrspace(1) @handle)
  ret i64 %handle
}
@handle = addrspace(1) externally_initialized global i64 undef
