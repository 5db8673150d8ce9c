; A kernel's attributes reach the target, though SPIR-V drops attributes.
; RUN: %{opt} -passes=heddle-legalize,heddle-round-trip -heddle-save-spirv=%t.spv -disable-output %s
; RUN: heddle compile %t.spv --arch gfx1100 -S | FileCheck %s

; CHECK: .amdhsa_kernel bounded
; CHECK: .amdhsa_float_denorm_mode_32 0
; CHECK: .amdhsa_kernel plain
; CHECK: .amdhsa_float_denorm_mode_32 3
; CHECK: .max_flat_workgroup_size: 128
; CHECK: .max_flat_workgroup_size: 1024
define ptx_kernel void @bounded() "nvvm.maxntid"="128" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  ret void
}

define ptx_kernel void @plain() {
  ret void
}
