add_heddle_op_library(nvptx
  FLAGS --target=nvptx64-nvidia-cuda -nogpulib -march=sm_90 --cuda-feature=+ptx78
  BITCODE "${HEDDLE_LIBCLC_BITCODE}")
