// The source of the frozen files beside it. Nothing builds it any more.

#include <assert.h>
#include <cooperative_groups.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <mma.h>
#include <stdio.h>

/// The line of a check that failed, or 0.
__managed__ int FailedLine;
#define EXPECT(Condition) ((Condition) ? 0 : FailedLine = __LINE__)
#define CUDA(Call) EXPECT((Call) == cudaSuccess)

__constant__ int Primes[4] = {2, 3, 5, 7};
__device__ const int *Third = &Primes[2];
/// The host sets it, so that the compiler cannot fold the checks.
__device__ int One;
__device__ unsigned Counters[4];
__device__ double Total;

struct Mixed {
  char Letter;
  double Real;
  short Numbers[3];
};

__global__ void pass(bool Flag, Mixed Value, float4 Vector, long long Wide) {
  EXPECT(Flag && Value.Letter == 'h' && Value.Real == 0.5);
  EXPECT(Value.Numbers[One + 1] == -3 && Vector.w == 4 && Wide == 1ll << 40);
  EXPECT(Primes[One] == 3 && *Third == 5);
  EXPECT(blockDim.y == 3 && gridDim.z == 2);
  atomicAdd(&Counters[0], threadIdx.x + threadIdx.y * threadIdx.z + blockIdx.z);
}

__global__ void __launch_bounds__(64) cooperate() {
  __shared__ int Fixed[64];
  extern __shared__ float Dynamic[];
  int Me = threadIdx.x, Lane = Me % 32;
  Fixed[Me] = Me;
  Dynamic[Me] = 0;
  EXPECT(__syncthreads_count(Me % 4 == 0) == 16 && Fixed[63 - Me] == 63 - Me);
  atomicAdd(&Dynamic[Me / 32], 0.5f);
  EXPECT(__syncthreads_or(Me == 9) && Dynamic[1] == 16);

  EXPECT(__shfl_sync(~0u, Me, 5) == Me - Lane + 5);
  EXPECT(__shfl_xor_sync(~0u, Me * 0.5, 1) == (Me ^ 1) * 0.5);
  EXPECT(__shfl_up_sync(~0u, Me, 1, 8) == Me - (Me % 8 != 0));
  EXPECT(__ballot_sync(~0u, Me % 2) == 0xaaaaaaaa);
  EXPECT(__match_any_sync(~0u, Lane / 16) == 0xffffu << Lane / 16 * 16);
  EXPECT(__reduce_add_sync(~0u, Lane) == 496);
  if (Lane < 4)
    EXPECT(__all_sync(0xf, One) && __shfl_down_sync(0xf, Lane, 3, 4) >= Lane);

  atomicAdd(&Total, 0.25);
  atomicMax(&Counters[1], Me);
  atomicInc(&Counters[2], 99);
  atomicCAS(&Counters[3], 0, 7);
  __threadfence();
  cooperative_groups::this_grid().sync();
  EXPECT(Total == 32 && Counters[1] == 63 && Counters[2] == 28);
}

__device__ bool isNear(double Value, double Exact, double Error) {
  return fabs(Value - Exact) <= Error * fabs(Exact);
}

__global__ void calculate() {
  int I = One;
  float F = I;
  double D = I;
  EXPECT(isNear(expf(F), 2.718281828459045, 3e-7));
  EXPECT(isNear(__sinf(F), 0.8414709848078965, 1e-6));
  EXPECT(isNear(log(D * 10), 2.302585092994046, 3e-16));
  EXPECT(isNear(atan2f(F, -F), 2.356194490192345, 4e-7));
  EXPECT(sqrt(D * 9) == 3 && floorf(-F / 2) == -1 && fmaxf(F, NAN) == 1);
  EXPECT(__fadd_ru(F, 1e-30f) == 1 + 0x1p-23f && __float2int_rn(F * 2.5f) == 2);
  EXPECT(__float2int_rz(F * 1e20f) == 2147483647);
  EXPECT(__half2float(__hfma(half(F * 3), half(5), half(0.5))) == 15.5f);
  EXPECT(__bfloat162float(__float2bfloat16(F * 257)) == 256);
  EXPECT(__popc(I * 255) == 8 && __clz(I) == 31 && __brev(I) == 1u << 31);
  EXPECT(__byte_perm(I * 0x33221100, 0x77665544, 0x7150) == 0x77115500);
  EXPECT(__dp4a(I * 0x01020304, 0x01010101, 5) == 15);
  EXPECT((__int128(I) << 100) / (I * 3) >> 96 == 5 && -7ll * I % 4 == -3);
  unsigned Field;
  asm("bfe.u32 %0, %1, 4, 8;" : "=r"(Field) : "r"(I * 0xabcd));
  EXPECT(Field == 0xbc);
}

