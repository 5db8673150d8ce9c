# A makefile as one writes it for NVIDIA's nvcc.
dot: dot.cu
	nvcc -O2 -arch=sm_70 $< -o $@
