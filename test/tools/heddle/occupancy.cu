// The occupancy that heddle inspect gives is the one that LLVM's back end
// works out, on each kind of compute unit.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: heddle-clang++ --cuda-device-only -c %s --offload-arch=gfx1100 -o a.fatbin
// RUN: heddle extract a.fatbin -o .
// RUN: python3 %S/Inputs/occupancy.py a.fatbin 0.portable.spv \
// RUN:   gfx906 gfx942 gfx1010 gfx1030 gfx1100 gfx1102

// RUN: heddle inspect a.fatbin --arch=gfx1100,gfx906 --block-size=96 | FileCheck %s
// CHECK:      image gfx1100: {{[0-9]+}} bytes, {{[0-9]+}} compressed
// CHECK-NEXT:   tiled: {{.*}} 20000 bytes shared
// CHECK-NEXT:     occupancy 28% (18 of 64 waves) in blocks of 96, limited by shared memory
// CHECK:        hungry<100>
// CHECK-NEXT:     limited by registers
// CHECK:      image gfx906: {{[0-9]+}} bytes, from the JIT
// CHECK:          occupancy 15% (6 of 40 waves) in blocks of 96, limited by shared memory
// CHECK:        hungry<2>
// CHECK-NEXT:     occupancy 80% (32 of 40 waves) in blocks of 96, limited by block size

// RUN: not heddle inspect a.fatbin --block-size=1025 2>&1 | grep "at most 1024 threads"
// RUN: not heddle inspect a.fatbin --arch=gfx1199 2>&1 | grep "unknown offload architecture"

extern "C" __global__ void __launch_bounds__(256) tiled(float *Data) {
  __shared__ float Tile[5000];
  Tile[threadIdx.x] = Data[0];
  __syncthreads();
  Data[threadIdx.x] = Tile[int(Data[1])];
}

template <int Count>
__global__ void __launch_bounds__(256) hungry(volatile float *Data) {
  float Kept[Count];
#pragma unroll
  for (float &Value : Kept)
    Value = Data[threadIdx.x];
#pragma unroll
  for (float Value : Kept)
    Data[threadIdx.x] = Value;
}
template __global__ void hungry<2>(volatile float *);
template __global__ void hungry<66>(volatile float *);
template __global__ void hungry<100>(volatile float *);
