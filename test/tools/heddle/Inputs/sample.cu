__constant__ float Weights[4] = {1, 2, 3, 4};
__device__ unsigned Counter;

__global__ void __launch_bounds__(128) blend(float *Data, int Count) {
  __shared__ float Tile[128];
  Tile[threadIdx.x] = Data[threadIdx.x] * Weights[Count & 3];
  __syncthreads();
  Data[threadIdx.x] = Tile[127 - threadIdx.x] + atomicAdd(&Counter, 1);
}