__global__ void multiply() {
  namespace wmma = nvcuda::wmma;
  __shared__ alignas(32) half Input[256];
  __shared__ alignas(32) float Output[256];
  for (int I = threadIdx.x; I < 256; I += 32)
    Input[I] = I / 16;
  __syncwarp();
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> A;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> B;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> C;
  wmma::load_matrix_sync(A, Input, 16);
  wmma::load_matrix_sync(B, Input, 16);
  wmma::fill_fragment(C, 1);
  wmma::mma_sync(C, A, B, C);
  wmma::store_matrix_sync(Output, C, 16, wmma::mem_row_major);
  __syncwarp();
  for (int I = threadIdx.x; I < 256; I += 32)
    EXPECT(Output[I] == 16 * (I / 16) * (I % 16) + 1);
}

struct Shape {
  __device__ virtual int corners() const { return 0; }
};
struct Square : Shape {
  __device__ int corners() const override { return 4; }
};

__device__ __noinline__ int fibonacci(int N) {
  return N < 2 ? N : fibonacci(N - 1) + fibonacci(N - 2);
}
__device__ int (*Function)(int) = fibonacci;

__global__ void call() {
  Shape *Made = One ? new Square : new Shape;
  EXPECT(Made->corners() == 4 && Function(One * 10) == 55);
  operator delete(Made);
  int Local[40];
  for (int I = 0; I != 40; ++I)
    Local[I * (One + 2) % 40] = I;
  EXPECT(Local[One * 9] == 3);
  printf("printf: %d %lld %.2f %s %c\n", -7, 1ll << 32, 2.5, "text", 'x');
}

__global__ void sample(cudaTextureObject_t Texture) {
  EXPECT(tex2D<float>(Texture, 1, 1) == 4 &&
         tex2D<float>(Texture, -5, 1.5) == 5);
}

static cudaTextureObject_t makeTexture() {
  const float Texels[2][2] = {{1, 3}, {5, 7}};
  cudaChannelFormatDesc Format = cudaCreateChannelDesc<float>();
  cudaResourceDesc Resource = {cudaResourceTypeArray};
  CUDA(cudaMallocArray(&Resource.res.array.array, &Format, 2, 2));
  CUDA(cudaMemcpy2DToArray(Resource.res.array.array, 0, 0, Texels, 8, 8, 2,
                           cudaMemcpyHostToDevice));
  cudaTextureDesc Sampling = {{cudaAddressModeClamp, cudaAddressModeClamp},
                              cudaFilterModeLinear};
  cudaTextureObject_t Texture;
  CUDA(cudaCreateTextureObject(&Texture, &Resource, &Sampling, nullptr));
  return Texture;
}

__global__ void insist(int Value) { assert(Value == 1); }

int main() {
  setvbuf(stdout, nullptr, _IONBF, 0);
  int Value = 1;
  CUDA(cudaMemcpyToSymbol(One, &Value, sizeof(Value)));
  sample<<<1, 1>>>(makeTexture());
  pass<<<dim3(1, 1, 2), dim3(2, 3, 2)>>>(true, {'h', 0.5, {1, 2, -3}},
                                         {1, 2, 3, 4}, 1ll << 40);
  cudaError_t Launched =
      cudaLaunchCooperativeKernel(cooperate, 2, 64, nullptr, 256);
  calculate<<<1, 1>>>();
  multiply<<<1, 32>>>();
  call<<<1, 1>>>();
  CUDA(cudaDeviceSynchronize());
  CUDA(Launched);
  CUDA(cudaGetLastError());

  unsigned Counts[4];
  CUDA(cudaMemcpyFromSymbol(Counts, Counters, sizeof(Counts)));
  EXPECT(Counts[0] == 36 && Counts[3] == 7);
  insist<<<1, 1>>>(2);
  cudaError_t Asserted = cudaDeviceSynchronize();
  EXPECT(Asserted == cudaErrorAssert);
  FailedLine ? printf("line %d failed\n", FailedLine) : puts("PASS");
}
