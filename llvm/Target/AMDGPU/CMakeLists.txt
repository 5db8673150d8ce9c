add_heddle_op_library(amdgpu
  FLAGS --target=amdgcn-amd-amdhsa -nogpulib -Xclang -mcode-object-version=none
    -Xclang -target-feature -Xclang +wavefrontsize64
    -Xclang -target-feature -Xclang +dpp
  BITCODE "${HEDDLE_OCML_BITCODE}")
