//===- Benchmark.cu - Kernels that measure the interpreter ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Usage: PROGRAM nbody|matmul|stream. They stress arithmetic, LDS and memory.
// docs/simulator.md says how to measure with them.
//
//===----------------------------------------------------------------------===//

#include <cstdio>
#include <string_view>

constexpr int Size = 512, Tile = 16, Count = Size * Size;

__global__ void nbody(const float *In, float *Out) {
  int Self = blockIdx.x * blockDim.x + threadIdx.x;
  float X = In[2 * Self], Y = In[2 * Self + 1], Force = 0;
  for (int Other = 0; Other != 8192; ++Other) {
    float DX = In[2 * Other] - X, DY = In[2 * Other + 1] - Y;
    float Inverse = rsqrtf(DX * DX + DY * DY + 0.01f);
    Force += DX * Inverse * Inverse * Inverse;
  }
  Out[Self] = Force;
}

__global__ void matmul(const float *In, float *Out) {
  __shared__ float A[Tile][Tile], B[Tile][Tile];
  int X = threadIdx.x, Y = threadIdx.y;
  int Row = blockIdx.y * Tile + Y, Column = blockIdx.x * Tile + X;
  float Sum = 0;
  for (int Start = 0; Start != Size; Start += Tile) {
    A[Y][X] = In[Row * Size + Start + X];
    B[Y][X] = In[(Start + Y) * Size + Column];
    __syncthreads();
    for (int K = 0; K != Tile; ++K)
      Sum += A[Y][K] * B[K][X];
    __syncthreads();
  }
  Out[Row * Size + Column] = Sum;
}

__global__ void stream(const float *In, float *Out, int N) {
  int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I < N)
    Out[I] += 2 * In[I];
}

int main(int Argc, char **Argv) {
  std::string_view Name = Argc == 2 ? Argv[1] : "";
  float *In, *Out;
  cudaMalloc(&In, Count * sizeof(float));
  cudaMalloc(&Out, Count * sizeof(float));
  cudaMemset(In, 0x3c, Count * sizeof(float));
  if (Name == "nbody") {
    nbody<<<64, 256>>>(In, Out);
  } else if (Name == "matmul") {
    for (int Pass = 0; Pass != 2; ++Pass)
      matmul<<<dim3(Size / Tile, Size / Tile), dim3(Tile, Tile)>>>(In, Out);
  } else if (Name == "stream") {
    for (int Pass = 0; Pass != 100; ++Pass)
      stream<<<Count / 256, 256>>>(In, Out, Count);
  } else {
    std::fprintf(stderr, "usage: %s nbody|matmul|stream\n", Argv[0]);
    return 2;
  }
  return cudaDeviceSynchronize();
}
