// Checks PTX's texture and surface instructions.
#include "Inputs/check.h"

constexpr int W = 8, H = 4;

struct Record {
  unsigned fetched[2], sampled[2], level, gathered[4], loaded[2], clamped,
      outside;
};

__global__ void fill(cudaSurfaceObject_t surface) {
  unsigned x = threadIdx.x, y = threadIdx.y;
  asm volatile("sust.b.2d.v2.b32.trap [%0, {%1, %2}], {%3, %4};" ::"l"(surface),
               "r"(8 * x), "r"(y), "r"(10 * y + x), "r"(x + 100));
  asm volatile("sust.b.2d.v2.b32.zero [%0, {%1, %2}], {%2, %2};" ::"l"(surface),
               "r"(8 * x), "r"(y + H));
}

__global__ void probe(cudaTextureObject_t linear, cudaTextureObject_t image,
                      cudaSurfaceObject_t surface, Record *out) {
  unsigned x = threadIdx.x, y = threadIdx.y;
  Record &r = out[y * W + x];
  asm volatile("{ .reg .b32 unused<3>;");
  asm volatile("tex.1d.v4.s32.s32 {%0, %1, unused0, unused1}, [%2, {%3}];"
               : "=r"(r.fetched[0]), "=r"(r.fetched[1])
               : "l"(linear), "r"(x));
  asm volatile("tex.2d.v4.u32.f32 {%0, %1, unused0, unused1}, [%2, {%3, %4}];"
               : "=r"(r.sampled[0]), "=r"(r.sampled[1])
               : "l"(image), "f"(x + 0.5f), "f"(y + 0.5f));
  asm volatile("tex.level.2d.v4.u32.f32 {%0, unused0, unused1, unused2}, [%1, "
               "{%2, %3}], 0.0;"
               : "=r"(r.level)
               : "l"(image), "f"(x + 0.5f), "f"(1.5f));
  asm volatile("}");
  asm("tld4.r.2d.v4.u32.f32 {%0, %1, %2, %3}, [%4, {%5, %6}];"
      : "=r"(r.gathered[0]), "=r"(r.gathered[1]), "=r"(r.gathered[2]),
        "=r"(r.gathered[3])
      : "l"(image), "f"(3.0f), "f"(2.0f));
  asm volatile("suld.b.2d.v2.b32.trap {%0, %1}, [%2, {%3, %4}];"
               : "=r"(r.loaded[0]), "=r"(r.loaded[1])
               : "l"(surface), "r"(8 * x), "r"(y));
  asm volatile("suld.b.2d.b32.clamp {%0}, [%1, {%2, %3}];"
               : "=r"(r.clamped)
               : "l"(surface), "r"(8 * x), "r"(H + 1));
  asm volatile("suld.b.2d.b32.zero {%0}, [%1, {%2, %3}];"
               : "=r"(r.outside)
               : "l"(surface), "r"(8 * x), "r"(H + 1));
}

int main() {
  cudaChannelFormatDesc format = cudaCreateChannelDesc<uint2>();
  uint2 row[W], *memory;
  for (unsigned x = 0; x < W; x++)
    row[x] = {x * x, x + 7};
  EXPECT(0, cudaMalloc(&memory, sizeof row), cudaSuccess);
  EXPECT(0, cudaMemcpy(memory, row, sizeof row, cudaMemcpyHostToDevice),
         cudaSuccess);
  cudaResourceDesc linear = {cudaResourceTypeLinear},
                   array = {cudaResourceTypeArray};
  linear.res.linear = {memory, format, sizeof row};
  EXPECT(0,
         cudaMallocArray(&array.res.array.array, &format, W, H,
                         cudaArraySurfaceLoadStore | cudaArrayTextureGather),
         cudaSuccess);
  cudaTextureDesc plain = {};
  cudaTextureObject_t fromRow, fromImage;
  cudaSurfaceObject_t surface;
  EXPECT(0, cudaCreateTextureObject(&fromRow, &linear, &plain, nullptr),
         cudaSuccess);
  EXPECT(0, cudaCreateTextureObject(&fromImage, &array, &plain, nullptr),
         cudaSuccess);
  EXPECT(0, cudaCreateSurfaceObject(&surface, &array), cudaSuccess);

  Record *out = shared<Record>(W * H);
  fill<<<1, dim3(W, H)>>>(surface);
  probe<<<1, dim3(W, H)>>>(fromRow, fromImage, surface, out);
  finishKernels();
  for (unsigned i = 0; i < W * H; i++) {
    const Record &r = out[i];
    const unsigned x = i % W, texel[] = {i / W * 10 + x, x + 100},
                   corners[] = {22, 23, 13, 12};
    for (int channel = 0; channel < 2; channel++) {
      EXPECT(i, r.fetched[channel], channel ? row[x].y : row[x].x);
      EXPECT(i, r.sampled[channel], texel[channel]);
      EXPECT(i, r.loaded[channel], texel[channel]);
    }
    for (int corner = 0; corner < 4; corner++)
      EXPECT(i, r.gathered[corner], corners[corner]);
    EXPECT(i, r.level, 10 + x);
    EXPECT(i, r.clamped, 10 * (H - 1) + x);
    EXPECT(i, r.outside, 0);
  }
  return verdict();
}
