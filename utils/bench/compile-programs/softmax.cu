// A typical benchmark: the C++ library, a few kernels and a host reference.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <iostream>
#include <random>
#include <vector>

constexpr int Block = 128, Tile = 16;

template <typename Combine>
__device__ float reduceBlock(float value, Combine combine) {
  __shared__ float partial[Block];
  __syncthreads();
  partial[threadIdx.x] = value;
  for (int step = Block / 2; step > 0; step /= 2) {
    __syncthreads();
    if (threadIdx.x < step)
      partial[threadIdx.x] =
          combine(partial[threadIdx.x], partial[threadIdx.x + step]);
  }
  __syncthreads();
  return partial[0];
}

__global__ void softmax(float *matrix, int n) {
  float *row = matrix + blockIdx.x * n, top = -1e30f, sum = 0;
  for (int i = threadIdx.x; i < n; i += Block)
    top = fmaxf(top, row[i]);
  top = reduceBlock(top, [](float a, float b) { return fmaxf(a, b); });
  for (int i = threadIdx.x; i < n; i += Block)
    sum += row[i] = expf(row[i] - top);
  sum = reduceBlock(sum, [](float a, float b) { return a + b; });
  for (int i = threadIdx.x; i < n; i += Block)
    row[i] /= sum;
}

__global__ void square(const float *a, float *c, int n) {
  __shared__ float left[Tile][Tile], right[Tile][Tile];
  int x = threadIdx.x, y = threadIdx.y;
  int row = blockIdx.y * Tile + y, column = blockIdx.x * Tile + x;
  float sum = 0;
  for (int start = 0; start < n; start += Tile) {
    left[y][x] = a[row * n + start + x];
    right[y][x] = a[(start + y) * n + column];
    __syncthreads();
    for (int k = 0; k < Tile; k++)
      sum += left[y][k] * right[k][x];
    __syncthreads();
  }
  c[row * n + column] = sum;
}

static std::vector<float> reference(const std::vector<float> &a, int n) {
  std::vector<float> c(a.size());
  for (int i = 0; i < n; i++) {
    float *row = &c[i * n], sum = 0;
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++)
        row[j] += a[i * n + k] * a[k * n + j];
    float top = *std::max_element(row, row + n);
    for (int j = 0; j < n; j++)
      sum += row[j] = std::exp(row[j] - top);
    for (int j = 0; j < n; j++)
      row[j] /= sum;
  }
  return c;
}

int main() {
  std::mt19937 generator(1);
  std::uniform_real_distribution<float> distribution(-1, 1);
  std::vector<float> input(ELEMENTS * ELEMENTS), output(input.size());
  for (float &value : input)
    value = distribution(generator);

  float *a, *c;
  size_t bytes = input.size() * sizeof(float);
  cudaMalloc(&a, bytes);
  cudaMalloc(&c, bytes);
  cudaMemcpy(a, input.data(), bytes, cudaMemcpyHostToDevice);
  auto start = std::chrono::steady_clock::now();
  square<<<dim3(ELEMENTS / Tile, ELEMENTS / Tile), dim3(Tile, Tile)>>>(
      a, c, ELEMENTS);
  softmax<<<ELEMENTS, Block>>>(c, ELEMENTS);
  cudaMemcpy(output.data(), c, bytes, cudaMemcpyDeviceToHost);
  std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;

  std::vector<float> expected = reference(input, ELEMENTS);
  bool same =
      std::equal(output.begin(), output.end(), expected.begin(),
                 [](float x, float y) { return std::abs(x - y) < 1e-4f; });
  std::cout << time.count() << " s\n" << (same ? "PASS" : "FAIL") << std::endl;
  return 0;
}
