// One binary, built for gfx906 alone, runs on later GPUs and on each release of
// HIP. The program takes every path through the back end, on each of its GPUs.

// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: heddle-clang++ -O2 %s --offload-arch=gfx906:xnack- -o app
// RUN: export HEDDLE_CACHE_DIR=cache
// RUN: export HEDDLE_DEVICE=
// RUN: export HEDDLE_LOG=1

// DEFINE: %{passes} = FileCheck %s --check-prefix=PASS --check-prefix

// RUN: heddle-sim gfx1201 ./app 2>&1 | %{passes}=LATER
// LATER: compiling the portable image for gfx1201

// DEFINE: %{on-two} = gfx906:xnack-,gfx1100 ./app 2>&1 | %{passes}=TWO
// RUN: heddle-sim --hip=6.0 %{on-two} -DHOW="compiling the portable"
// RUN: heddle-sim --hip=6.1 %{on-two} -DHOW="using the cached"
// RUN: heddle-sim --hip=6.3 %{on-two} -DHOW="using the cached"
// TWO: using the native image for gfx906:xnack-
// TWO: [[HOW]] image for gfx1100

// RUN: env CUDA_VISIBLE_DEVICES=2,0,7,1 \
// RUN:   heddle-sim gfx906:xnack+,gfx942,gfx1201 ./app 2>&1 \
// RUN:   | %{passes}=VISIBLE --implicit-check-not=gfx942
// VISIBLE: using the cached image for gfx1201
// VISIBLE: compiling the portable image for gfx906:sramecc{{.}}:xnack+

// PASS: {{^}}PASS

// What the JIT made is, byte for byte, what the compiler makes ahead of time.
// RUN: sh -c 'for f in cache/*.fatbin; do heddle extract $f -o jit; done'
// RUN: ls jit | count 3
// RUN: sh -c 'heddle-clang++ -O2 -c %s -o ahead.o \
// RUN:   $(ls jit | sed "s/^0.\(.*\).bin$/--offload-arch=\1/")'
// RUN: heddle extract ahead.o -o ahead && rm ahead/0.portable.spv
// RUN: sh -c 'diff -r jit ahead'

#include <cooperative_groups.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(Condition)                                                      \
  ((Condition) ? void() : (printf("line %d failed\n", __LINE__), exit(1)))
#define CUDA(Call) EXPECT((Call) == cudaSuccess)

__global__ void add(int *To, const int *From) {
  To[threadIdx.x] += From[threadIdx.x];
}

__device__ __noinline__ int descend(volatile int *Above, int Depth) {
  volatile int Frame[8] = {Above[0] + 1};
  return Depth ? descend(Frame, Depth - 1) + Frame[1] : Frame[0];
}

__global__ void recurse(int *Value, int Depth) {
  *Value = descend(Value, Depth);
}

__global__ void countBlocks(int *Counts) {
  if (threadIdx.x == 0)
    atomicAdd(&Counts[0], 1);
  cooperative_groups::this_grid().sync();
  if (threadIdx.x == 0 && Counts[0] == gridDim.x)
    atomicAdd(&Counts[1], 1);
}

static void testMemory(cudaStream_t Stream) {
  alignas(4096) static int Registered[1024];
  int *Pinned, *Managed, *Alias;
  CUDA(cudaMallocHost(&Pinned, sizeof(int)));
  CUDA(cudaMallocManaged(&Managed, sizeof(int)));
  CUDA(
      cudaHostRegister(Registered, sizeof(Registered), cudaHostRegisterMapped));
  CUDA(cudaHostGetDevicePointer(&Alias, Registered, 0));
  *Pinned = 1, *Managed = 10, *Registered = 100;
  add<<<1, 1, 0, Stream>>>(Managed, Pinned);
  CUDA(cudaLaunchHostFunc(
      Stream, [](void *Value) { *static_cast<int *>(Value) *= 2; }, Managed));
  add<<<1, 1, 0, Stream>>>(Alias, Managed);
  CUDA(cudaStreamSynchronize(Stream));
  EXPECT(*Registered == 122);
  CUDA(cudaHostUnregister(Registered));
  CUDA(cudaFree(Managed));
  CUDA(cudaFreeHost(Pinned));
}

