VPATH = $(dir $(firstword $(MAKEFILE_LIST)))
NVCCFLAGS = -O2 -gencode arch=compute_60,code=sm_60 -Xcompiler -fPIC,-Wall

app: main.o kernels.o link.o libmaths.a libcounter.so libplugin.so
	$(CXX) main.o kernels.o link.o -L. -lmaths -lcounter -Wl,-rpath,. \
	  -L$(CUDA_HOME)/lib64 -lcudart -o $@

main.o: main.cpp
	$(CXX) -I$(CUDA_HOME)/include -DGREETING='"one, two"' -c $<

link.o: kernels.o libmaths.a
	nvcc -dlink kernels.o -L. -lmaths -o $@

libmaths.a: maths.o
	nvcc -lib $^ -o $@

libcounter.so: counter.cu
	nvcc $(NVCCFLAGS) -shared $< -o $@

libplugin.so: plugin.o libmaths.a
	nvcc -shared $^ -o $@

%.o: %.cu
	nvcc $(NVCCFLAGS) -dc $<
