# NVPTX has the layout of portable code: one generic address space, numbered 0.
add_heddle_op_library(spirv ELEMENTARY
  FLAGS --target=nvptx64-nvidia-cuda -nogpulib)
