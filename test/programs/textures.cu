// Checks texture objects over linear, pitched and array memory with each filter
// and address mode.
#include "Inputs/expect.h"

constexpr int W = 8, H = 4, NX = 24, NY = 12;
static float image[H][W], got[NY * NX], *out;

// Sample points lie a quarter of a texel from texel centres and reach beyond
// every edge.
__host__ __device__ float coordinate(int i) { return 0.5f * i - 1.25f; }

__global__ void fetch(cudaTextureObject_t texture, float *result) {
  result[threadIdx.x] =
      tex1Dfetch<float>(texture, W * H - 1 - (int)threadIdx.x);
}

__global__ void sample(cudaTextureObject_t texture, float scaleX, float scaleY,
                       float *result) {
  float x = coordinate(threadIdx.x) * scaleX,
        y = coordinate(threadIdx.y) * scaleY;
  result[threadIdx.y * NX + threadIdx.x] = tex2D<float>(texture, x, y);
}

static float texel(float x, float y, cudaTextureAddressMode mode) {
  int i = (int)floorf(x), j = (int)floorf(y);
  if (mode == cudaAddressModeWrap)
    return image[(j + H) % H][(i + W) % W];
  if (mode == cudaAddressModeBorder && (i < 0 || i >= W || j < 0 || j >= H))
    return 0;
  return image[j < 0 ? 0 : j < H ? j : H - 1][i < 0 ? 0 : i < W ? i : W - 1];
}

static float blend(float x, float y, cudaTextureAddressMode mode) {
  x -= 0.5f, y -= 0.5f;
  float a = x - floorf(x), b = y - floorf(y);
  return (1 - b) * ((1 - a) * texel(x, y, mode) + a * texel(x + 1, y, mode)) +
         b * ((1 - a) * texel(x, y + 1, mode) + a * texel(x + 1, y + 1, mode));
}

static void run(const char *name, const cudaResourceDesc &resource,
                cudaTextureFilterMode filter, cudaTextureAddressMode mode) {
  bool normalized =
      mode == cudaAddressModeWrap; // Wrapping needs normalized coordinates.
  cudaTextureDesc description = {};
  description.addressMode[0] = description.addressMode[1] = mode;
  description.filterMode = filter;
  description.normalizedCoords = normalized;
  cudaTextureObject_t texture;
  CHECK(cudaCreateTextureObject(&texture, &resource, &description, nullptr));
  CHECK(cudaMemset(out, 0xff, sizeof got));
  sample<<<1, dim3(NX, NY)>>>(texture, normalized ? 1.0f / W : 1,
                              normalized ? 1.0f / H : 1, out);
  CHECK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
  CHECK(cudaDestroyTextureObject(texture));
  for (int i = 0; i < NX * NY; i++) {
    float x = coordinate(i % NX), y = coordinate(i / NX);
    if (filter == cudaFilterModePoint)
      expect(name, i, got[i], texel(x, y, mode));
    else
      expect(name, i, got[i], blend(x, y, mode), 0.01);
  }
}

int main() {
  for (int i = 0; i < W * H; i++)
    image[i / W][i % W] = i * 11 % 32 + 1;
  CHECK(cudaMalloc(&out, sizeof got));
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  const size_t ROW = sizeof image[0];
  cudaResourceDesc linear = {}, pitched = {}, array = {};

  void *memory;
  CHECK(cudaMalloc(&memory, sizeof image));
  CHECK(cudaMemcpy(memory, image, sizeof image, cudaMemcpyHostToDevice));
  linear.resType = cudaResourceTypeLinear;
  linear.res.linear = {memory, format, sizeof image};
  cudaTextureDesc plain = {};
  cudaTextureObject_t texture;
  CHECK(cudaCreateTextureObject(&texture, &linear, &plain, nullptr));
  fetch<<<1, W * H>>>(texture, out);
  CHECK(cudaMemcpy(got, out, sizeof image, cudaMemcpyDeviceToHost));
  for (int i = 0; i < W * H; i++)
    expect("fetch", i, got[W * H - 1 - i], image[i / W][i % W]);

  size_t pitch;
  CHECK(cudaMallocPitch(&memory, &pitch, ROW, H));
  CHECK(
      cudaMemcpy2D(memory, pitch, image, ROW, ROW, H, cudaMemcpyHostToDevice));
  pitched.resType = cudaResourceTypePitch2D;
  pitched.res.pitch2D = {memory, format, W, H, pitch};
  run("pitched point clamp", pitched, cudaFilterModePoint,
      cudaAddressModeClamp);
  run("pitched linear clamp", pitched, cudaFilterModeLinear,
      cudaAddressModeClamp);

  array.resType = cudaResourceTypeArray;
  CHECK(cudaMallocArray(&array.res.array.array, &format, W, H));
  CHECK(cudaMemcpy2DToArray(array.res.array.array, 0, 0, image, ROW, ROW, H,
                            cudaMemcpyDefault));
  run("array point wrap", array, cudaFilterModePoint, cudaAddressModeWrap);
  run("array point border", array, cudaFilterModePoint, cudaAddressModeBorder);
  run("array linear clamp", array, cudaFilterModeLinear, cudaAddressModeClamp);
  puts("PASS");
  return 0;
}
