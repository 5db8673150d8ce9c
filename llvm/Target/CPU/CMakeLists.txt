add_heddle_op_library(cpu FLAGS --target=x86_64-unknown-linux-gnu -fPIC)
