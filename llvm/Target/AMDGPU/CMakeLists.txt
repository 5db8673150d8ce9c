add_heddle_op_library(amdgpu
  FLAGS --target=amdgcn-amd-amdhsa -nogpulib -Xclang -mcode-object-version=none
    -Xclang -target-feature -Xclang +wavefrontsize64
  BITCODE "${HEDDLE_OCML_BITCODE}")
