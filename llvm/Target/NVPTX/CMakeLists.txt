add_heddle_op_library(nvptx ELEMENTARY
  FLAGS --target=nvptx64-nvidia-cuda -nogpulib -march=sm_90 --cuda-feature=+ptx78)