static void testBoxes() {
  char Host[2][2][5] = {};
  cudaPitchedPtr Box;
  CUDA(cudaMalloc3D(&Box, {4, 3, 2}));
  CUDA(cudaMemset3D(Box, '.', {4, 3, 2}));
  CUDA(cudaMemset3D(Box, '#', {2, 1, 2}));
  CUDA(cudaMemcpy2D(static_cast<char *>(Box.ptr) + 3, Box.pitch, "a b", 2, 1, 2,
                    cudaMemcpyHostToDevice));
  cudaMemcpy3DParms Copy = {};
  Copy.srcPtr = Box;
  Copy.dstPtr = {Host, 5, 4, 2};
  Copy.extent = {4, 2, 2};
  Copy.kind = cudaMemcpyDeviceToHost;
  CUDA(cudaMemcpy3D(&Copy));
  EXPECT(!memcmp(Host, "##.a\0...b\0##..\0....", sizeof(Host)));
  CUDA(cudaFree(Box.ptr));
}

/// Two grids that each fill the device, in different streams.
static void testCooperation(const cudaDeviceProp &Device, cudaStream_t Stream,
                            int *Scratch) {
  int Blocks, Counts[4];
  CUDA(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&Blocks, countBlocks, 512,
                                                     0));
  Blocks *= Device.multiProcessorCount;
  CUDA(cudaMemset(Scratch, 0, sizeof(Counts)));
  CUDA(cudaDeviceSynchronize());
  for (cudaStream_t On : {Stream, cudaStream_t()}) {
    int *Own = On ? Scratch : Scratch + 2;
    void *Arguments[] = {&Own};
    CUDA(cudaLaunchCooperativeKernel(countBlocks, Blocks, 512, Arguments, 0,
                                     On));
  }
  CUDA(cudaDeviceSynchronize());
  CUDA(cudaMemcpy(Counts, Scratch, sizeof(Counts), cudaMemcpyDeviceToHost));
  EXPECT(Blocks > 1 && Counts[1] == Blocks && Counts[3] == Blocks);
}

int main() {
  int Count, *Totals[2];
  cudaEvent_t Start, Done[2];
  CUDA(cudaGetDeviceCount(&Count));
  for (int I = 0; I != Count; ++I) {
    cudaDeviceProp Device;
    cudaStream_t Stream;
    CUDA(cudaSetDevice(I));
    CUDA(cudaGetDeviceProperties(&Device, I));
    EXPECT(Device.warpSize == 32 && Device.sharedMemPerBlockOptin == 65536);
    CUDA(cudaStreamCreateWithPriority(&Stream, cudaStreamNonBlocking, -1));
    CUDA(cudaMalloc(&Totals[I], 4 * sizeof(int)));
    testMemory(Stream);
    testBoxes();
    testCooperation(Device, Stream, Totals[I]);

    CUDA(cudaEventCreate(&Start));
    CUDA(cudaEventCreate(&Done[I]));
    CUDA(cudaDeviceSetLimit(cudaLimitStackSize, 8192));
    CUDA(cudaEventRecord(Start, Stream));
    CUDA(cudaMemsetAsync(Totals[I], 0, sizeof(int), Stream));
    recurse<<<1, 1, 0, Stream>>>(Totals[I], 199);
    CUDA(cudaEventRecord(Done[I], Stream));
  }

  // The last GPU adds the first's result, read in place and through a copy.
  int Last = Count - 1, Total;
  if (Last) {
    CUDA(cudaStreamWaitEvent(nullptr, Done[0]));
    CUDA(cudaStreamWaitEvent(nullptr, Done[Last]));
    CUDA(
        cudaMemcpyPeerAsync(Totals[Last] + 1, Last, Totals[0], 0, sizeof(int)));
    add<<<1, 1>>>(Totals[Last], Totals[Last] + 1);
    CUDA(cudaDeviceEnablePeerAccess(0, 0));
    add<<<1, 1>>>(Totals[Last], Totals[0]);
  }
  float Time;
  CUDA(cudaEventSynchronize(Done[Last]));
  CUDA(cudaEventElapsedTime(&Time, Start, Done[Last]));
  CUDA(cudaMemcpy(&Total, Totals[Last], sizeof(int), cudaMemcpyDeviceToHost));
  EXPECT(Time > 0 && Total == (Last ? 600 : 200));
  puts("PASS");
}
