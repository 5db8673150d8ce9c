; A kernel's attributes reach the target, though SPIR-V drops attributes.
; RUN: heddle-opt --lower=gfx1100 -S %s | FileCheck %s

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
